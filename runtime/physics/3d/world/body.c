// Creating, editing and destroying bodies.
#include "3d/world/world.h"

BodySettings3 physics3_body_defaults(void) {
  return (BodySettings3){.gravity_scale = 1, .can_sleep = true, .continuous = true};
}

bool physics3_body_valid(const World3 *world, BodyId id) {
  return id.generation && id.index >= 0 && id.index < world->bodies.count &&
         world->bodies.items[id.index].generation == id.generation;
}

int body3_index(const World3 *world, BodyId id) {
  if (!physics3_body_valid(world, id)) fatal("internal error: a stale body id was used");
  return id.index;
}

static Body3 *body_of(const World3 *world, BodyId id) { return &world->bodies.items[body3_index(world, id)]; }

BodyId physics3_body_create(World3 *world, const BodySettings3 *settings, Pose3 pose) {
  int index = pool_acquire(world->arena, world->bodies);
  world->bodies.items[index] = (Body3){.pose = pose,
                                       .center = pose.position,
                                       .generation = world3_next_generation(world),
                                       .awake_index = NONE,
                                       .first_collider = NONE,
                                       .first_joint = NONE,
                                       .created_step = world->step,
                                       .settings = *settings,
                                       .force_history = NONE};
  body3_invalidate_mass(world, index);
  sleep3_wake(world, index);
  return body3_id(world, index);
}

void physics3_body_destroy(World3 *world, BodyId id) {
  Body3 *body = body_of(world, id);
  while (body->first_joint != NONE) joint3_destroy(world, body->first_joint / 2);
  while (body->first_collider != NONE)
    physics3_collider_destroy(
        world, (ColliderId){body->first_collider, world->colliders.items[body->first_collider].generation});
  if (body3_is_awake(body)) sleep3_put(world, &id.index, 1);
  if (body->force_history != NONE) pool_release(world->arena, world->force_histories, body->force_history);
  *body = (Body3){.awake_index = NONE};
  pool_release(world->arena, world->bodies, id.index);
}

static void change_type(World3 *world, int index, BodyType type) {
  Body3 *body = &world->bodies.items[index];
  Vec3 velocity = body->velocity, angular_velocity = body->angular_velocity;
  sleep3_wake_neighbours(world, index);
  EACH_BODY3_COLLIDER(world, index, collider) collider3_refilter(world, collider);
  if (body3_is_awake(body)) sleep3_put(world, &index, 1);
  body->settings.type = type;
  if (type != BODY_STATIC) body3_set_velocities(body, velocity, angular_velocity);
  EACH_BODY3_COLLIDER(world, index, collider) {
    broad_phase3_remove(world, collider);
    broad_phase3_insert(world, collider);
  }
  sleep3_wake(world, index);
  EACH_JOINT3_END(world, index, end) joint3_sync(world, end / 2);
}

void physics3_body_configure(World3 *world, BodyId id, const BodySettings3 *settings) {
  Body3 *body = body_of(world, id);
  if (settings->type != body->settings.type) change_type(world, id.index, settings->type);
  if (body3_is_dynamic(body)) {
    body->velocity = without_axes(body->velocity, settings->frozen_position & ~body->settings.frozen_position);
    body->angular_velocity =
        without_axes(body->angular_velocity, settings->frozen_rotation & ~body->settings.frozen_rotation);
  }
  body->settings = *settings;
  body3_invalidate_mass(world, id.index);
  sleep3_wake(world, id.index);
}

BodyMass3 physics3_body_mass(World3 *world, BodyId id) {
  const Body3 *body = body_of(world, id);
  body3_update_mass(world, id.index);
  return (BodyMass3){body->mass, body->moments, body->principal, body->local_center, body->center};
}

BodyType physics3_body_type(const World3 *world, BodyId id) { return world->bodies.items[id.index].settings.type; }

Pose3 physics3_body_pose(const World3 *world, BodyId id) { return body_of(world, id)->pose; }
Vec3 physics3_body_velocity(const World3 *world, BodyId id) { return body_of(world, id)->velocity; }
Vec3 physics3_body_angular_velocity(const World3 *world, BodyId id) { return body_of(world, id)->angular_velocity; }
bool physics3_body_sleeping(const World3 *world, BodyId id) {
  const Body3 *body = body_of(world, id);
  return body->settings.type != BODY_STATIC && (!body3_is_awake(body) || body->forced_asleep_step == world->step + 1);
}

void physics3_body_set_pose(World3 *world, BodyId id, Pose3 pose) {
  Body3 *body = body_of(world, id);
  body->pose = pose;
  body->center = pose3_point(pose, body->local_center);
  body->has_moved |= body->created_step != world->step;
  sleep3_wake(world, id.index);
  sleep3_wake_neighbours(world, id.index);
  EACH_BODY3_COLLIDER(world, id.index, index) {
    collider3_follow(&world->colliders.items[index], body);
    broad_phase3_move(world, index, world->colliders.items[index].bounds);
    collider3_disturb(world, index);
  }
}

static void set_velocities(World3 *world, int index, Vec3 velocity, Vec3 angular_velocity) {
  Body3 *body = &world->bodies.items[index];
  if (body->settings.type == BODY_STATIC ||
      (vec3_equal(velocity, body->velocity) && vec3_equal(angular_velocity, body->angular_velocity)))
    return;
  sleep3_wake(world, index);
  body3_set_velocities(body, velocity, angular_velocity);
}

// The mass comes first, because moving the centre of mass changes its velocity.
void physics3_body_set_velocity(World3 *world, BodyId id, Vec3 velocity) {
  if (!vec3_is_zero(body_of(world, id)->angular_velocity)) body3_update_mass(world, id.index);
  set_velocities(world, id.index, velocity, body_of(world, id)->angular_velocity);
}

void physics3_body_set_angular_velocity(World3 *world, BodyId id, Vec3 velocity) {
  if (!vec3_is_zero(velocity)) body3_update_mass(world, body3_index(world, id));
  set_velocities(world, id.index, body_of(world, id)->velocity, velocity);
}

// It leaves the step when that begins, unless something has woken it by then.
void physics3_body_set_sleeping(World3 *world, BodyId id, bool sleeping) {
  Body3 *body = body_of(world, id);
  if (!sleeping) sleep3_wake(world, id.index);
  if (!sleeping || !body3_is_awake(body) || !body->settings.can_sleep || !world->settings.sleep) return;
  body->velocity = body->angular_velocity = body->acceleration = body->torque = (Vec3){0};
  if (body->forced_asleep_step != world->step + 1) array_push(world->arena, world->forced_sleepers, id);
  body->forced_asleep_step = world->step + 1;
}

void physics3_body_drop_through(World3 *world, BodyId id) {
  sleep3_wake(world, body3_index(world, id));
  EACH_BODY3_COLLIDER(world, id.index, collider) EACH_PAIR_END(world, collider, end) {
    const Pair3 *pair = &world->pairs.items[end / 2];
    if (pair->contact == NONE || !world->colliders.items[pair->collider[!(end % 2)]].settings.one_way) continue;
    world->contacts.items[pair->contact].passes = true;
    contact3_sync(world, pair->contact);
  }
}

void physics3_body_ignore(World3 *world, BodyId a, BodyId b, bool ignored) {
  bodies3_count_ignored(world, a, b, ignored ? 1 : -1);
}
