// What the scene does for its Verlet components before each step.
#include "verlet_state.h"

#define DRAG_SPEED 20.0 // metres per second at most, so that a jump of the mouse does not fling what it holds

static void expire_particles(Scene *scene, VerletComponent *verlet, double dt) {
  for (int i = verlet->traits.count - 1; i >= 0; i--) {
    ParticleAttributes *traits = verlet_attributes(verlet, i);
    if (traits->lifetime < dt / 2) {
      verlet_remove_particle(scene, verlet, i);
    } else {
      traits->lifetime -= dt;
    }
  }
}

bool verlet_pin_holds(const Scene *scene, VerletPin pin) {
  return id_is_none(pin.object) ||
         (object_alive(scene, pin.object) && object_at(scene, pin.object)->active_in_hierarchy);
}

static void add_pin(Scene *scene, const VerletComponent *verlet, VerletPin pin, int *count) {
  if (verlet_pin_holds(scene, pin)) verlet_space(verlet)->write_pin(scene, verlet->body, (*count)++, pin);
}

static void add_drag(Scene *scene, const VerletComponent *verlet, VerletPin drag, double dt, int *count) {
  array_each (pin, verlet->pins) {
    if (pin->particle == drag.particle) return;
  }
  VerletContents parts = verlet_contents(scene, verlet);
  Vec3 position = particle_at(&parts, drag.particle).position;
  double distance = vec3_distance(position, drag.anchor);
  if (distance > DRAG_SPEED * dt) drag.anchor = vec3_lerp(position, drag.anchor, DRAG_SPEED * dt / distance);
  add_pin(scene, verlet, drag, count);
}

// The pins in physics are rebuilt before every step, so they follow their objects without any edit having to update
// them.
static void rebuild_pins(Scene *scene, VerletComponent *verlet, double dt) {
  int kept = 0, count = 0;
  array_each (pin, verlet->pins) {
    if (id_is_none(pin->object) || object_alive(scene, pin->object)) verlet->pins.items[kept++] = *pin;
  }
  verlet->pins.count = kept;
  array_each (pin, verlet->pins) add_pin(scene, verlet, *pin, &count);
  array_each (drag, verlet->drags) add_drag(scene, verlet, *drag, dt, &count);
  for (int i = verlet_contents(scene, verlet).pin_count - 1; i >= count; i--) {
    verlet_space(verlet)->remove_pin(scene, verlet->body, i);
  }
}

void verlets_before_step(Scene *scene, bool is_3d, double dt) {
  list_each (verlet, verlet_family_state(scene, is_3d)->components, peer) {
    if (verlet->base.running) {
      if (verlet_hooks(verlet)->before_step) verlet_hooks(verlet)->before_step(scene, verlet, dt);
      if (verlet->has_lifetimes) expire_particles(scene, verlet, dt);
      rebuild_pins(scene, verlet, dt);
    }
    verlet->drags.count = 0;
    verlet_forget_adjacency(scene, verlet);
  }
}
