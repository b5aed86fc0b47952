// The rows of gears and pulleys in the direct solver. world/coupling.h gives their equations.
#include "2d/direct/direct_island.h"
#include "2d/world/world.h"

// The fraction of a coupling's margin below which its error is left alone. A gear's is less, since those of a train add
// up.
#define ROPE_TOLERANCE 0.05
#define GEAR_TOLERANCE 0.005

static Joint *joint_of(const DirectIsland *island, const DirectJoint *joint) {
  return &island->world->joints.joints.items[island->world->joints.parts.items[joint->part].joint];
}

static double arm_length(const Joint *pulley, const Body *body, int side) {
  return vec2_distance(side ? pulley->settings.anchor : pulley->settings.connected_anchor, body->local_center);
}

void coupling_add_row(DirectIsland *island, DirectJoint *joint, double lead) {
  const Body *bodies[COUPLING_SIDES];
  SidePose poses[COUPLING_SIDES];
  for (int side = 0; side < COUPLING_SIDES; side++) {
    const Body *body = bodies[side] = joint->body[side] == NONE ? NULL : &island->bodies.items[joint->body[side]].body;
    poses[side] = body ? side_pose(body, vec2_scale(body->velocity, lead), body->angular_velocity * lead)
                       : side_pose(NULL, (Vec2){0, 0}, 0);
  }
  Joint *real = joint_of(island, joint);
  const CouplingRow *measured = &joint->coupling;
  joint->coupling = coupling_measure(island->world, real, poses);
  bool is_rope = real->kind == JOINT_PULLEY;
  ConstraintRow row = {is_rope ? ROW_ONE_SIDED : ROW_EQUALITY,
                       {joint->body[0], joint->body[1]},
                       .lever = {0, 1},
                       .curvature = measured->curvature * MAX(real->settings.ratio, 1),
                       .error = measured->error,
                       .tolerance = (is_rope ? ROPE_TOLERANCE : GEAR_TOLERANCE) * measured->margin,
                       .max_force = INFINITY,
                       .history = joint->history,
                       .coupled = joint};
  for (int side = 0; side < COUPLING_SIDES; side++) {
    if (!bodies[side]) continue;
    row.inverse_mass += bodies[side]->inverse_mass * vec2_dot(measured->linear[side], measured->linear[side]) +
                        bodies[side]->inverse_inertia * measured->angular[side] * measured->angular[side];
    if (is_rope && side < 2) row.arm[side] = arm_length(real, bodies[side], side) * (side ? 1 : real->settings.ratio);
  }
  if (row.inverse_mass > 0) array_push(HEAP, island->rows, row);
}

void coupling_rates(const DirectIsland *island, const DirectJoint *joint, const BodyVector *velocities, double *turning,
                    double *vibration) {
  const Joint *real = joint_of(island, joint);
  *turning = *vibration = 0;
  for (int side = 0; real->kind == JOINT_PULLEY && side < 2; side++) {
    if (!is_member(island, joint->body[side])) continue;
    const Body *body = &island->bodies.items[joint->body[side]].body;
    const double *velocity = velocities[joint->body[side]].at;
    double arm = arm_length(real, body, side), curvature = joint->coupling.curvature;
    double force = fabs(joint->history[0].force) * (side ? 1 : real->settings.ratio);
    double rate = vec2_length((Vec2){velocity[0], velocity[1]}) * curvature + (arm > 0 ? fabs(velocity[2]) : 0);
    if (force > 0) *turning = MAX(*turning, rate);
    double stiffness =
        2 * force * (arm * (1 + arm * curvature) * body->inverse_inertia + curvature * body->inverse_mass);
    *vibration = MAX(*vibration, sqrt(stiffness));
  }
}
