// Wakes 3D bodies and puts them to sleep, together with their contacts and joints.
#include "core/sleep.h"
#include "3d/world/world.h"
#include "core/settling.h"

// Metres. A body that reaches further than this may move proportionally faster, and still count as still.
#define LARGE_REACH 4.0

static bool enlist(World3 *world, int index) {
  Body3 *body = &world->bodies.items[index];
  if (body->settings.type == BODY_STATIC || body3_is_awake(body)) return false;
  body->awake_index = awake_list_add(world->arena, &world->graph, index);
  EACH_BODY3_COLLIDER(world, index, collider) world->colliders.items[collider].is_awake = true;
  body->still_time = 0;
  body->last_share = 1;
  body->woke_in_part = world->progress.serial;
  body->start_rotation = body->pose.rotation;
  body->start_velocity = body->start_angular_velocity = (Vec3){0};
  return true;
}

static void enlist_if_dynamic(World3 *world, int index) {
  if (index != NONE && body3_is_dynamic(&world->bodies.items[index])) enlist(world, index);
}

// A kinematic body wakes nothing until it moves.
static void wake_constraints(World3 *world, int body) {
  bool spreads = body3_is_dynamic(&world->bodies.items[body]);
  EACH_BODY3_COLLIDER(world, body, collider) EACH_PAIR_END(world, collider, end) {
    const Pair3 *pair = &world->pairs.items[end / 2];
    pair3_activate(world, end / 2);
    if (!spreads || pair->contact == NONE || !contact3_pushes(world, &world->contacts.items[pair->contact])) continue;
    enlist_if_dynamic(world, world->colliders.items[pair->collider[!(end % 2)]].body);
    contact3_sync(world, pair->contact);
  }
  EACH_JOINT3_END(world, body, end) {
    if (!spreads || world->joints.items[end / 2].is_broken) continue;
    enlist_if_dynamic(world, world->joints.items[end / 2].body[!(end % 2)]);
    joint3_sync(world, end / 2);
  }
}

// The end of the awake list serves as the queue of a breadth-first search.
void sleep3_wake(World3 *world, int body) {
  if (body == NONE) return;
  world->bodies.items[body].still_time = 0;
  world->bodies.items[body].forced_asleep_step = 0;
  int next = world->graph.awake_bodies.count;
  if (!enlist(world, body)) return;
  for (; next < world->graph.awake_bodies.count; next++) wake_constraints(world, world->graph.awake_bodies.items[next]);
}

void sleep3_wake_neighbours(World3 *world, int body) {
  EACH_BODY3_COLLIDER(world, body, collider) EACH_PAIR_END(world, collider, end) {
    const Pair3 *pair = &world->pairs.items[end / 2];
    if (pair->contact != NONE) sleep3_wake(world, world->colliders.items[pair->collider[!(end % 2)]].body);
  }
  EACH_JOINT3_END(world, body, end) sleep3_wake(world, world->joints.items[end / 2].body[!(end % 2)]);
}

void sleep3_put(World3 *world, const int *bodies, int count) {
  for (int i = 0; i < count; i++) {
    Body3 *body = &world->bodies.items[bodies[i]];
    world->bodies.items[awake_list_remove(&world->graph, body->awake_index)].awake_index = body->awake_index;
    body->awake_index = NONE;
    body->velocity = body->angular_velocity = (Vec3){0};
    body->expected = body->moved = (Displacement){0};
  }
  for (int i = 0; i < count; i++) {
    EACH_BODY3_COLLIDER(world, bodies[i], index) {
      if (world->colliders.items[index].has_trajectory)
        broad_phase3_move(world, index, world->colliders.items[index].bounds);
      world->colliders.items[index].is_awake = false;
      world->colliders.items[index].expected = world->colliders.items[index].moved = (ColliderMotion){0};
      EACH_PAIR_END(world, index, end) {
        Pair3 *pair = &world->pairs.items[end / 2];
        pair->gap = -INFINITY;
        if (pair->contact != NONE) contact3_sync(world, pair->contact);
      }
    }
    EACH_JOINT3_END(world, bodies[i], end) joint3_sync(world, end / 2);
  }
}

// Correcting an overlap moves a body without giving it speed, so its displacement counts too.
static bool is_still(const Body3 *body, bool is_anchored, double dt) {
  double speed = vec3_length(body->velocity) + vec3_length(body->angular_velocity) * body->reach;
  double travel = vec3_length(body->moved.shift) + vec3_length(body->moved.turn) * body->reach;
  if (!body3_is_dynamic(body)) return !body3_moves(body) && travel == 0;
  double limit = is_anchored ? (body->settling ? body->settling * STILL_LIMB_SPEED : STILL_SPEED) *
                                   MAX(1, body->reach / LARGE_REACH)
                             : STILL_FREE_SPEED;
  return speed < limit && travel < limit * dt && (body->reach > 0 || vec3_length(body->angular_velocity) < limit);
}

bool sleep3_consider(World3 *world, const int *bodies, int count, bool is_anchored, double dt) {
  bool is_ready = world->settings.sleep;
  for (int i = 0; i < count && world->settings.sleep; i++) {
    Body3 *body = &world->bodies.items[bodies[i]];
    bool rests = body->settings.can_sleep && !body->is_stirred && is_still(body, is_anchored, dt);
    body->still_time = rests ? body->still_time + (float)dt : 0;
    body->settling = 0;
    is_ready &= sleep_timer_expired(body->still_time);
  }
  return is_ready;
}

static bool is_limb(const World3 *world, int body) {
  EACH_JOINT3_END(world, body, end) {
    const Joint3 *joint = &world->joints.items[end / 2];
    bool has_limits = isfinite(joint->settings.upper - joint->settings.lower);
    if (!joint->is_broken && (joint->kind == JOINT3_BALL ? has_limits || joint->settings.cone < PI
                                                         : joint->kind == JOINT3_HINGE && has_limits))
      return true;
  }
  return false;
}

void sleep3_damp_limbs(World3 *world, const int *bodies, int count, double dt) {
  RestTally rest = {0};
  for (const int *index = bodies; index < bodies + count; index++)
    rest_tally_add(&rest, world->bodies.items[*index].still_time);
  unsigned stage = settling_stage(rest, count);
  for (const int *index = bodies; stage > 0 && index < bodies + count; index++) {
    Body3 *body = &world->bodies.items[*index];
    if (!vec3_is_zero(body->acceleration) || !vec3_is_zero(body->torque) || !is_limb(world, *index)) continue;
    body->settling = (uint8_t)stage;
    body->velocity = vec3_scale(body->velocity, settling_kept(stage, dt));
    body->angular_velocity = vec3_scale(body->angular_velocity, settling_kept(stage, dt));
  }
}
