// Moving one body through a step.
#pragma once

#include "2d/world/body.h"
#include "core/motion.h"

static inline Vec2 vec2_clamp_finite(Vec2 v, double limit) {
  return (Vec2){clamp_finite(v.x, limit), clamp_finite(v.y, limit)};
}

static inline Vec2 body_total_acceleration(const Body *body, Vec2 gravity) {
  return vec2_add(body->acceleration, vec2_scale(gravity, body->gravity_scale));
}

// What acted on it through its last step.
static inline Vec2 body_last_acceleration(const Body *body, Vec2 gravity) {
  const float *forced = body->last_step.acceleration;
  return vec2_add((Vec2){forced[0], forced[1]}, vec2_scale(gravity, body->gravity_scale));
}

// Both are a cosine and a sine.
Vec2 rotation_advanced(Vec2 rotation, double angle);

// A copy of the body, `time` into a step of `dt` seconds that it has taken, if it went straight and steadily.
Body body_on_path(const Body *body, double time, double dt);

// Moves the centre of mass and turns the body about it.
void body_displace(Body *body, Vec2 position_delta, double angle_delta);

// Records how the step began, uses up the forces, and sets the result.
void body_end_step(Body *body, Vec2 velocity, double angular_velocity, double dt);

// Gives it the velocities with which it ends the step, and judges whether it is still.
void body_set_result(Body *body, Vec2 velocity, double angular_velocity, double dt);

// A body that nothing constrains needs no substeps: it follows its parabola.
void body_integrate_free(Body *body, Vec2 gravity, double dt);
