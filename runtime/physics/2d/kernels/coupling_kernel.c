// Gears and pulleys in the soft step; world/coupling.h gives their equations. Each is a soft constraint like those of
// axis_kernel.c, after Catto, "Solver2D" (2024). A gear may share its carriers with any other constraint, so couplings
// are solved one at a time. Their errors are doubles, since a wheel's angle grows without bound.
#include "2d/kernels/declarations.h"
#include "2d/world/coupling.h"
#include "2d/world/world.h"

typedef struct CouplingBundle {
  Joint *joint;
  JointPart *part;
  const Body *bodies[COUPLING_SIDES]; // NULL for the world
  int rows[COUPLING_SIDES];           // NONE unless the body is dynamic
  CouplingRow row, previous_row;      // the last substep's impulse is repeated along the second
  double time, mass;
  double impulse, previous_impulse, total_impulse;
} CouplingBundle;

static Float4 velocity_of(const SolverContext *solver, const CouplingBundle *coupling, int side) {
  const Body *body = coupling->bodies[side];
  if (coupling->rows[side] != NONE) return solver->velocity[coupling->rows[side]];
  return body ? (Float4){(float)body->velocity.x, (float)body->velocity.y, (float)body->angular_velocity} : (Float4){0};
}

static double inverse_mass_of(const SolverContext *solver, const CouplingBundle *coupling, int side) {
  if (coupling->rows[side] == NONE) return 0;
  Float4 inverse = solver->inverse[coupling->rows[side]];
  const CouplingRow *row = &coupling->row;
  return inverse[0] * vec2_dot(row->linear[side], row->linear[side]) +
         inverse[1] * row->angular[side] * row->angular[side];
}

static void measure(const SolverContext *solver, CouplingBundle *coupling) {
  SidePose poses[COUPLING_SIDES];
  for (int side = 0; side < COUPLING_SIDES; side++) {
    Float4 moved = coupling->rows[side] != NONE ? solver->position_delta[coupling->rows[side]]
                                                : velocity_of(solver, coupling, side) * (float)coupling->time;
    poses[side] = side_pose(coupling->bodies[side], (Vec2){moved[0], moved[1]}, moved[2]);
  }
  coupling->row = coupling_measure(solver->world, coupling->joint, poses);
  double inverse_mass = 0;
  for (int side = 0; side < COUPLING_SIDES; side++) inverse_mass += inverse_mass_of(solver, coupling, side);
  coupling->mass = inverse_mass > 0 ? 1 / inverse_mass : 0;
}

// J v.
static double speed_of(const SolverContext *solver, const CouplingBundle *coupling) {
  double speed = 0;
  for (int side = 0; side < COUPLING_SIDES; side++) {
    Float4 velocity = velocity_of(solver, coupling, side);
    speed += vec2_dot(coupling->row.linear[side], (Vec2){velocity[0], velocity[1]}) +
             coupling->row.angular[side] * velocity[2];
  }
  return speed;
}

static void apply(const SolverContext *solver, const CouplingBundle *coupling, const CouplingRow *row, double impulse) {
  for (int side = 0; side < COUPLING_SIDES; side++) {
    if (coupling->rows[side] == NONE) continue;
    Float4 inverse = solver->inverse[coupling->rows[side]];
    Vec2 linear = vec2_scale(row->linear[side], inverse[0] * impulse);
    solver->velocity[coupling->rows[side]] +=
        (Float4){(float)linear.x, (float)linear.y, (float)(row->angular[side] * inverse[1] * impulse)};
  }
}

// `wanted` is the impulse for a taut constraint. A slack rope lets its bodies come up to its end and no further.
static void set_impulse(const SolverContext *solver, CouplingBundle *coupling, double speed, double wanted) {
  if (coupling->joint->kind == JOINT_PULLEY) {
    if (coupling->row.error > 0)
      wanted = coupling->impulse - coupling->mass * (speed + coupling->row.error * solver->per_h);
    wanted = MAX(wanted, 0);
  }
  wanted = coupling->mass > 0 ? CLAMP(wanted, -UNLIMITED, UNLIMITED) : 0;
  apply(solver, coupling, &coupling->row, wanted - coupling->impulse);
  coupling->impulse = wanted;
}

static bool prepare(const SolverContext *solver, const Batch *batch, int begin, int end) {
  PhysicsWorld *world = solver->world;
  for (CouplingBundle *coupling = (CouplingBundle *)batch->bundles + begin; begin < end; begin++, coupling++) {
    JointPart *part = &world->joints.parts.items[batch->edges[begin].constraint];
    *coupling = (CouplingBundle){&world->joints.joints.items[part->joint], part, .impulse = part->force[0] * solver->h};
    int bodies[COUPLING_SIDES];
    coupling_bodies(world, coupling->joint, bodies);
    for (int side = 0; side < COUPLING_SIDES; side++) {
      const Body *body = coupling->bodies[side] = bodies[side] == NONE ? NULL : &world->bodies.items[bodies[side]];
      bool is_dynamic = body && body->type == BODY_DYNAMIC;
      coupling->rows[side] = is_dynamic ? solver->places[bodies[side]].row - solver->row_origin : NONE;
    }
    measure(solver, coupling);
    apply(solver, coupling, &coupling->row, coupling->impulse);
  }
  return false;
}

// Radians of its spring's cycle in one substep.
static double spring_angle(const SolverContext *solver) {
  return 2 * PI * JOINT_CYCLES * solver->scaling.frequency_scale;
}

static bool solve(const SolverContext *solver, const Batch *batch, int begin, int end) {
  double angle = spring_angle(solver), drag = angle * (2 * JOINT_DAMPING + angle);
  double fraction = drag / (1 + drag), gain = angle * angle * solver->per_h / (1 + drag);
  for (CouplingBundle *coupling = (CouplingBundle *)batch->bundles + begin; begin < end; begin++, coupling++) {
    apply(solver, coupling, &coupling->previous_row, -coupling->previous_impulse);
    apply(solver, coupling, &coupling->row, coupling->previous_impulse);
    double speed = speed_of(solver, coupling);
    double correction = CLAMP(gain * coupling->row.error, -MAX_CORRECTION_SPEED, MAX_CORRECTION_SPEED);
    set_impulse(solver, coupling, speed,
                fraction * coupling->impulse - coupling->mass * (fraction * speed + correction));
  }
  return false;
}

static double error_from_mass_ratio(const SolverContext *solver, const CouplingBundle *coupling) {
  double a = inverse_mass_of(solver, coupling, 0), b = inverse_mass_of(solver, coupling, 1);
  double ratio = coupling->joint->kind == JOINT_PULLEY && MIN(a, b) > 0 ? MAX(a, b) / MIN(a, b) : 0;
  return ratio > HIGH_MASS_RATIO ? ratio * ERROR_PER_RATIO : 0;
}

static void store(const SolverContext *solver, const CouplingBundle *coupling) {
  JointPart *part = coupling->part;
  part->force[0] = fabs(coupling->impulse) > 1e-20 ? (float)(coupling->impulse * solver->per_h) : 0;
  part->mean_force[0] = (float)(coupling->total_impulse * solver->per_step);
  double error = coupling->row.error / coupling->row.margin, scale = solver->scaling.stiffness_scale;
  error = coupling->joint->kind == JOINT_GEAR ? fabs(error) : -error;
  // More substeps help only with the part of the error that the load causes.
  double angle = spring_angle(solver), stiffness = coupling->mass * angle * angle * solver->per_h;
  double deflection = stiffness > 0 ? MIN(error, fabs(coupling->impulse) / stiffness / coupling->row.margin) : 0;
  float constraint_error = (float)MIN(MAX(deflection * scale, error_from_mass_ratio(solver, coupling)), UNLIMITED);
  for (int side = 0; side < 2; side++) {
    int row = coupling->rows[side];
    if (row == NONE) continue;
    if (constraint_error > (scale > 1 ? ERROR_RELEASE : ERROR_ONSET))
      solver->inverse[row][3] = MAX(solver->inverse[row][3], constraint_error);
    if (error > MAX_JOINT_ERROR) solver->position_delta[row][3] = MAX(solver->position_delta[row][3], ALARM_INEXACT);
  }
}

static bool relax(const SolverContext *solver, const Batch *batch, int begin, int end) {
  for (CouplingBundle *coupling = (CouplingBundle *)batch->bundles + begin; begin < end; begin++, coupling++) {
    coupling->previous_row = coupling->row;
    coupling->previous_impulse = coupling->impulse;
    coupling->time += solver->h;
    measure(solver, coupling);
    double speed = speed_of(solver, coupling);
    set_impulse(solver, coupling, speed, coupling->impulse - coupling->mass * speed);
    coupling->total_impulse += coupling->impulse;
    if (solver->is_last) store(solver, coupling);
  }
  return false;
}

const ConstraintKernels coupling_kernels = {
    .bundle_size = sizeof(CouplingBundle),
    .passes = {[PASS_PREPARE] = prepare, [PASS_SOLVE] = solve, [PASS_RELAX] = relax},
};
