// A script's force is worked out from where its body is, and then held for a whole step. That is the explicit Euler
// method, under which a spring or an orbit grows. Velocity Verlet differs from it by one term: once the next force is
// known, the velocity gets the half step's worth of the change that it missed,
//
//   v += (aₙ - aₙ₋₁) dt / 2.
//
// The term is added only while the force changes smoothly. A force that starts, stops or jumps gives exactly its
// impulse, and so does one that steers a velocity within a step or two, which the term would make ring.
#pragma once

#include "2d/world/integration.h"

// Accelerations from forces: x, y and angular.
typedef struct ForceHistory {
  float last[3], before_last[3];
  uint32_t step; // in which `last` acted
  int count;     // of steps in a row that had a force, up to two
} ForceHistory;

static inline void force_history_correct(Body *body, const ForceHistory *history, const float now[3], double dt) {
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

// For a body that `is_forced`, before anything else adds to its acceleration. `step` is the number of the coming one.
static inline void force_history_update(Body *body, ForceHistory *history, uint32_t step, double last_dt) {
  body->is_forced = false;
  if (history->step == step && history->count > 0) return;
  const float now[3] = {(float)body->acceleration.x, (float)body->acceleration.y, (float)body->angular_acceleration};
  if (history->step + 1 != step) history->count = 0;
  if (history->count == 2) force_history_correct(body, history, now, last_dt);
  for (int i = 0; i < 3; i++) {
    history->before_last[i] = history->last[i];
    history->last[i] = now[i];
  }
  history->step = step;
  history->count = MIN(history->count + 1, 2);
}
