#include "2d/world/integration.h"
#include "2d/world/sleep.h"

void physics_body_move_to(PhysicsWorld *world, BodyId id, Pose pose) {
  if (world->bodies.items[body_index(world, id)].type == BODY_STATIC) {
    physics_body_set_pose(world, id, pose);
    return;
  }
  BodyRecord *record = &world->body_records.items[id.index];
  if (!record->move) record->move = (array_add(world->arena, world->moves), world->moves.count);
  world->moves.items[record->move - 1] = (Move){.body = id, .target = pose};
}

// NULL if the move has lapsed.
static Body *body_of_move(PhysicsWorld *world, const Move *move) {
  if (!physics_body_valid(world, move->body)) return NULL;
  world->body_records.items[move->body.index].move = 0;
  Body *body = &world->bodies.items[move->body.index];
  return body->type == BODY_STATIC ? NULL : body;
}

void moves_begin(PhysicsWorld *world, double dt) {
  array_each (move, world->moves) {
    Body *body = body_of_move(world, move);
    if (!body) continue;
    move->velocity = body->velocity;
    move->angular_velocity = body->angular_velocity;
    Vec2 goal = vec2_add(move->target.position, vec2_rotated(body->local_center, move->target.rotation));
    body->velocity = vec2_clamp_finite(vec2_scale(vec2_sub(goal, body_center(body)), 1 / dt), PHYSICS_MAX_SPEED);
    body->angular_velocity = clamp_finite((move->target.rotation - body->angle) / dt, PHYSICS_MAX_SPEED);
    body->acceleration = vec2_scale(world->settings.gravity, -body->gravity_scale);
    body->angular_acceleration = 0;
    body->constrained = body->is_forced = false;
    sleep_wake(world, move->body.index);
    if (body_moves(body)) sleep_wake_neighbours(world, move->body.index);
  }
}

void moves_undo(PhysicsWorld *world) {
  array_each (move, world->moves) {
    Body *body = body_of_move(world, move);
    if (!body) continue;
    world->body_records.items[move->body.index].move = (int)(move - world->moves.items) + 1;
    body->velocity = move->velocity;
    body->angular_velocity = move->angular_velocity;
  }
}

// A body that nothing blocked is put exactly at its target.
void moves_end(PhysicsWorld *world) {
  array_each (move, world->moves) {
    Body *body = body_of_move(world, move);
    if (!body) continue;
    if (!body->constrained) {
      body->position = move->target.position;
      body->angle = move->target.rotation;
      body->rotation = vec2_from_angle(body->angle);
    }
    body->velocity = move->velocity;
    body->angular_velocity = move->angular_velocity;
  }
  world->moves.count = 0;
}
