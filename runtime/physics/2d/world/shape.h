// A shape is one convex piece of a collider, placed in the broad phase.
#pragma once

#include "2d/geometry/hull.h"
#include "2d/world/body.h"

typedef struct Shape {
  Hull hull;
  Vec2 local_center;             // in the body's frame
  float half_width, half_height; // of the core's AABB in that frame
  int body;
  int first_contact; // twice the contact's index, plus the side that this shape is on
  uint64_t ignored_layers;
  uint8_t layer;
  bool dynamic : 1, is_trigger : 1, one_way : 1;
  bool has_moved : 1, has_ignored_pairs : 1; // as its body's and collider's
  bool is_wall : 1;                          // of the world's bounds
  uint8_t tree : 2;
  uint16_t dynamic_contacts; // how many of its contacts pass contact_is_dynamic, modulo 65,536
  int slot;                  // in that tree
  int collider, next;        // `next` is in the same collider
} Shape;

// It is larger by enough to cover the rounding to floats.
static inline Aabb aabb_around(Vec2 center, double reach) {
  reach += 2e-7 * (fabs(center.x) + fabs(center.y));
  return (Aabb){(float)(center.x - reach), (float)(center.y - reach), (float)(center.x + reach),
                (float)(center.y + reach)};
}

// Visits the index of each shape of a collider, or of a body.
#define EACH_COLLIDER_SHAPE(world, collider, shape)                                                                    \
  for (int shape = (world)->colliders.items[collider].first_shape; (shape) != NONE;                                    \
       (shape) = (world)->shapes.items[shape].next)

#define EACH_BODY_COLLIDER(world, body, collider)                                                                      \
  for (int collider = (world)->body_records.items[body].first_collider; (collider) != NONE;                            \
       (collider) = (world)->colliders.items[collider].next)

#define EACH_BODY_SHAPE(world, body, shape)                                                                            \
  EACH_BODY_COLLIDER(world, body, owner_) EACH_COLLIDER_SHAPE(world, owner_, shape)

// Scenery that has never moved does not set off the triggers that stand in it.
static inline bool shapes_may_collide(const Shape *a, const Shape *b) {
  bool is_sensor = a->is_trigger || b->is_trigger;
  if (a->body == b->body || !(is_sensor ? a->has_moved || b->has_moved : a->dynamic || b->dynamic)) return false;
  if (a->is_wall || b->is_wall) return !is_sensor;
  return !((a->ignored_layers >> b->layer | b->ignored_layers >> a->layer) & 1);
}

// The mean velocity over the next `dt` seconds if nothing is hit. Gravity counts only for a body that is falling.
static inline Vec2 body_expected_velocity(const Body *body, Vec2 gravity, double dt) {
  Vec2 pull = vec2_scale(gravity, body->constrained ? 0 : body->gravity_scale);
  return vec2_add(body->velocity, vec2_scale(vec2_add(body->acceleration, pull), dt / 2));
}

typedef struct ExpectedMotion {
  Vec2 velocity;
  double angular_velocity;
} ExpectedMotion;

static inline ExpectedMotion body_expected_motion(const Body *body, Vec2 gravity, double dt) {
  return (ExpectedMotion){body_expected_velocity(body, gravity, dt),
                          body->angular_velocity + body->angular_acceleration * dt / 2};
}

// Where the shape is, and how it is expected to move over the next `dt` seconds.
static inline void shape_pose_moving(ShapePose *pose, const Shape *shape, const Body *body, ExpectedMotion motion,
                                     double dt) {
  Vec2 center = body->position, arm = {0, 0}, velocity = motion.velocity;
  if (!vec2_bits_are_zero(shape->local_center) || !vec2_bits_are_zero(body->local_center)) {
    center = vec2_add(center, vec2_rotated_by(shape->local_center, body->rotation));
    arm = vec2_rotated_by(vec2_sub(shape->local_center, body->local_center), body->rotation);
  }
  double angular_velocity = motion.angular_velocity;
  double swing = MIN(fabs(angular_velocity) * dt, 2) * (fabs(arm.x) + fabs(arm.y) + shape->hull.reach);
  double travel = (fabs(velocity.x) + fabs(velocity.y)) * dt + swing;
  // The last term covers the rounding to float.
  double pad = shape->hull.radius + shape->hull.contact_distance + swing + 2e-7 * (fabs(center.x) + fabs(center.y));
  double x = fabs(body->rotation.x) * shape->half_width + fabs(body->rotation.y) * shape->half_height + pad;
  double y = fabs(body->rotation.y) * shape->half_width + fabs(body->rotation.x) * shape->half_height + pad;
  pose->center = center;
  pose->cosine = (float)body->rotation.x;
  pose->sine = (float)body->rotation.y;
  pose->arm_x = (float)arm.x;
  pose->arm_y = (float)arm.y;
  pose->velocity_x = (float)velocity.x;
  pose->velocity_y = (float)velocity.y;
  pose->angular_velocity = (float)angular_velocity;
  pose->sweeps = (float)(body->continuous & (travel > shape->hull.margin / 2));
  pose->aabb = (Aabb){(float)(center.x - x), (float)(center.y - y), (float)(center.x + x), (float)(center.y + y)};
}

static inline void shape_pose_into(ShapePose *pose, const Shape *shape, const Body *body, Vec2 gravity, double dt) {
  shape_pose_moving(pose, shape, body, body_expected_motion(body, gravity, dt), dt);
}

static inline ShapePose shape_pose(const Shape *shape, const Body *body, Vec2 gravity, double dt) {
  ShapePose pose;
  shape_pose_into(&pose, shape, body, gravity, dt);
  return pose;
}

// Adds it to the front of the collider's shapes.
void shape_create(PhysicsWorld *world, int collider, const Piece *piece);
// Ends its contacts, and wakes what it held. The caller unlinks it from its collider.
void shape_destroy(PhysicsWorld *world, int index);
// After its collider's settings or its body's type changed: takes them up, and has its contacts found anew.
void shape_reconsider(PhysicsWorld *world, int index);
