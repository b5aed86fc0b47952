#include "2d/world/loads.h"

#include "2d/world/integration.h"
#include "2d/world/world.h"

void loads_apply(PhysicsWorld *world) {
  int kept = 0;
  array_each (load, world->loads) {
    if (!physics_body_valid(world, load->body)) continue;
    Body *body = &world->bodies.items[load->body.index];
    if (body->type != BODY_DYNAMIC) continue;
    if (body->is_forced)
      force_history_update(body, &world->force_histories.items[load->body.index], world->step, world->last_dt);
    if (body->inverse_inertia == 0) load->angular_acceleration = 0;
    body->acceleration = vec2_clamp_finite(vec2_add(body->acceleration, load->acceleration), MAX_ACCELERATION);
    body->angular_acceleration =
        clamp_finite(body->angular_acceleration + load->angular_acceleration, MAX_ACCELERATION);
    world->loads.items[kept++] = *load;
  }
  world->loads.count = kept;
}

void loads_clear(PhysicsWorld *world) {
  array_each (load, world->loads) {
    if (!physics_body_valid(world, load->body)) continue;
    // The step has done this, unless the body slept through it.
    Body *body = &world->bodies.items[load->body.index];
    body->acceleration = (Vec2){0, 0};
    body->angular_acceleration = 0;
  }
  world->loads.count = 0;
}
