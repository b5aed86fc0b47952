#include "2d/world/integration.h"

// Resolving an overlap or a joint's error moves a body without giving it velocity. A body that is moved faster than
// this, in metres per second, does not count as still.
#define SETTLED_SPEED 0.05

// Radians up to which the series below are as exact as a double.
#define SMALL_ANGLE 0.5

static inline Vec2 vec2_from_small_angle(double angle) {
  double z = angle * angle, zz = z * z;
  double sine = (-1.0 / 6 + z * (1.0 / 120)) +
                zz * ((-1.0 / 5040 + z * (1.0 / 362880)) + zz * (-1.0 / 39916800 + z * (1.0 / 6227020800)));
  double cosine = (1.0 / 24 - z * (1.0 / 720)) +
                  zz * ((1.0 / 40320 - z * (1.0 / 3628800)) + zz * (1.0 / 479001600 - z * (1.0 / 87178291200)));
  return (Vec2){1 + (zz * cosine - z / 2), angle + angle * z * sine};
}

Vec2 rotation_advanced(Vec2 rotation, double angle) {
  if (angle == 0) return rotation;
  return vec2_rotated_by(rotation, fabs(angle) <= SMALL_ANGLE ? vec2_from_small_angle(angle) : vec2_from_angle(angle));
}

// Turning the cosine and sine further is several times quicker than working them out, and strays 1e-16 a step.
ALWAYS_INLINE void displace(Body *body, Vec2 position_delta, double angle_delta) {
  if (angle_delta != 0 && fabs(angle_delta) <= PHYSICS_MAX_POSITION) {
    Vec2 before = body->rotation;
    double angle = body->angle + angle_delta;
    body->rotation = fabs(angle_delta) <= SMALL_ANGLE
                         ? vec2_rotated_by(before, vec2_from_small_angle(angle - body->angle))
                         : vec2_from_angle(angle);
    body->angle = angle;
    if (!vec2_bits_are_zero(body->local_center))
      position_delta = vec2_add(position_delta, vec2_sub(vec2_rotated_by(body->local_center, before),
                                                         vec2_rotated_by(body->local_center, body->rotation)));
  }
  Vec2 position = vec2_add(body->position, vec2_clamp_finite(position_delta, PHYSICS_MAX_POSITION));
  body->position = (Vec2){CLAMP(position.x, -PHYSICS_MAX_POSITION, PHYSICS_MAX_POSITION),
                          CLAMP(position.y, -PHYSICS_MAX_POSITION, PHYSICS_MAX_POSITION)};
}

void body_displace(Body *body, Vec2 position_delta, double angle_delta) { displace(body, position_delta, angle_delta); }

Body body_on_path(const Body *body, double time, double dt) {
  Body copy = *body;
  copy.velocity = (Vec2){body->position_delta[0] / dt, body->position_delta[1] / dt};
  copy.angular_velocity = body->angle_delta / dt;
  copy.acceleration = (Vec2){0, 0};
  copy.angular_acceleration = 0;
  copy.constrained = true;
  body_displace(&copy, vec2_scale(copy.velocity, time - dt), copy.angular_velocity * (time - dt));
  return copy;
}

// Metres. Larger bodies move faster for the same look, by the square root of their size.
#define LARGE_EXTENT 4.0

static inline double still_speed(const Body *body) {
  if (body->type != BODY_DYNAMIC) return 0;
  if (!body->constrained) return STILL_FREE_SPEED;
  double speed = body->settling ? body->settling * STILL_LIMB_SPEED : STILL_SPEED;
  return body->max_extent > LARGE_EXTENT ? speed * sqrt(body->max_extent / LARGE_EXTENT) : speed;
}

ALWAYS_INLINE void set_result(Body *body, Vec2 velocity, double angular_velocity, double dt) {
  body->velocity = vec2_clamp_finite(velocity, PHYSICS_MAX_SPEED);
  body->angular_velocity = clamp_finite(angular_velocity, PHYSICS_MAX_SPEED);
  double limit = still_speed(body);
  double rim_speed = body->angular_velocity * body->max_extent;
  double travel =
      fabsf(body->position_delta[0]) + fabsf(body->position_delta[1]) + fabsf(body->angle_delta) * body->max_extent;
  // Soft constraints move a body without giving it speed, most of all a squeezed limb.
  bool still = body->can_sleep && travel <= MAX(SETTLED_SPEED, (2 + body->settling) * limit) * dt &&
               vec2_dot(body->velocity, body->velocity) + rim_speed * rim_speed <= limit * limit;
  body->still_time = still ? body->still_time + (float)dt : 0;
}

void body_set_result(Body *body, Vec2 velocity, double angular_velocity, double dt) {
  set_result(body, velocity, angular_velocity, dt);
}

ALWAYS_INLINE void end_step(Body *body, Vec2 velocity, double angular_velocity, double dt) {
  body->last_step =
      (StepRecord){{(float)body->velocity.x, (float)body->velocity.y, (float)body->angular_velocity},
                   {(float)body->acceleration.x, (float)body->acceleration.y, (float)body->angular_acceleration},
                   body->still_time};
  body->acceleration = (Vec2){0, 0};
  body->angular_acceleration = 0;
  body->had_impact = body->solved_directly = false;
  for (int i = 0; i < 2; i++) body->direct_delay[i] -= body->direct_delay[i] > 0;
  set_result(body, velocity, angular_velocity, dt);
  body->settling = 0;
}

void body_end_step(Body *body, Vec2 velocity, double angular_velocity, double dt) {
  end_step(body, velocity, angular_velocity, dt);
}

void body_integrate_free(Body *body, Vec2 gravity, double dt) {
  Decay linear = decay_over(dt, body->linear_damping), angular = decay_over(dt, body->angular_damping);
  Vec2 velocity = vec2_add(vec2_scale(body->velocity, linear.kept),
                           vec2_scale(body_total_acceleration(body, gravity), linear.gain));
  double angular_velocity = body->angular_velocity * angular.kept + body->angular_acceleration * angular.gain;
  Vec2 position_delta = vec2_scale(vec2_add(body->velocity, velocity), dt / 2);
  double angle_delta = (body->angular_velocity + angular_velocity) * dt / 2;
  displace(body, position_delta, angle_delta);
  body_record_motion(body, position_delta, angle_delta);
  body->constrained = false;
  body->constraint_error = 0;
  body->alarm = 0;
  end_step(body, velocity, angular_velocity, dt);
}
