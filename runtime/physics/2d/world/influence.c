// An influence borrows the body's damping, which the step integrates exactly, so no drag can overshoot.
#include "2d/world/integration.h"
#include "2d/world/world.h"

// Per second. Stronger drag is scaled down to this with all that it works against, which keeps the speed it settles at.
#define MAX_DRAG 1e6

static double drag_scale(double drag) { return drag > MAX_DRAG ? MAX_DRAG / drag : 1; }

void physics_body_influence(PhysicsWorld *world, BodyId id, const Influence *influence) {
  Body *body = &world->bodies.items[body_index(world, id)];
  if (body->is_forced) force_history_update(body, &world->force_histories.items[id.index], world->step, world->last_dt);
  double fraction = drag_scale(influence->drag);
  body->acceleration =
      vec2_clamp_finite(vec2_add(body->acceleration, vec2_scale(influence->acceleration, fraction)), MAX_ACCELERATION);
  body->linear_damping += (float)(influence->drag * fraction);
  if (world->body_records.items[id.index].settings->freeze_rotation) return;
  fraction = drag_scale(influence->angular_drag);
  body->angular_acceleration =
      clamp_finite(body->angular_acceleration + influence->angular_acceleration * fraction, MAX_ACCELERATION);
  body->angular_damping += (float)(influence->angular_drag * fraction);
}

void physics_body_end_influence(PhysicsWorld *world, BodyId id) {
  Body *body = &world->bodies.items[body_index(world, id)];
  const BodySettings *settings = world->body_records.items[id.index].settings;
  body->linear_damping = (float)settings->linear_damping;
  body->angular_damping = (float)settings->angular_damping;
  // The step has done this, unless the body slept through it.
  body->acceleration = (Vec2){0, 0};
  body->angular_acceleration = 0;
}

void physics_particle_influence(PhysicsWorld *world, VerletId id, int particle, const Influence *influence) {
  Particle *own = &physics_verlet_parts(world, id).particles[particle];
  double fraction = drag_scale(influence->drag);
  Vec2 sum = vec2_add((Vec2){own->influence_x, own->influence_y}, vec2_scale(influence->acceleration, fraction));
  own->influence_x = (float)clamp_finite(sum.x, MAX_ACCELERATION);
  own->influence_y = (float)clamp_finite(sum.y, MAX_ACCELERATION);
  own->influence_drag += (float)(influence->drag * fraction);
  world->verlet.items[id.index].is_influenced = true;
}
