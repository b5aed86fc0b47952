#include "2d/world/integration.h"
#include "2d/world/sleep.h"

BodySettings physics_body_defaults(void) {
  return (BodySettings){.type = BODY_DYNAMIC, .gravity_scale = 1, .can_sleep = true, .continuous = true};
}

bool physics_body_valid(const PhysicsWorld *world, BodyId id) {
  return id.generation % 2 && id.index >= 0 && id.index < world->bodies.count &&
         world->bodies.items[id.index].generation == id.generation;
}

int body_index(const PhysicsWorld *world, BodyId id) {
  if (!physics_body_valid(world, id)) fatal("internal error: a destroyed body was used");
  return id.index;
}

static Body *body_of(const PhysicsWorld *world, BodyId id) { return &world->bodies.items[body_index(world, id)]; }

// The body is removed from the step under its old type and added under the new one. A vacant slot counts as static.
static void change_type(PhysicsWorld *world, int index, BodyType type) {
  Body *body = &world->bodies.items[index], before = *body;
  sleep_wake_neighbours(world, index);
  if (body->awake_index != NONE) sleep_put(world, index);
  world->sleeping_count += (type == BODY_DYNAMIC) - (body->type == BODY_DYNAMIC);
  body->type = (uint8_t)type;
  body->mass_stale = body->constrained = false;
  world->body_records.items[index].has_moved |= type != BODY_STATIC;
  EACH_BODY_SHAPE(world, index, shape) shape_reconsider(world, shape);
  EACH_BODY_JOINT(world, index, end) joint_update_edges(world, end / 2);
  if (type == BODY_STATIC) return;
  body->velocity = before.velocity;
  body->angular_velocity = before.angular_velocity;
}

_Static_assert(sizeof(BodySettings) == offsetof(BodySettings, continuous) + 1,
               "padding would keep equal settings apart");

void physics_body_configure(PhysicsWorld *world, BodyId id, const BodySettings *settings) {
  Body *body = body_of(world, id);
  if (settings->type != body->type) change_type(world, id.index, settings->type);
  BodyRecord *record = &world->body_records.items[id.index];
  const BodySettings *old = record->settings;
  record->settings = intern_acquire(world->arena, &world->shared, settings, sizeof *settings);
  intern_release(world->arena, &world->shared, old);
  bool dynamic = settings->type == BODY_DYNAMIC;
  body->gravity_scale = dynamic ? (float)settings->gravity_scale : 0;
  body->linear_damping = dynamic ? (float)settings->linear_damping : 0;
  body->angular_damping = dynamic ? (float)settings->angular_damping : 0;
  body->can_sleep = settings->can_sleep;
  body->continuous = settings->continuous;
  if (dynamic && settings->freeze_rotation) body->angular_velocity = body->angular_acceleration = 0;
  body_invalidate_mass(world, id.index);
  sleep_wake(world, id.index);
}

BodyId physics_body_create(PhysicsWorld *world, const BodySettings *settings, Pose pose) {
  int index = pool_acquire(world->arena, world->bodies);
  array_resize(world->arena, world->body_records, world->bodies.count);
  Body *body = &world->bodies.items[index];
  *body = (Body){.position = pose.position,
                 .angle = pose.rotation,
                 .rotation = vec2_from_angle(pose.rotation),
                 .awake_index = NONE,
                 .generation = body->generation + 1,
                 .type = BODY_STATIC};
  world->body_records.items[index] = (BodyRecord){.first_collider = NONE, .first_joint = NONE};
  if (index < world->force_histories.count) world->force_histories.items[index].count = 0;
  BodyId id = {index, body->generation};
  physics_body_configure(world, id, settings);
  return id;
}

void physics_body_destroy(PhysicsWorld *world, BodyId id) {
  Body *body = body_of(world, id);
  BodyRecord *record = &world->body_records.items[id.index];
  while (record->first_joint != NONE) joint_destroy(world, record->first_joint / 2);
  while (record->first_collider != NONE) collider_destroy(world, record->first_collider);
  change_type(world, id.index, BODY_STATIC);
  intern_release(world->arena, &world->shared, record->settings);
  record->settings = NULL;
  body->generation++;
  pool_release(world->arena, world->bodies, id.index);
}

BodySettings physics_body_settings(const PhysicsWorld *world, BodyId id) {
  return *world->body_records.items[body_index(world, id)].settings;
}

Pose physics_body_pose(const PhysicsWorld *world, BodyId id) {
  const Body *body = body_of(world, id);
  return (Pose){body->position, body->angle};
}

Vec2 physics_body_position(const PhysicsWorld *world, BodyId id) { return body_of(world, id)->position; }
Vec2 physics_body_velocity(const PhysicsWorld *world, BodyId id) { return body_of(world, id)->velocity; }
double physics_body_angular_velocity(const PhysicsWorld *world, BodyId id) {
  return body_of(world, id)->angular_velocity;
}

void physics_body_set_pose(PhysicsWorld *world, BodyId id, Pose pose) {
  Body *body = body_of(world, id);
  if (vec2_equal(pose.position, body->position) && pose.rotation == body->angle) return;
  EACH_BODY_SHAPE(world, id.index, shape) sleep_wake_around(world, shape);
  body->position = pose.position;
  body->angle = pose.rotation;
  body->rotation = vec2_from_angle(pose.rotation);
  world->body_records.items[id.index].has_moved = true;
  joints_forget_phases(world, id.index);
  sleep_wake(world, id.index);
  sleep_wake_neighbours(world, id.index);
  EACH_BODY_SHAPE(world, id.index, shape) {
    world->shapes.items[shape].has_moved = true;
    broad_phase_update(world, shape);
    sleep_wake_around(world, shape);
  }
}

static void set_motion(PhysicsWorld *world, int index, Vec2 velocity, double angular_velocity) {
  Body *body = &world->bodies.items[index];
  if (body->type == BODY_STATIC || (vec2_equal(velocity, body->velocity) && angular_velocity == body->angular_velocity))
    return;
  body->velocity = vec2_clamp_finite(velocity, PHYSICS_MAX_SPEED);
  body->angular_velocity = clamp_finite(angular_velocity, PHYSICS_MAX_SPEED);
  sleep_wake(world, index);
  if (body->type == BODY_KINEMATIC) sleep_wake_neighbours(world, index);
}

void physics_body_set_velocity(PhysicsWorld *world, BodyId id, Vec2 velocity) {
  set_motion(world, id.index, velocity, body_of(world, id)->angular_velocity);
}

void physics_body_set_angular_velocity(PhysicsWorld *world, BodyId id, double velocity) {
  const Body *body = body_of(world, id);
  if (body->type == BODY_DYNAMIC && world->body_records.items[id.index].settings->freeze_rotation) return;
  set_motion(world, id.index, body->velocity, velocity);
}

static bool scales_by_mass(ForceMode mode) { return mode == FORCE_FORCE || mode == FORCE_IMPULSE; }

// Returns NULL unless the body is dynamic.
static Body *body_with_mass(PhysicsWorld *world, BodyId id) {
  Body *body = body_of(world, id);
  if (body->type != BODY_DYNAMIC) return NULL;
  if (body->mass_stale) body_update_mass(world, id.index);
  return body;
}

static inline void accelerate(PhysicsWorld *world, int index, Vec2 linear, double angular, ForceMode mode) {
  Body *body = &world->bodies.items[index];
  if (linear.x == 0 && linear.y == 0 && angular == 0) return;
  if (mode == FORCE_IMPULSE || mode == FORCE_VELOCITY_CHANGE) {
    set_motion(world, index, vec2_add(body->velocity, linear), body->angular_velocity + angular);
    return;
  }
  Vec2 sum = vec2_add(body->acceleration, linear);
  body->acceleration =
      (Vec2){CLAMP(sum.x, -MAX_ACCELERATION, MAX_ACCELERATION), CLAMP(sum.y, -MAX_ACCELERATION, MAX_ACCELERATION)};
  if (angular != 0) body->angular_acceleration = clamp_finite(body->angular_acceleration + angular, MAX_ACCELERATION);
  body->still_time = 0;
  body->is_forced = true;
  if (world->force_histories.count <= index) array_resize(world->arena, world->force_histories, world->bodies.count);
  if (body->awake_index == NONE) sleep_wake(world, index);
}

void physics_body_add_force(PhysicsWorld *world, BodyId id, Vec2 force, ForceMode mode) {
  const Body *body = body_with_mass(world, id);
  if (body) accelerate(world, id.index, scales_by_mass(mode) ? vec2_scale(force, body->inverse_mass) : force, 0, mode);
}

bool physics_body_try_force(PhysicsWorld *world, BodyId id, Vec2 force, ForceMode mode) {
  if (!physics_body_valid(world, id)) return false;
  const Body *body = &world->bodies.items[id.index];
  if (body->type != BODY_DYNAMIC || body->mass_stale) return false;
  // Callers tend to visit bodies in creation order, so prefetch the ones that follow.
  prefetch_line(&body[4].acceleration);
  prefetch_line(&body[4].generation);
  accelerate(world, id.index, scales_by_mass(mode) ? vec2_scale(force, body->inverse_mass) : force, 0, mode);
  return true;
}

void physics_body_add_force_at(PhysicsWorld *world, BodyId id, Vec2 force, Vec2 world_point, ForceMode mode) {
  const Body *body = body_with_mass(world, id);
  if (!body) return;
  if (!scales_by_mass(mode)) force = vec2_scale(force, 1 / body->inverse_mass);
  double torque = vec2_cross(vec2_sub(world_point, body_center(body)), force);
  accelerate(world, id.index, vec2_scale(force, body->inverse_mass), torque * body->inverse_inertia, mode);
}

void physics_body_add_torque(PhysicsWorld *world, BodyId id, double torque, ForceMode mode) {
  const Body *body = body_with_mass(world, id);
  if (body && body->inverse_inertia > 0)
    accelerate(world, id.index, (Vec2){0, 0},
               scales_by_mass(mode) ? torque / world->body_records.items[id.index].inertia : torque, mode);
}
