// coupling.h gives the equations.
#include "2d/world/coupling.h"

#include "2d/world/integration.h"
#include "2d/world/world.h"

// Radians of a wheel's turning that count as one contact margin.
#define GEAR_ANGLE_MARGIN 0.02
// A rope has no direction at its pulley. Within this fraction of its body's extent, its length is rounded off to a
// parabola, so that the body comes to hang there calmly.
#define PULLEY_RADIUS 0.25

// The hinge, slider or wheel joint on that side of a gear, or NULL if the gear cannot use it. The solver cannot move
// the carrier of a wheel that is not dynamic, since no constraint puts it in the gear's island.
static const Joint *geared_joint(const PhysicsWorld *world, const Joint *gear, int side) {
  JointId id = side ? gear->settings.geared : gear->settings.connected_geared;
  if (!physics_joint_valid(world, id)) return NULL;
  const Joint *joint = &world->joints.joints.items[id.index];
  bool has_coordinate = joint->kind == JOINT_HINGE || joint->kind == JOINT_SLIDER || joint->kind == JOINT_WHEEL;
  if (!has_coordinate || joint->broken || joint->body[1] != gear->body[side]) return NULL;
  const Body *bodies = world->bodies.items;
  bool has_loose_carrier = joint->body[0] != NONE && bodies[joint->body[0]].type == BODY_DYNAMIC;
  return has_loose_carrier && bodies[joint->body[1]].type != BODY_DYNAMIC ? NULL : joint;
}

void coupling_bodies(const PhysicsWorld *world, const Joint *joint, int bodies[COUPLING_SIDES]) {
  for (int side = 0; side < 2; side++) {
    const Joint *geared = joint->kind == JOINT_GEAR ? geared_joint(world, joint, side) : NULL;
    bodies[side] = joint->body[side];
    bodies[side + 2] = geared ? geared->body[0] : NONE;
  }
}

SidePose side_pose(const Body *body, Vec2 position_delta, double angle_delta) {
  if (!body) return (SidePose){.rotation = {1, 0}};
  return (SidePose){vec2_add(body_center(body), position_delta), rotation_advanced(body->rotation, angle_delta),
                    body->local_center, body->angle + angle_delta};
}

static Vec2 arm_to(const SidePose *pose, Vec2 anchor) {
  return vec2_rotated_by(vec2_sub(anchor, pose->local_center), pose->rotation);
}

// A body with no extent of its own counts as a metre across.
static double extent_of(const PhysicsWorld *world, int body) {
  return body != NONE && world->bodies.items[body].max_extent > 0 ? world->bodies.items[body].max_extent : 1;
}

static double linear_margin(const PhysicsWorld *world, int body) {
  return MIN(CONTACT_MARGIN, extent_of(world, body) / 10);
}

// Adds `weight` times the joint's coordinate to the row.
static void add_coordinate(const PhysicsWorld *world, const Joint *joint, const SidePose *poses, int side,
                           double weight, CouplingRow *row) {
  const SidePose *own = &poses[side], *carrier = &poses[side + 2];
  if (joint->kind != JOINT_SLIDER) {
    row->error += weight * (own->angle - carrier->angle - joint->settings.reference_angle);
    row->angular[side] = weight;
    row->angular[side + 2] = -weight;
    row->margin += fabs(weight) * GEAR_ANGLE_MARGIN;
    return;
  }
  Vec2 axis = vec2_scale(vec2_rotated_by(joint->settings.axis, carrier->rotation), weight);
  Vec2 arm = arm_to(own, joint->settings.anchor), reach = vec2_add(vec2_sub(own->center, carrier->center), arm);
  row->error += vec2_dot(vec2_sub(reach, arm_to(carrier, joint->settings.connected_anchor)), axis);
  row->linear[side] = axis;
  row->angular[side] = vec2_cross(arm, axis);
  row->linear[side + 2] = vec2_scale(axis, -1);
  row->angular[side + 2] = -vec2_cross(reach, axis);
  row->margin += fabs(weight) * linear_margin(world, joint->body[1]);
}

static void merge_repeated_sides(const int bodies[COUPLING_SIDES], CouplingRow *row) {
  for (int side = 2; side < COUPLING_SIDES; side++) {
    int first = 0;
    while (bodies[first] != bodies[side]) first++;
    if (first == side) continue;
    row->linear[first] = vec2_add(row->linear[first], row->linear[side]);
    row->angular[first] += row->angular[side];
    row->linear[side] = (Vec2){0, 0};
    row->angular[side] = 0;
  }
}

static CouplingRow measure_gear(const PhysicsWorld *world, Joint *gear, const SidePose *poses) {
  const Joint *other = geared_joint(world, gear, 0), *own = geared_joint(world, gear, 1);
  if (!other || !own) {
    gear->phase = NAN;
    return (CouplingRow){.margin = 1};
  }
  CouplingRow row = {0};
  add_coordinate(world, other, poses, 0, -gear->settings.ratio, &row);
  add_coordinate(world, own, poses, 1, 1, &row);
  merge_repeated_sides((const int[]){other->body[1], own->body[1], other->body[0], own->body[0]}, &row);
  if (isnan(gear->phase)) gear->phase = row.error;
  row.error -= gear->phase;
  return row;
}

static CouplingRow measure_pulley(const PhysicsWorld *world, const Joint *joint, const SidePose *poses) {
  const JointSettings *settings = &joint->settings;
  CouplingRow row = {.error = settings->length};
  for (int side = 0; side < 2; side++) {
    Vec2 arm = arm_to(&poses[side], side ? settings->anchor : settings->connected_anchor);
    Vec2 rope = vec2_sub(side ? settings->pulley : settings->connected_pulley, vec2_add(poses[side].center, arm));
    bool moves = joint->body[side] != NONE && world->bodies.items[joint->body[side]].type != BODY_STATIC;
    double radius = moves ? PULLEY_RADIUS * extent_of(world, joint->body[side]) : PHYSICS_MIN_SIZE;
    double weight = side ? 1 : settings->ratio, distance = vec2_length(rope);
    row.error -= weight * (distance < radius ? (distance * distance / radius + radius) / 2 : distance);
    row.linear[side] = vec2_scale(rope, weight / MAX(distance, radius));
    row.angular[side] = vec2_cross(arm, row.linear[side]);
    row.margin += weight * linear_margin(world, joint->body[side]) / 2;
    if (moves) row.curvature = MAX(row.curvature, 1 / MAX(distance, radius));
  }
  return row;
}

CouplingRow coupling_measure(const PhysicsWorld *world, Joint *joint, const SidePose poses[COUPLING_SIDES]) {
  return joint->kind == JOINT_GEAR ? measure_gear(world, joint, poses) : measure_pulley(world, joint, poses);
}

// A wheel's teeth are taken to be on its rim, on the side that faces the other body.
Vec2 coupling_force(const PhysicsWorld *world, const Joint *joint, double multiplier, double *torque) {
  const Body *bodies = world->bodies.items, *own = &bodies[joint->body[1]];
  if (joint->kind == JOINT_PULLEY) {
    Vec2 anchor = vec2_add(own->position, vec2_rotated_by(joint->settings.anchor, own->rotation));
    return vec2_scale(vec2_normalized(vec2_sub(joint->settings.pulley, anchor)), multiplier);
  }
  const Joint *geared = geared_joint(world, joint, 1);
  if (!geared || joint->body[0] == NONE) return (Vec2){0, 0};
  if (geared->kind == JOINT_SLIDER) {
    Vec2 rotation = geared->body[0] == NONE ? (Vec2){1, 0} : bodies[geared->body[0]].rotation;
    return vec2_scale(vec2_rotated_by(geared->settings.axis, rotation), multiplier);
  }
  *torque = multiplier;
  Vec2 towards = vec2_sub(bodies[joint->body[0]].position, own->position);
  towards = vec2_equal(towards, (Vec2){0, 0}) ? (Vec2){1, 0} : vec2_normalized(towards);
  return vec2_scale(vec2_left(towards), multiplier / extent_of(world, joint->body[1]));
}
