// Forces, impulses and moves that are asked for between steps.
#include "3d/world/world.h"

static bool lasts(ForceMode mode) { return mode == FORCE_FORCE || mode == FORCE_ACCELERATION; }
static bool depends_on_mass(ForceMode mode) { return mode == FORCE_FORCE || mode == FORCE_IMPULSE; }

// Returns NULL if the push does nothing.
static Body3 *pushed_body(World3 *world, BodyId id, Vec3 push, ForceMode mode) {
  Body3 *body = &world->bodies.items[body3_index(world, id)];
  if (!body3_is_dynamic(body) || vec3_is_zero(push)) return NULL;
  body3_update_mass(world, id.index);
  sleep3_wake(world, id.index);
  if (lasts(mode) && !body->is_forced) array_push(world->arena, world->forced_bodies, id.index);
  body->is_forced |= lasts(mode);
  return body;
}

void physics3_body_add_force(World3 *world, BodyId id, Vec3 force, ForceMode mode) {
  Body3 *body = pushed_body(world, id, force, mode);
  if (!body) return;
  Vec3 change =
      without_axes(depends_on_mass(mode) ? vec3_scale(force, 1 / body->mass) : force, body->settings.frozen_position);
  if (lasts(mode)) {
    body->acceleration = vec3_clamp_finite(vec3_add(body->acceleration, change), MAX_ACCELERATION);
  } else {
    body3_set_velocities(body, vec3_add(body->velocity, change), body->angular_velocity);
  }
}

void physics3_body_add_torque(World3 *world, BodyId id, Vec3 torque, ForceMode mode) {
  Body3 *body = pushed_body(world, id, torque, mode);
  if (!body) return;
  if (!depends_on_mass(mode))
    torque =
        mat3_vector(body3_inertia(body, body->pose.rotation), without_axes(torque, body->settings.frozen_rotation));
  if (lasts(mode)) {
    torque = vec3_add(body->torque, torque);
    body->torque = vec3_scale(torque, MIN(1, MAX_ACCELERATION * vec3_smallest(body->moments) / vec3_largest(torque)));
  } else {
    body3_set_velocities(body, body->velocity,
                         vec3_add(body->angular_velocity, mat3_vector(body3_inverse_inertia(body), torque)));
  }
}

void physics3_body_add_force_at(World3 *world, BodyId id, Vec3 force, Vec3 world_point, ForceMode mode) {
  const Body3 *body = pushed_body(world, id, force, mode);
  if (!body) return;
  Vec3 torque =
      vec3_scale(vec3_cross(vec3_sub(world_point, body->center), force), depends_on_mass(mode) ? 1 : body->mass);
  physics3_body_add_force(world, id, force, mode);
  physics3_body_add_torque(world, id, torque, lasts(mode) ? FORCE_FORCE : FORCE_IMPULSE);
}

void physics3_body_move_to(World3 *world, BodyId id, Pose3 pose) {
  Body3 *body = &world->bodies.items[body3_index(world, id)];
  if (body->settings.type == BODY_STATIC) {
    physics3_body_set_pose(world, id, pose);
    return;
  }
  if (!body->move) body->move = (array_add(world->arena, world->moves), world->moves.count);
  world->moves.items[body->move - 1] = (Move3){.body = id, .target = pose};
}

bool physics3_body_has_goal(const World3 *world, BodyId id) { return world->bodies.items[body3_index(world, id)].move; }

Pose3 physics3_body_expected_pose(World3 *world, BodyId id, double dt) {
  const Body3 *body = &world->bodies.items[body3_index(world, id)];
  if (body->move) return world->moves.items[body->move - 1].target;
  if (!body3_moves(body)) return body->pose;
  body3_update_mass(world, id.index);
  Quat rotation =
      quat_normalized(quat_compose(quat_from_vector(vec3_scale(body->angular_velocity, dt)), body->pose.rotation));
  return (Pose3){vec3_sub(vec3_along(body->center, body->velocity, dt), quat_rotate(rotation, body->local_center)),
                 rotation};
}

// The term that makes a smooth force's steps those of velocity Verlet. `gained` is what the last step added to the
// velocity, per second.
static Vec3 verlet_term(const ForceHistory3 *history, int part, Vec3 now, Vec3 gained, double dt) {
  Vec3 change = vec3_sub(now, history->last[part]);
  Vec3 bend = vec3_sub(change, vec3_sub(history->last[part], history->before_last[part]));
  bool is_smooth = force_is_smooth(vec3_dot(bend, bend), vec3_dot(change, change), vec3_dot(gained, gained));
  return vec3_scale(change, is_smooth ? dt / 2 : 0);
}

static void update_history(World3 *world, Body3 *body) {
  if (body->force_history == NONE) {
    body->force_history = pool_acquire(world->arena, world->force_histories);
    world->force_histories.items[body->force_history] = (ForceHistory3){0};
  }
  ForceHistory3 *history = &world->force_histories.items[body->force_history];
  if (history->step == world->step && history->count > 0) return;
  const Vec3 now[2] = {body->acceleration, vec3_is_zero(body->torque)
                                               ? body->torque
                                               : mat3_vector(body3_inverse_inertia(body), body->torque)};
  if (history->step + 1 != world->step) history->count = 0;
  if (history->count == 2) {
    double dt = world->last_dt;
    double last_part = dt * body->last_share;
    Vec3 linear = vec3_scale(vec3_sub(body->velocity, body->start_velocity), 1 / last_part);
    Vec3 angular = vec3_scale(vec3_sub(body->angular_velocity, body->start_angular_velocity), 1 / last_part);
    body3_set_velocities(body, vec3_add(body->velocity, verlet_term(history, 0, now[0], linear, dt)),
                         vec3_add(body->angular_velocity, verlet_term(history, 1, now[1], angular, dt)));
  }
  *history =
      (ForceHistory3){{now[0], now[1]}, {history->last[0], history->last[1]}, world->step, MIN(history->count + 1, 2)};
}

// NULL if the move has lapsed.
static Body3 *body_of_move(World3 *world, const Move3 *move) {
  if (!physics3_body_valid(world, move->body)) return NULL;
  Body3 *body = &world->bodies.items[move->body.index];
  return body->settings.type == BODY_STATIC ? NULL : body;
}

static void begin_move(World3 *world, Move3 *move, double dt) {
  Body3 *body = body_of_move(world, move);
  if (!body) return;
  sleep3_wake(world, move->body.index);
  move->velocity = body->velocity;
  move->angular_velocity = body->angular_velocity;
  if (body->is_subcycled) dt *= 1 - world->progress.taken;
  Vec3 shift = vec3_sub(pose3_point(move->target, body->local_center), body->center);
  Vec3 turn = quat_to_vector(quat_compose(move->target.rotation, quat_inverse(body->pose.rotation)));
  body3_set_velocities(body, vec3_scale(shift, 1 / dt), vec3_scale(turn, 1 / dt));
  body->acceleration = vec3_scale(world->settings.gravity, -body->settings.gravity_scale);
  body->torque = (Vec3){0};
  body->constrained = false;
}

void forces3_begin_step(World3 *world, double dt) {
  array_each (index, world->forced_bodies)
    if (world->bodies.items[*index].is_forced) update_history(world, &world->bodies.items[*index]);
  array_each (move, world->moves) begin_move(world, move, dt);
}

void forces3_undo_moves(World3 *world) {
  array_each (move, world->moves) {
    Body3 *body = body_of_move(world, move);
    if (!body) continue;
    body3_set_velocities(body, move->velocity, move->angular_velocity);
    body->acceleration = (Vec3){0};
  }
}

// A body that nothing blocked is put exactly at its target.
void forces3_end_step(World3 *world) {
  forces3_undo_moves(world);
  array_each (move, world->moves) {
    if (physics3_body_valid(world, move->body)) world->bodies.items[move->body.index].move = 0;
    Body3 *body = body_of_move(world, move);
    if (!body || body->constrained) continue;
    body->pose = move->target;
    body->center = pose3_point(body->pose, body->local_center);
  }
  array_each (index, world->forced_bodies) {
    Body3 *body = &world->bodies.items[*index];
    body->acceleration = body->torque = (Vec3){0};
    body->is_forced = false;
  }
  world->moves.count = world->forced_bodies.count = 0;
}
