// What the scene does for its Verlet components before each step.
#include "2d/rigidbody/rigidbody_state.h"
#include "2d/transform/transform.h"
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

// Returns false if its object cannot hold it now.
static bool resolve_pin(const Scene *scene, VerletPin pin, ParticlePin *held) {
  *held = (ParticlePin){.particle = pin.particle, .anchor = pin.anchor};
  if (id_is_none(pin.object)) return true;
  if (!object_alive(scene, pin.object)) return false;
  const Object *object = object_at(scene, pin.object);
  if (!object->active_in_hierarchy) return false;
  if (transform_of(object)->attached_body) held->body = transform_of(object)->attached_body->body;
  Vec2 anchor = affine_point(
      affine_from_pose(transform_of(object)->relative->offset, transform_of(object)->relative->scale), pin.anchor);
  held->anchor = pose_within_limits((Pose){anchor, 0}).position;
  return true;
}

// Writes the pin at position `*count` among those in physics. If the same particle was pinned there, it keeps its
// force.
static void add_pin(Scene *scene, const VerletComponent *verlet, VerletPin pin, int *count) {
  ParticlePin held;
  if (!resolve_pin(scene, pin, &held)) return;
  VerletParts parts = verlet_parts(scene, verlet);
  int slot = (*count)++;
  if (slot == parts.pin_count) {
    physics_verlet_add_pin(world_of(scene), verlet->body, held);
    return;
  }
  if (parts.pins[slot].particle == held.particle) held.force = parts.pins[slot].force;
  parts.pins[slot] = held;
}

static void add_drag(Scene *scene, const VerletComponent *verlet, VerletPin drag, double dt, int *count) {
  array_each (pin, verlet->pins) {
    if (pin->particle == drag.particle) return;
  }
  Vec2 position = verlet_parts(scene, verlet).particles[drag.particle].position;
  double distance = vec2_distance(position, drag.anchor);
  if (distance > DRAG_SPEED * dt) drag.anchor = vec2_lerp(position, drag.anchor, DRAG_SPEED * dt / distance);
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
  for (int i = verlet_parts(scene, verlet).pin_count - 1; i >= count; i--) {
    physics_verlet_remove_pin(world_of(scene), verlet->body, i);
  }
}

void verlets_before_step(Scene *scene, double dt) {
  list_each (verlet, verlet_family_state(scene)->components, peer) {
    if (verlet->base.running) {
      if (verlet_hooks(verlet)->before_step) verlet_hooks(verlet)->before_step(scene, verlet, dt);
      if (verlet->has_lifetimes) expire_particles(scene, verlet, dt);
      rebuild_pins(scene, verlet, dt);
    }
    verlet->drags.count = 0;
    verlet_forget_adjacency(scene, verlet);
  }
}

void verlets_list_changed_pins(const Scene *scene, ChangedPins *changed) {
  list_each (verlet, verlet_family_state(scene)->components, peer) {
    if (!verlet->base.running) continue;
    VerletParts parts = verlet_parts(scene, verlet);
    ARRAY(ParticlePin) pins = {0};
    bool differs = false;
    array_each (pin, verlet->pins) {
      ParticlePin held;
      if (!resolve_pin(scene, *pin, &held)) continue;
      const ParticlePin *old = pins.count < parts.pin_count ? &parts.pins[pins.count] : NULL;
      if (old && old->particle == held.particle) held.force = old->force;
      differs |= !old || old->particle != held.particle || !id_equal(old->body, held.body) ||
                 old->anchor.x != held.anchor.x || old->anchor.y != held.anchor.y;
      array_push(HEAP, pins, held);
    }
    if (differs || pins.count != parts.pin_count) {
      array_push(HEAP, *changed, (PredictedPins){verlet->body, pins.items, pins.count});
    } else {
      array_free(HEAP, pins);
    }
  }
}
