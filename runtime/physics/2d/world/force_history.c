#include "2d/world/force_history.h"

#include "2d/world/integration.h"
#include "2d/world/world.h"

static inline void correct_velocity(Body *body, const ForceHistory *history, const float now[3], double dt) {
  const float *last = history->last, *before_last = history->before_last, *start = body->last_step.velocity;
  Vec2 change = {now[0] - last[0], now[1] - last[1]};
  Vec2 bend = vec2_sub(change, (Vec2){last[0] - before_last[0], last[1] - before_last[1]});
  Vec2 acceleration = vec2_scale(vec2_sub(body->velocity, (Vec2){start[0], start[1]}), 1 / dt);
  if (force_is_smooth(vec2_dot(bend, bend), vec2_dot(change, change), vec2_dot(acceleration, acceleration)))
    body->velocity = vec2_clamp_finite(vec2_add(body->velocity, vec2_scale(change, dt / 2)), PHYSICS_MAX_SPEED);
  if (now[2] == last[2] || body->inverse_inertia == 0) return;
  double angular_change = now[2] - last[2], angular_bend = angular_change - (last[2] - before_last[2]);
  double angular_acceleration = (body->angular_velocity - start[2]) / dt;
  if (force_is_smooth(angular_bend * angular_bend, angular_change * angular_change,
                      angular_acceleration * angular_acceleration))
    body->angular_velocity = clamp_finite(body->angular_velocity + angular_change * dt / 2, PHYSICS_MAX_SPEED);
}

void force_history_update(PhysicsWorld *world, int index) {
  Body *body = &world->bodies.items[index];
  ForceHistory *history = &world->force_histories.items[index];
  body->is_forced = false;
  if (history->step == world->step && history->count > 0) return;
  const float now[3] = {(float)body->acceleration.x, (float)body->acceleration.y, (float)body->angular_acceleration};
  if (history->step + 1 != world->step) history->count = 0;
  if (history->count == 2) correct_velocity(body, history, now, world->last_dt);
  for (int i = 0; i < 3; i++) {
    history->before_last[i] = history->last[i];
    history->last[i] = now[i];
  }
  history->step = world->step;
  history->count = MIN(history->count + 1, 2);
}
