// Axis constraints in the soft step, which keep one coordinate of a joint within a range or drive it at a speed. For
// travel along a direction u, with d from the first anchor to the second,
//   C = u · d,    J v = u · (v₂ - v₁) + (r₂ × u) ω₂ - ((r₁ + d) × u) ω₁.
// A distance has u along d, and an angle has C = θ₂ - θ₁ and J v = ω₂ - ω₁.
// Each is solved as a soft constraint, in the soft step of Catto, "Solver2D" (2024).
#include "2d/kernels/joint_bundle.h"

// Radians of error that count as one margin.
#define ANGLE_MARGIN 0.08F
// In margins.
#define MAX_LIMIT_ERROR 0.4F
// Metres or radians per second.
#define MOTOR_RETURN_SPEED 5.0F

typedef struct AxisBundle {
  JointBundle joint;
  Wide2 start_direction;
  Wide start_angle, is_angular, is_radial;
  Wide lower, upper, speed, is_motor;
  Wide spring_angle, spring_damping, spring_mass; // the first two hold for that effective mass; 0 if it is no spring
  JacobianRow jacobian;
  Wide coordinate, mass, impulse;
  JacobianRow
      previous_jacobian; // along which the last substep's impulse is repeated, though the joint has since turned
  Wide previous_impulse;
} AxisBundle;

SIMD_INLINE void update(AxisBundle *axis, Wide2 gap, Wide2 direction, Wide angle) {
  Wide length = wide2_length(gap);
  Wide2 outward =
      wide2_select(wide_less(wide(1e-9F), length), (Wide2){gap.x / length, gap.y / length}, (Wide2){wide(1), wide(0)});
  direction = wide2_select(wide_is_positive(axis->is_radial), outward, direction);
  axis->jacobian =
      (JacobianRow){direction, wide2_cross(wide2_add(axis->joint.arms[0], gap), direction) + axis->is_angular,
                    wide2_cross(axis->joint.arms[1], direction) + axis->is_angular};
  axis->coordinate = wide2_dot(gap, direction) + axis->is_angular * angle;
  axis->mass = effective_mass(&axis->joint.pair, axis->jacobian);
}

// A spring keeps its stiffness while its bodies turn and the effective mass changes, or it would make energy.
SIMD_INLINE void update_spring(AxisBundle *axis, float per_h) {
  Mask is_spring = wide_is_positive(axis->spring_mass);
  if (!mask_bits(is_spring)) return;
  Wide scale = wide_sqrt(axis->spring_mass * wide_inverse_or_zero(axis->mass));
  set_softness(&axis->joint, is_spring, axis->spring_angle * scale, axis->spring_damping * scale, per_h);
}

SIMD_INLINE void load_spring_mass(AxisBundle *axis, const JointStart *start, const SolverContext *solver) {
  Quad spring = quad_load((const void *const *)start->parts, offsetof(JointPart, frequency));
  axis->is_motor = spring.z;
  axis->spring_angle = spring.x * ((float)(2 * PI) * solver->h);
  axis->spring_damping = spring.y;
  spring.w = wide_if(wide_is_positive(spring.x), wide_select(wide_is_positive(spring.w), spring.w, axis->mass));
  axis->spring_mass = spring.w;
  if (mask_bits(wide_is_positive(spring.x))) quad_store(start->parts, offsetof(JointPart, frequency), spring);
  update_spring(axis, solver->per_h);
}

// A motor slows so as to stop at a limit. Beyond one, it drives back at up to `return_speed`.
SIMD_INLINE Wide motor_speed(const AxisBundle *axis, float per_h, float return_speed) {
  Wide least = wide_min((axis->lower - axis->coordinate) * per_h, wide(return_speed));
  Wide most = wide_max((axis->upper - axis->coordinate) * per_h, wide(-return_speed));
  return wide_if(wide_is_positive(axis->is_motor), wide_clamp(axis->speed, least, most));
}

// Each end of the range can push one way only. While the coordinate is inside it, an end lets it come up to it and no
// further; `at_lower` and `at_upper` are the impulses that the ends ask for once they are reached.
SIMD_INLINE void solve_axis(AxisBundle *axis, PairState *motion, Wide velocity, Wide at_lower, Wide at_upper,
                            float per_h) {
  Mask has_play = mask_but(wide_less(axis->lower, axis->upper), wide_is_positive(axis->is_motor));
  Wide up = wide_select(mask_and(has_play, wide_less(axis->lower, axis->coordinate)),
                        axis->impulse - axis->mass * (velocity + (axis->coordinate - axis->lower) * per_h), at_lower);
  Wide down = wide_select(mask_and(has_play, wide_less(axis->coordinate, axis->upper)),
                          axis->impulse - axis->mass * (velocity + (axis->coordinate - axis->upper) * per_h), at_upper);
  Wide impulse =
      wide_clamp(wide_positive(up) + wide_min(down, wide(0)), -axis->joint.max_impulse, axis->joint.max_impulse);
  apply_impulse(motion, &axis->joint.pair, axis->jacobian, impulse - axis->impulse);
  axis->impulse = impulse;
}

static bool prepare(const SolverContext *solver, const Batch *batch, int begin, int end) {
  for (AxisBundle *axis = (AxisBundle *)batch->bundles + begin; begin < end; begin++, axis++) {
    JointStart start;
    joint_prepare(&axis->joint, &start, solver, batch, begin);
    const void *const *parts = (const void *const *)start.parts;
    Quad form = quad_load(parts, offsetof(JointPart, axis_x)), range = quad_load(parts, offsetof(JointPart, lower));
    axis->start_direction = wide2_rotated_by((Wide2){form.x, form.y}, start.rotation);
    axis->start_angle = start.angle;
    axis->is_angular = form.z;
    axis->is_radial = form.w;
    axis->lower = range.x;
    axis->upper = range.y;
    axis->speed = range.z;
    axis->impulse = quad_load(parts, offsetof(JointPart, force)).x * solver->h;
    update(axis, axis->joint.start_gap, axis->start_direction, start.angle);
    load_spring_mass(axis, &start, solver);
    Wide2 error = {axis->coordinate - wide_clamp(axis->coordinate, axis->lower, axis->upper), wide(0)};
    Wide deferred_error = joint_defer_error(&axis->joint, &start, solver, error).x;
    axis->lower += deferred_error;
    axis->upper += deferred_error;
    axis->previous_jacobian = axis->jacobian;
    axis->previous_impulse = wide(0);
    PairState velocity = pair_gather(solver->velocity, &axis->joint.pair);
    apply_impulse(&velocity, &axis->joint.pair, axis->jacobian, axis->impulse);
    pair_scatter(solver->velocity, &axis->joint.pair, velocity);
  }
  return false;
}

// The part of its impulse that a soft row gives up in a substep, which its error must make up for. A limit stops
// yielding at MAX_LIMIT_ERROR, so no steady load takes it further.
SIMD_INLINE Wide limited_yield(const AxisBundle *axis) {
  const JointBundle *joint = &axis->joint;
  Wide yield = (1.0F - joint->fraction) * axis->impulse;
  Wide margin = wide_select(wide_is_positive(axis->is_angular), wide(ANGLE_MARGIN), 1.0F / joint->per_margin);
  Wide most = axis->mass * joint->gain * margin * MAX_LIMIT_ERROR;
  return wide_select(wide_less(axis->lower, axis->upper), wide_clamp(yield, -most, most), yield);
}

static bool solve(const SolverContext *solver, const Batch *batch, int begin, int end) {
  for (AxisBundle *axis = (AxisBundle *)batch->bundles + begin; begin < end; begin++, axis++) {
    const JointBundle *joint = &axis->joint;
    PairState motion = pair_gather(solver->velocity, &joint->pair);
    JacobianRow turned_by = {wide2_sub(axis->jacobian.direction, axis->previous_jacobian.direction),
                             axis->jacobian.lever_a - axis->previous_jacobian.lever_a,
                             axis->jacobian.lever_b - axis->previous_jacobian.lever_b};
    apply_impulse(&motion, &joint->pair, turned_by, axis->previous_impulse);
    Wide velocity = jacobian_times(motion, axis->jacobian) - motor_speed(axis, solver->per_h, MOTOR_RETURN_SPEED),
         damped = axis->impulse - limited_yield(axis) - joint->fraction * axis->mass * velocity;
    solve_axis(axis, &motion, velocity, damped - axis->mass * correction(joint, axis->coordinate - axis->lower),
               damped - axis->mass * correction(joint, axis->coordinate - axis->upper), solver->per_h);
    pair_scatter(solver->velocity, &joint->pair, motion);
  }
  return false;
}

SIMD_INLINE Wide error_in_margins(const AxisBundle *axis) {
  Wide error = wide_positive(wide_max(axis->lower - axis->coordinate, axis->coordinate - axis->upper));
  return wide_if(wide_is_positive(axis->joint.gain),
                 error *
                     wide_select(wide_is_positive(axis->is_angular), wide(1 / ANGLE_MARGIN), axis->joint.per_margin));
}

static bool relax(const SolverContext *solver, const Batch *batch, int begin, int end) {
  for (AxisBundle *axis = (AxisBundle *)batch->bundles + begin; begin < end; begin++, axis++) {
    JointBundle *joint = &axis->joint;
    axis->previous_jacobian = axis->jacobian;
    axis->previous_impulse = axis->impulse;
    PairState position_delta = pair_gather(solver->position_delta, &joint->pair);
    Wide2 rotation = wide2_from_angle(position_delta.a.z);
    update(axis, joint_measure(joint, position_delta, rotation), wide2_rotated_by(axis->start_direction, rotation),
           axis->start_angle + (position_delta.b.z - position_delta.a.z));
    update_spring(axis, solver->per_h);
    PairState motion = pair_gather(solver->velocity, &joint->pair);
    Wide velocity = jacobian_times(motion, axis->jacobian) - motor_speed(axis, solver->per_h, 0),
         holding = axis->impulse - joint->is_rigid * axis->mass * velocity;
    solve_axis(axis, &motion, velocity, holding, holding, solver->per_h);
    pair_scatter(solver->velocity, &joint->pair, motion);
    Wide2 direction = {axis->jacobian.direction.x + axis->is_angular, axis->jacobian.direction.y};
    joint->total_impulse = wide2_along(joint->total_impulse, direction, axis->impulse);
    if (solver->is_last)
      joint_store(joint, solver, batch, begin, (Wide2){axis->impulse, wide(0)}, error_in_margins(axis));
  }
  return false;
}

const ConstraintKernels KERNEL(axis_kernels) = {
    .bundle_size = sizeof(AxisBundle),
    .passes = {[PASS_PREPARE] = prepare, [PASS_SOLVE] = solve, [PASS_RELAX] = relax},
};
