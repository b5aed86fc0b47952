// Joints in the 3D soft step; see joint_bundle.h. The locked coordinates and the limits are stiff, damped springs while
// they are solved, and rigid when they relax. Both passes use the Jacobian of the substep's start.
#include "3d/kernels/joint_bundle.h"

// The square of a spring's radians per substep, beyond which it goes over from the leapfrog method to implicit Euler.
#define STIFF_SPRING 0.25F

SIMD_INLINE void load_setup(JointBundle3 *bundle, const SolverContext3 *solver, const Batch *batch, int index) {
  JointInput inputs[LANES];
  const void *lanes[LANES];
  Joint3 *joints = solver->world->joints.items;
  for (int lane = 0, at = index * LANES; lane < LANES; lane++, at++) {
    lanes[lane] = &inputs[lane];
    if (at + LANES < batch->prefetchable) PREFETCH(&joints[batch->edges[at + LANES].constraint]);
    if (at < batch->count) {
      joint3_prepare(solver->world, &joints[batch->edges[at].constraint], solver->tuning, &inputs[lane]);
    } else {
      inputs[lane] = (JointInput){.frames = {{0, 0, 0, 1}, {0, 0, 0, 1}}, .cone = -1};
    }
  }
  for (size_t i = 0; i < sizeof(JointSetup) / sizeof(Quad); i++)
    ((Quad *)&bundle->setup)[i] = quad_load(lanes, i * sizeof(Float4));
}

static bool prepare(const SolverContext3 *solver, const Batch *batch, int begin, int end) {
  static const JointForces spare = {0};
  for (JointBundle3 *bundle = (JointBundle3 *)batch->bundles + begin; begin < end; begin++, bundle++) {
    const JointSetup *setup = &bundle->setup;
    body_pair3_prepare(&bundle->pair, solver, batch, begin);
    load_setup(bundle, solver, batch, begin);
    coordinates_set(bundle->locks, quad_xyz(setup->locks_travel));
    coordinates_set(bundle->locks + TWIST, quad_xyz(setup->locks_turn));
    Mask on_rotation = acts_on(setup->spring.x, ON_ROTATION);
    const Mask has_row[JOINT_ROWS] = {wide_is_positive(setup->spring.x),
                                      on_rotation,
                                      on_rotation,
                                      wide_is_positive(setup->motor.x),
                                      wide_less(wide(-0.5F), setup->limit.w),
                                      wide_is_positive(setup->limit.x)};
    bundle->has_rows = 0;
    for (int row = 0; row < JOINT_ROWS; row++) bundle->has_rows |= (unsigned)(mask_bits(has_row[row]) != 0) << row;
    bundle->size =
        bundle->has_rows || mask_bits(wide_is_positive(wide3_size(quad_xyz(setup->locks_turn)))) ? COORDINATES : TWIST;

    void *lanes[LANES];
    forces_of(solver, batch, begin, (JointForces *)&spare, lanes);
    const void *const *forces = (const void *const *)lanes;
    Quad force = quad_load(forces, offsetof(JointForces, force)),
         torque = quad_load(forces, offsetof(JointForces, torque));
    Quad first = quad_load(forces, offsetof(JointForces, rows)),
         second = quad_load(forces, offsetof(JointForces, rows[4]));
    const Wide rows[JOINT_ROWS] = {first.x, first.y, first.z, first.w, second.x, second.y};
    EACH_JOINT_ROW(bundle, row) bundle->rows[row].impulse = wide_if(has_row[row], rows[row] * solver->h);
    bundle->axes[0] = wide3(1, 0, 0), bundle->axes[1] = wide3(0, 1, 0), bundle->axes[2] = wide3(0, 0, 1);
    coordinates_set(bundle->impulses, wide3_scale(quad_xyz(force), wide(solver->h)));
    coordinates_set(bundle->impulses + TWIST, wide3_scale(quad_xyz(torque), wide(solver->h)));
    bundle->spring_mass = force.w;
    Quad allowed = quad_load(forces, offsetof(JointForces, allowed_gap));
    coordinates_set(bundle->allowed, quad_xyz(allowed));
    coordinates_set(bundle->allowed + TWIST, quad_xyz(quad_load(forces, offsetof(JointForces, allowed_turn))));
    bundle->stiffness = allowed.w;
    bundle->total_impulse = bundle->total_angular = wide3(0, 0, 0);
    bundle->worst_error = wide(0);
  }
  return false;
}

SIMD_INLINE void apply(const JointBundle3 *bundle, PairMotion *velocity, const Wide *impulses, int size) {
  Wide3 angular = size == TWIST ? wide3(0, 0, 0) : axes_out(bundle->axes, coordinates_from(impulses + TWIST));
  apply_impulses(velocity, &bundle->pair, bundle->arms, axes_out(bundle->axes, coordinates_from(impulses)), angular);
}

SIMD_INLINE void sum_impulses(const JointBundle3 *bundle, Wide *sum) {
  EACH_COORDINATE(i, COORDINATES) sum[i] = bundle->impulses[i];
  EACH_JOINT_ROW(bundle, row)
  EACH_COORDINATE(i, COORDINATES) sum[i] += bundle->rows[row].direction[i] * bundle->rows[row].impulse;
}

// How far it has yielded, in metres.
SIMD_INLINE Wide deflection_of(const JointBundle3 *bundle) {
  const JointSetup *setup = &bundle->setup;
  Wide gap = wide3_length(wide3_times(coordinates_from(bundle->errors), coordinates_from(bundle->locks))),
       angle = wide(0);
  if (bundle->size > TWIST)
    angle =
        wide3_length(wide3_times(coordinates_from(bundle->errors + TWIST), coordinates_from(bundle->locks + TWIST)));
  if (bundle->has_rows >> ROW_CONE & 1)
    angle =
        wide_max(angle, wide_if(wide_less(wide(-0.5F), setup->limit.w), bundle->rows[ROW_CONE].value - setup->limit.w));
  if (bundle->has_rows >> ROW_LIMIT & 1) {
    Wide beyond =
        wide_max(setup->limit.y - bundle->rows[ROW_LIMIT].value, bundle->rows[ROW_LIMIT].value - setup->limit.z);
    gap = wide_max(gap, wide_if(acts_on(setup->limit.x, ON_TRAVEL), beyond));
    angle = wide_max(angle, wide_if(acts_on(setup->limit.x, ON_TWIST), beyond));
  }
  return wide_max(gap, angle * setup->locks_travel.w) * setup->softness.z;
}

// A spring's frequency holds for the mass that it feels when it is made. A ball joint's feels the mean of its two
// swings.
SIMD_INLINE void measure_spring(JointBundle3 *bundle) {
  Wide mass = bundle->rows[ROW_SPRING].mass;
  if (bundle->has_rows >> ROW_SPRING_Y & 1)
    mass = wide_select(acts_on(bundle->setup.spring.x, ON_ROTATION),
                       (bundle->rows[ROW_SPRING_Y].mass + bundle->rows[ROW_SPRING_Z].mass) * 0.5F, mass);
  bundle->spring_mass = wide_select(wide_is_positive(bundle->spring_mass), bundle->spring_mass, mass);
}

SIMD_INLINE void allow_errors(const SolverContext3 *solver, JointBundle3 *bundle) {
  const Quad soft = bundle->setup.softness;
  if (solver->is_first) {
    Wide stiffness = soft.z * stiffness_of(solver, soft.x, soft.y),
         share = share_to_allow(bundle->stiffness, stiffness);
    EACH_COORDINATE(i, COORDINATES) {
      Wide error = i < bundle->size ? bundle->errors[i] : wide(0);
      bundle->allowed[i] =
          wide_if(wide_is_positive(bundle->locks[i]), bundle->allowed[i] + (error - bundle->allowed[i]) * share);
    }
    bundle->stiffness = stiffness;
  }
  float kept = allowance_kept(solver);
  for (int i = 0; i < bundle->size; i++) bundle->errors[i] -= bundle->allowed[i] *= kept;
}

// The locked coordinates' impulses keep their direction in the world while the axes turn.
static bool warm_start(const SolverContext3 *solver, const Batch *batch, int begin, int end) {
  for (JointBundle3 *bundle = (JointBundle3 *)batch->bundles + begin; begin < end; begin++, bundle++) {
    Wide3 held[2] = {axes_out(bundle->axes, coordinates_from(bundle->impulses)),
                     axes_out(bundle->axes, coordinates_from(bundle->impulses + TWIST))};
    KERNEL(measure_joints)(solver, bundle);
    allow_errors(solver, bundle);
    for (int part = 0; part < 2; part++)
      coordinates_set(bundle->impulses + 3 * part,
                      wide3_times(axes_in(bundle->axes, held[part]), coordinates_from(bundle->locks + 3 * part)));
    if (solver->is_first && bundle->has_rows >> ROW_SPRING & 1) measure_spring(bundle);
    bundle->worst_error = wide_max(bundle->worst_error, deflection_of(bundle));
    Wide sum[COORDINATES];
    sum_impulses(bundle, sum);
    PairMotion velocity = motion_gather(&solver->rows->velocity, &bundle->pair);
    apply(bundle, &velocity, sum, COORDINATES);
    motion_scatter(&solver->rows->velocity, &bundle->pair, &velocity);
  }
  return false;
}

SIMD_INLINE Wide correction(const JointBundle3 *bundle, Wide error) {
  return wide_clamp(error * bundle->setup.softness.x, wide(-MAX_CORRECTION_SPEED), wide(MAX_CORRECTION_SPEED));
}

// λ = -h (k x + c v), with v the speed after the impulse.
SIMD_INLINE Wide spring_impulse(const SolverContext3 *solver, const JointBundle3 *bundle, const JointRow *row,
                                Wide speed) {
  Wide frequency = bundle->setup.spring.z, share = bundle->spring_mass * wide_inverse_or_zero(row->mass);
  Wide stiffness = frequency * frequency * solver->h;
  Wide implicit = wide_clamp(stiffness * solver->h * share - STIFF_SPRING, wide(0), wide(1));
  Wide damping = (2.0F * bundle->setup.spring.w * frequency + implicit * stiffness) * solver->h;
  Wide scale = 1.0F / (1.0F + damping * share);
  Wide impulse =
      damping * share * scale * row->impulse - bundle->spring_mass * scale * (stiffness * row->value + damping * speed);
  return wide_if(wide_is_positive(row->mass), impulse);
}

// A motor does not drive into a limit, so the limit holds however strong the motor is.
SIMD_INLINE Wide motor_impulse(const SolverContext3 *solver, const JointBundle3 *bundle, const JointRow *row,
                               Wide speed) {
  const JointSetup *setup = &bundle->setup;
  Wide wanted = wide_clamp(setup->motor.y, wide_min((setup->limit.y - row->value) * solver->per_h, wide(0)),
                           wide_positive((setup->limit.z - row->value) * solver->per_h));
  wanted = wide_select(wide_less(wide_abs(setup->motor.x - setup->limit.x), wide(0.5F)), wanted, setup->motor.y);
  return wide_clamp(row->impulse + row->mass * (wanted - speed), -setup->motor.z, setup->motor.z);
}

// One side of a limit, which is `room` away. The impulse and the speed are towards more room.
SIMD_INLINE Wide limit_impulse(const SolverContext3 *solver, const JointBundle3 *bundle, Wide mass, Wide impulse,
                               Wide speed, Wide room, bool relaxes) {
  Wide rigid = impulse - mass * (speed + wide_positive(room) * solver->per_h);
  if (relaxes) return wide_positive(rigid);
  return wide_positive(
      wide_select(wide_is_positive(room), rigid, bundle->setup.softness.y * (rigid - mass * correction(bundle, room))));
}

SIMD_INLINE void solve_rows(const SolverContext3 *solver, JointBundle3 *bundle, Wide *speeds, Wide *changes,
                            bool relaxes) {
  const Quad limit = bundle->setup.limit;
  add_speeds_of(bundle, COORDINATES, changes, speeds);
  EACH_JOINT_ROW(bundle, index) {
    JointRow *row = &bundle->rows[index];
    Wide speed = wide(0), impulse;
    EACH_COORDINATE(i, COORDINATES) speed += row->direction[i] * speeds[i];
    if (index < ROW_MOTOR) {
      impulse = spring_impulse(solver, bundle, row, speed);
    } else if (index == ROW_MOTOR) {
      impulse = motor_impulse(solver, bundle, row, speed);
    } else {
      impulse = -limit_impulse(solver, bundle, row->mass, -row->impulse, -speed,
                               (index == ROW_CONE ? limit.w : limit.z) - row->value, relaxes);
      if (index == ROW_LIMIT)
        impulse += limit_impulse(solver, bundle, row->mass, row->impulse, speed, row->value - limit.y, relaxes);
    }
    impulse = wide_if(wide_is_positive(row->mass), impulse);
    Wide change = impulse - row->impulse;
    row->impulse = impulse;
    EACH_COORDINATE(i, COORDINATES) {
      speeds[i] += row->response[i] * change;
      bundle->impulses[i] += row->reaction[i] * change;
      changes[i] += (row->direction[i] + row->reaction[i]) * change;
    }
  }
}

SIMD_INLINE void solve_bundle(const SolverContext3 *solver, JointBundle3 *bundle, int size, bool relaxes) {
  const Quad soft = bundle->setup.softness;
  PairMotion velocity = motion_gather(&solver->rows->velocity, &bundle->pair);
  Wide speeds[COORDINATES], changes[COORDINATES];
  coordinates_set(speeds, axes_in(bundle->axes, relative_motion(&velocity, bundle->arms)));
  if (size > TWIST) coordinates_set(speeds + TWIST, axes_in(bundle->axes, relative_turn(&velocity)));
  Mask is_rigid = wide_is_positive(soft.z);
  EACH_COORDINATE(i, size) {
    speeds[i] += bundle->curvature[i];
    changes[i] = speeds[i] + wide_select(is_rigid, relaxes ? wide(0) : correction(bundle, bundle->errors[i]),
                                         bundle->errors[i] * soft.x);
  }
  solve_locked(bundle, size, changes);
  Wide fraction = relaxes ? wide_select(is_rigid, wide(1), soft.y) : soft.y;
  EACH_COORDINATE(i, size) {
    // What only balances a row's impulse moves no locked coordinate, so that part does not yield.
    Wide balancing = wide(0);
    if (size > TWIST)
      EACH_JOINT_ROW(bundle, row) balancing += bundle->rows[row].reaction[i] * bundle->rows[row].impulse;
    changes[i] = fraction * (bundle->impulses[i] - balancing - changes[i]) + balancing;
  }
  coordinates_set(changes, wide3_limited(coordinates_from(changes), soft.w));
  EACH_COORDINATE(i, size) {
    Wide impulse = changes[i];
    changes[i] -= bundle->impulses[i];
    bundle->impulses[i] = impulse;
  }
  if (size > TWIST && bundle->has_rows) solve_rows(solver, bundle, speeds, changes, relaxes);
  apply(bundle, &velocity, changes, size);
  motion_scatter(&solver->rows->velocity, &bundle->pair, &velocity);
}

static bool solve(const SolverContext3 *solver, const Batch *batch, int begin, int end) {
  for (JointBundle3 *bundle = (JointBundle3 *)batch->bundles + begin; begin < end; begin++, bundle++)
    bundle->size == TWIST ? solve_bundle(solver, bundle, TWIST, false)
                          : solve_bundle(solver, bundle, COORDINATES, false);
  return false;
}

SIMD_INLINE void store(const SolverContext3 *solver, const Batch *batch, int index) {
  const JointBundle3 *bundle = (const JointBundle3 *)batch->bundles + index;
  JointForces spare;
  void *lanes[LANES];
  forces_of(solver, batch, index, &spare, lanes);
  Wide rows[JOINT_ROWS];
  for (int row = 0; row < JOINT_ROWS; row++)
    rows[row] = bundle->has_rows >> row & 1 ? wide_snap(bundle->rows[row].impulse * solver->per_h) : wide(0);
  float per_step = (float)(1 / solver->tuning.dt);
  quad_store(lanes, offsetof(JointForces, force),
             as_force(axes_out(bundle->axes, coordinates_from(bundle->impulses)), solver->per_h, bundle->spring_mass));
  quad_store(lanes, offsetof(JointForces, torque),
             as_force(axes_out(bundle->axes, coordinates_from(bundle->impulses + TWIST)), solver->per_h, wide(0)));
  quad_store(lanes, offsetof(JointForces, rows), (Quad){rows[0], rows[1], rows[2], rows[3]});
  quad_store(lanes, offsetof(JointForces, rows[4]), (Quad){rows[4], rows[5], wide(0), wide(0)});
  quad_store(lanes, offsetof(JointForces, allowed_gap),
             quad_of(wide3_snap(coordinates_from(bundle->allowed)), bundle->stiffness));
  quad_store(lanes, offsetof(JointForces, allowed_turn),
             quad_of(wide3_snap(coordinates_from(bundle->allowed + TWIST)), wide(0)));
  quad_store(lanes, offsetof(JointForces, mean_force), as_force(bundle->total_impulse, per_step, wide(0)));
  quad_store(lanes, offsetof(JointForces, mean_torque), as_force(bundle->total_angular, per_step, wide(0)));
  record_error3(solver, &bundle->pair, bundle->worst_error * bundle->setup.gap.w * solver->scaling.stiffness_scale);
}

static bool relax(const SolverContext3 *solver, const Batch *batch, int begin, int end) {
  for (JointBundle3 *bundle = (JointBundle3 *)batch->bundles + begin; begin < end; begin++, bundle++) {
    bundle->size == TWIST ? solve_bundle(solver, bundle, TWIST, true) : solve_bundle(solver, bundle, COORDINATES, true);
    Wide sum[COORDINATES];
    sum_impulses(bundle, sum);
    bundle->total_impulse = wide3_add(bundle->total_impulse, axes_out(bundle->axes, coordinates_from(sum)));
    bundle->total_angular = wide3_add(bundle->total_angular, axes_out(bundle->axes, coordinates_from(sum + TWIST)));
    if (solver->is_last) store(solver, batch, begin);
  }
  return false;
}

const ConstraintKernels3 KERNEL(joint_kernels3) = {
    .bundle_size = sizeof(JointBundle3),
    .passes =
        {[PASS3_PREPARE] = prepare, [PASS3_WARM_START] = warm_start, [PASS3_SOLVE] = solve, [PASS3_RELAX] = relax},
};
