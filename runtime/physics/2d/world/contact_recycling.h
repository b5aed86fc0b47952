// Shapes that have barely moved are not collided again: the solver keeps their contacts' separations up to date, and
// the rest of a manifold changes too little to matter. The idea is Erin Catto's "contact recycling", from Box2D; here
// it is decided for each body, so a recycled pair costs no look at its contact.
#pragma once

#include "2d/world/shape.h"

// Metres per second, half of that at which a body can sleep. Old levers would feed the rocking of one that turns
// faster.
#define MAX_RECYCLED_RIM_SPEED 0.005

// Whether the body's pairs must be collided in this step. Call it once in each.
static inline bool body_needs_collision(Body *body, ExpectedMotion motion, double dt) {
  Vec2 velocity = motion.velocity;
  double angular_velocity = motion.angular_velocity;
  float travel = (float)((fabs(velocity.x) + fabs(velocity.y) + fabs(angular_velocity) * body->core_extent) * dt);
  float drift = fabsf(body->drift[0]) + fabsf(body->drift[1]) + fabsf(body->drift[2]) * body->core_extent;
  bool rocks = fabs(angular_velocity) * body->max_extent > MAX_RECYCLED_RIM_SPEED;
  if (!body->dirty && !rocks && drift + travel <= body->recycle_distance) return false;
  // A quick body's manifolds were found for where it was heading, so they serve for one step only.
  body->dirty = travel > body->recycle_distance;
  body->drift[0] = body->drift[1] = body->drift[2] = 0;
  return true;
}
