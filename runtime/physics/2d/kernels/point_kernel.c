// Point constraints in the soft step, which hold two anchors together. This is the Jacobian of a hinge and of a weld.
// With arms r from the centres of mass to the anchors,
//   C = x₂ + r₂ - x₁ - r₁,    J v = v₂ + ω₂ × r₂ - v₁ - ω₁ × r₁,
// and both rows are solved together, with the 2 by 2 effective mass (J M⁻¹ Jᵀ)⁻¹. Every impulse acts at the arms of its
// own moment. One that is moved to other arms afterwards is a torque against the swing, like friction.
// It is solved as a soft constraint, in the soft step of Catto, "Solver2D" (2024).
#include "2d/kernels/joint_bundle.h"

typedef struct PointBundle {
  JointBundle joint;
  Wide2 gap, impulse;
  Wide mass_xx, mass_xy, mass_yy;
  Wide warm_start_turn[2]; // what each angular velocity lacks, because the warm start acts where the arms were
} PointBundle;

SIMD_INLINE void update_mass(PointBundle *point) {
  const BodyPair *pair = &point->joint.pair;
  Wide2 a = point->joint.arms[0], b = point->joint.arms[1];
  Wide linear = pair->inverse_mass[0] + pair->inverse_mass[1];
  Wide xx = pair->inverse_inertia[0] * a.y * a.y + pair->inverse_inertia[1] * b.y * b.y;
  Wide yy = pair->inverse_inertia[0] * a.x * a.x + pair->inverse_inertia[1] * b.x * b.x;
  Wide xy = pair->inverse_inertia[0] * a.x * a.y + pair->inverse_inertia[1] * b.x * b.y, skew = wide2_cross(a, b);
  // The determinant as a sum of positive terms, which cannot cancel however long the arms are.
  Wide scale = wide_inverse_or_zero(linear * (linear + xx + yy) +
                                    pair->inverse_inertia[0] * skew * (pair->inverse_inertia[1] * skew));
  point->mass_xx = (linear + yy) * scale;
  point->mass_yy = (linear + xx) * scale;
  point->mass_xy = xy * scale;
}

SIMD_INLINE void apply(const JointBundle *joint, PairState *m, Wide2 impulse) {
  const BodyPair *pair = &joint->pair;
  m->a.x -= pair->inverse_mass[0] * impulse.x;
  m->a.y -= pair->inverse_mass[0] * impulse.y;
  m->a.z -= pair->inverse_inertia[0] * wide2_cross(joint->arms[0], impulse);
  m->b.x += pair->inverse_mass[1] * impulse.x;
  m->b.y += pair->inverse_mass[1] * impulse.y;
  m->b.z += pair->inverse_inertia[1] * wide2_cross(joint->arms[1], impulse);
}

SIMD_INLINE Wide2 anchor_velocity(const JointBundle *joint, PairState m) {
  return (Wide2){(m.b.x - m.a.x) - (m.b.z * joint->arms[1].y - m.a.z * joint->arms[0].y),
                 (m.b.y - m.a.y) + (m.b.z * joint->arms[1].x - m.a.z * joint->arms[0].x)};
}

// Sets the impulse to `kept`, less what would take away `velocity`.
SIMD_INLINE void solve_point(PointBundle *point, PairState *motion, Wide2 kept, Wide2 velocity) {
  Wide2 impulse = {kept.x - (point->mass_xx * velocity.x + point->mass_xy * velocity.y),
                   kept.y - (point->mass_xy * velocity.x + point->mass_yy * velocity.y)};
  Wide squared = wide2_dot(impulse, impulse);
  Mask too_strong = wide_less(point->joint.max_impulse * point->joint.max_impulse, squared);
  if (mask_bits(too_strong))
    impulse = wide2_select(too_strong, wide2_scale(impulse, point->joint.max_impulse / wide_sqrt(squared)), impulse);
  apply(&point->joint, motion, wide2_sub(impulse, point->impulse));
  point->impulse = impulse;
}

static bool prepare(const SolverContext *solver, const Batch *batch, int begin, int end) {
  for (PointBundle *point = (PointBundle *)batch->bundles + begin; begin < end; begin++, point++) {
    JointStart start;
    joint_prepare(&point->joint, &start, solver, batch, begin);
    Quad force = quad_load((const void *const *)start.parts, offsetof(JointPart, force));
    point->impulse = (Wide2){force.x * solver->h, force.y * solver->h};
    point->gap = point->joint.start_gap =
        wide2_sub(point->joint.start_gap, joint_defer_error(&point->joint, &start, solver, point->joint.start_gap));

    point->warm_start_turn[0] = point->warm_start_turn[1] = wide(0);
    update_mass(point);
    PairState velocity = pair_gather(solver->velocity, &point->joint.pair);
    apply(&point->joint, &velocity, point->impulse);
    pair_scatter(solver->velocity, &point->joint.pair, velocity);
  }
  return false;
}

static bool solve(const SolverContext *solver, const Batch *batch, int begin, int end) {
  for (PointBundle *point = (PointBundle *)batch->bundles + begin; begin < end; begin++, point++) {
    batch_prefetch(batch, begin + 2, sizeof *point);
    const JointBundle *joint = &point->joint;
    PairState velocity = pair_gather(solver->velocity, &joint->pair);
    velocity.a.z -= point->warm_start_turn[0];
    velocity.b.z += point->warm_start_turn[1];
    Wide2 bias = {correction(joint, point->gap.x), correction(joint, point->gap.y)};
    solve_point(point, &velocity, wide2_scale(point->impulse, joint->fraction),
                wide2_along(bias, anchor_velocity(joint, velocity), joint->fraction));
    pair_scatter(solver->velocity, &joint->pair, velocity);
  }
  return false;
}

static bool relax(const SolverContext *solver, const Batch *batch, int begin, int end) {
  for (PointBundle *point = (PointBundle *)batch->bundles + begin; begin < end; begin++, point++) {
    JointBundle *joint = &point->joint;
    Wide2 old_arms[2] = {joint->arms[0], joint->arms[1]};
    PairState position_delta = pair_gather(solver->position_delta, &joint->pair);
    point->gap = joint_measure(joint, position_delta, wide2_from_angle(position_delta.a.z));
    update_mass(point);
    PairState velocity = pair_gather(solver->velocity, &joint->pair);
    for (int side = 0; side < 2; side++)
      point->warm_start_turn[side] =
          joint->pair.inverse_inertia[side] * wide2_cross(wide2_sub(joint->arms[side], old_arms[side]), point->impulse);
    solve_point(point, &velocity, point->impulse, wide2_scale(anchor_velocity(joint, velocity), joint->is_rigid));
    pair_scatter(solver->velocity, &joint->pair, velocity);
    joint->total_impulse = wide2_add(joint->total_impulse, point->impulse);
    if (solver->is_last)
      joint_store(joint, solver, batch, begin, point->impulse, wide2_length(point->gap) * joint->per_margin);
  }
  return false;
}

const ConstraintKernels KERNEL(point_kernels) = {
    .bundle_size = sizeof(PointBundle),
    .passes = {[PASS_PREPARE] = prepare, [PASS_SOLVE] = solve, [PASS_RELAX] = relax},
};
