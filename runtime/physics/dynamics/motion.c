#include "dynamics/motion.h"

// Metres per second below which a body counts as still. A free one is not jostled, so it keeps even a slow drift.
#define STILL_SPEED 0.01
#define STILL_FREE_SPEED 1e-4

void body_displace(Body *body, Vec2 shift, double turn) {
  if (turn != 0 && fabs(turn) <= PHYSICS_MAX_POSITION) {
    Vec2 before = vec2_turned(body->local_center, body->turn);
    body->rotation += turn;
    body->turn = vec2_from_angle(body->rotation);
    shift = vec2_add(shift, vec2_sub(before, vec2_turned(body->local_center, body->turn)));
  }
  Vec2 position = vec2_add(body->position, vec2_tamed(shift, PHYSICS_MAX_POSITION));
  body->position = (Vec2){CLAMP(position.x, -PHYSICS_MAX_POSITION, PHYSICS_MAX_POSITION),
                          CLAMP(position.y, -PHYSICS_MAX_POSITION, PHYSICS_MAX_POSITION)};
}

void body_end_step(Body *body, Vec2 velocity, double spin, double dt) {
  body->velocity = vec2_tamed(velocity, PHYSICS_MAX_SPEED);
  body->spin = tamed(spin, PHYSICS_MAX_SPEED);
  body->acceleration = (Vec2){0, 0};
  body->spin_acceleration = 0;
  body->struck = false;
  double limit = body->type != BODY_DYNAMIC ? 0 : body->constrained ? STILL_SPEED : STILL_FREE_SPEED;
  double rim_speed = body->spin * body->reach;
  bool still = body->can_sleep && vec2_dot(body->velocity, body->velocity) + rim_speed * rim_speed <= limit * limit;
  body->still_time = still ? body->still_time + (float)dt : 0;
}

void body_fly(Body *body, Vec2 gravity, double dt) {
  Decay linear = decay_over(dt, body->linear_damping), angular = decay_over(dt, body->angular_damping);
  Vec2 velocity = vec2_add(vec2_scale(body->velocity, linear.kept),
                           vec2_scale(body_total_acceleration(body, gravity), linear.gain));
  double spin = body->spin * angular.kept + body->spin_acceleration * angular.gain;
  Vec2 shift = vec2_scale(vec2_add(body->velocity, velocity), dt / 2);
  double turn = (body->spin + spin) * dt / 2;
  body_displace(body, shift, turn);
  body_note_travel(body, shift, turn);
  body->constrained = false;
  body->strain = 0;
  body_end_step(body, velocity, spin, dt);
}
