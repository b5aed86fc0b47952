// A 3D rigid body.
#pragma once

#include "core/constraint_graph.h"
#include "core/motion.h"
#include "physics3_body.h"

// What a step does to a body: how far its centre of mass moves, and the rotation vector by which it turns.
typedef struct Displacement {
  Vec3 shift, turn;
} Displacement;

// The accelerations and torques of the last two steps; see 2d/world/force_history.h for the method.
typedef struct ForceHistory3 {
  Vec3 last[2], before_last[2];
  uint32_t step;
  int count;
} ForceHistory3;

// What a contact reads comes first, up to the start of `settings`, so that it takes few cache lines.
typedef struct Body3 {
  Pose3 pose;
  Vec3 center; // of mass, in the world
  Vec3 velocity, angular_velocity;
  double reach;    // from the centre of mass to its furthest point
  int awake_index; // in the graph's list, or NONE
  int first_collider;
  BodySettings3 settings;

  Displacement expected; // of the coming step, if nothing is hit
  Displacement moved;    // in the last step; zero while it sleeps
  float inner_radius;    // the least of its colliders'
  uint32_t pressed_step; // the latest of its colliders'
  uint32_t generation;   // 0 while the slot is vacant
  int first_joint;
  float still_time, constraint_error;
  float last_share;                       // of a step, that it last took
  uint32_t woke_in_part;                  // the serial of that part
  bool constrained;                       // it had a contact or a joint in its last step
  bool mass_stale, is_forced, is_stirred; // the last: a motor or a moving body acted on it in this step
  bool is_falling;                        // its last step changed its velocity by at least half of what gravity would
  bool is_subcycled, is_in_scope;         // see dynamics/partial_steps.h
  uint8_t settling;                       // its stage in this step, or 0; see core/settling.h
  bool is_loaded;                         // its forces include a ParticleLoad
  bool has_moved;                         // for a static body: since the step in which it was made
  uint32_t created_step, forced_asleep_step; // the second counts from 1
  int move;                                  // its place in the world's moves plus one, or 0

  Vec3 acceleration, torque; // from forces, for the next step
  double mass;
  Vec3 local_center, moments;
  Quat principal;

  // As the last step began.
  Quat start_rotation;
  Vec3 start_velocity, start_angular_velocity;
  int force_history; // in the world's pool, or NONE
} Body3;

// A body that physics3_body_move_to has sent somewhere, and the velocities that it gets back afterwards.
typedef struct Move3 {
  BodyId body;
  Pose3 target;
  Vec3 velocity, angular_velocity;
} Move3;

static inline bool body3_is_dynamic(const Body3 *body) { return body->settings.type == BODY_DYNAMIC; }
static inline bool body3_is_awake(const Body3 *body) { return body->awake_index != NONE; }
static inline bool body3_moves(const Body3 *body) {
  return !vec3_is_zero(body->velocity) || !vec3_is_zero(body->angular_velocity);
}

ALWAYS_INLINE Vec3 vec3_clamp_finite(Vec3 v, double limit) {
  if (vec3_smallest(v) > NEGLIGIBLE && vec3_size(v) < limit) return v;
  return (Vec3){clamp_finite(v.x, limit), clamp_finite(v.y, limit), clamp_finite(v.z, limit)};
}

static inline Vec3 without_axes(Vec3 v, int axes) {
  if (!axes) return v;
  return (Vec3){axes & AXIS_X ? 0 : v.x, axes & AXIS_Y ? 0 : v.y, axes & AXIS_Z ? 0 : v.z};
}

static inline Vec3 body3_total_acceleration(const Body3 *body, Vec3 gravity) {
  if (!body3_is_dynamic(body)) return (Vec3){0};
  return without_axes(vec3_along(body->acceleration, gravity, body->settings.gravity_scale),
                      body->settings.frozen_position);
}

// Along each axis of the world. It is zero unless the body is dynamic.
static inline Vec3 body3_inverse_mass(const Body3 *body) {
  double inverse = body3_is_dynamic(body) ? 1 / body->mass : 0;
  return without_axes((Vec3){inverse, inverse, inverse}, body->settings.frozen_position);
}

static inline Vec3 body3_velocity_at(const Body3 *body, Vec3 point) {
  return vec3_add(body->velocity, vec3_cross(body->angular_velocity, vec3_sub(point, body->center)));
}

// Whether its inertia is the same about every axis, so that it never tumbles.
static inline bool body3_is_isotropic(const Body3 *body) {
  return vec3_largest(body->moments) == vec3_smallest(body->moments);
}

// Puts its centre of mass there, at that rotation.
ALWAYS_INLINE void body3_place(Body3 *body, Vec3 center, Quat rotation) {
  center = vec3_clamp_finite(center, PHYSICS_MAX_POSITION);
  body->center = body->pose.position = center;
  body->pose.rotation = rotation;
  if (!vec3_is_zero(body->local_center))
    body->pose.position = vec3_sub(center, quat_rotate(rotation, body->local_center));
}

// Moves it from where it began the step. `rotation` is the whole of that, to which `turn` need only be near.
ALWAYS_INLINE void body3_advance(Body3 *body, Vec3 shift, Vec3 turn, Quat rotation) {
  body->moved.shift = shift = vec3_clamp_finite(shift, PHYSICS_MAX_POSITION);
  body->moved.turn = turn = vec3_clamp_finite(turn, PHYSICS_MAX_POSITION);
  bool turns = !vec3_is_zero(turn) && quat_dot(rotation, rotation) > 0.5;
  if (!turns && vec3_is_zero(shift)) return;
  rotation = turns ? quat_renormalized(quat_compose(rotation, body->pose.rotation)) : body->pose.rotation;
  body3_place(body, vec3_add(body->center, shift), rotation);
}

// Sets the velocities with which it ends the step, within the limits.
ALWAYS_INLINE void body3_set_velocities(Body3 *body, Vec3 velocity, Vec3 angular_velocity) {
  body->velocity = vec3_clamp_finite(velocity, PHYSICS_MAX_SPEED);
  body->angular_velocity = vec3_clamp_finite(angular_velocity, PHYSICS_MAX_SPEED);
}

int body3_index(const World3 *world, BodyId id);

// mass.c
// These two are in the world. The second is zero for the axes that impulses cannot turn it about.
Mat3 body3_inertia(const Body3 *body, Quat rotation);
Mat3 body3_inverse_inertia(const Body3 *body);
void body3_invalidate_mass(World3 *world, int index);
void body3_update_mass(World3 *world, int index);

// integration.c
// A body that nothing constrains needs no substeps: it follows its parabola, and tumbles.
void body3_integrate_free(Body3 *body, Vec3 gravity, double dt);

// forces.c
void forces3_begin_step(World3 *world, double dt);
// For a step that stops before it has moved anything.
void forces3_undo_moves(World3 *world);
void forces3_end_step(World3 *world);
