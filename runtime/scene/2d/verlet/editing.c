// What mirroring, cutting and effectors need of 2D Verlet components.
#include "2d/transform/transform.h"
#include "verlet2.h"

// What an emitter has let go is no part of the figure.
void verlet_mirror(Scene *scene, Component *component, const Reflection *reflection) {
  VerletComponent *verlet = (VerletComponent *)component;
  if (verlet_lets_go(verlet)) return;
  VerletParts parts = verlet_parts(scene, verlet);
  // If the particles followed their object to its new place, they are reflected about that place.
  bool followed = !transform_of(component->object)->attached_body && verlet->pins.count == 0;
  Reflection own = {.x = followed ? verlet->placed.x : reflection->x};
  for (Particle *particle = parts.particles; particle < parts.particles + parts.particle_count; particle++) {
    particle->position = reflected(&own, particle->position);
    particle->velocity.x = -particle->velocity.x;
  }
  for (int i = 0; i < parts.link_count; i++) parts.links[i].offset_x = -parts.links[i].offset_x;
  array_each (pin, verlet->pins)
    if (id_is_none(pin->object)) pin->anchor = vec3_in_plane(reflected(reflection, vec3_xy(pin->anchor)));
  // A ring must stay anticlockwise, so its particles trade places with their opposites.
  for (int low = 1, high = MIN(verlet->ring, parts.particle_count) - 1; low < high; low++, high--) {
    Particle swapped = parts.particles[low];
    parts.particles[low] = parts.particles[high];
    parts.particles[high] = swapped;
  }
  array_each (pin, verlet->pins)
    if (pin->particle > 0 && pin->particle < MIN(verlet->ring, parts.particle_count))
      pin->particle = MIN(verlet->ring, parts.particle_count) - pin->particle;
  verlet_forget_adjacency(scene, verlet);
}

// A point on the line counts as on its right, so a cut through a particle takes one of the links that meet there.
static bool line_separates(Vec2 from, Vec2 to, Vec2 a, Vec2 b) {
  Vec2 along = vec2_sub(to, from);
  return (vec2_cross(along, vec2_sub(a, from)) > 0) != (vec2_cross(along, vec2_sub(b, from)) > 0);
}

int verlet_cut(Scene *scene, VerletComponent *verlet, Vec2 from, Vec2 to) {
  VerletParts parts = verlet_parts(scene, verlet);
  for (int i = parts.link_count - 1; i >= 0; i--) {
    Vec2 a = parts.particles[parts.links[i].a].position, b = parts.particles[parts.links[i].b].position;
    bool crosses = line_separates(from, to, a, b) && line_separates(a, b, from, to);
    if (crosses) verlet_remove_link(scene, verlet, i);
  }
  return parts.link_count - verlet_parts(scene, verlet).link_count;
}

double verlet_particle_area(const VerletComponent *verlet, const Particle *particle) {
  if (verlet->base.type == &fluid_type) return 4 * verlet->radius * verlet->radius;
  double disc = PI * particle->radius * particle->radius;
  return verlet->ring > 0 ? disc / 2 + verlet->area / verlet->ring : disc;
}

static void move_component(Scene *scene, VerletComponent *verlet, Object *to) {
  Component *component = &verlet->base;
  list_remove(component->object->components, component, sibling);
  list_append(to->components, component, sibling);
  component->object = to;
  verlet->placed = vec3_in_plane(transform_world_pose(scene, to).position);
}

void verlets_hand_over(Scene *scene, const Object *from, Successor *successor, void *context) {
  list_each (verlet, verlet_family_state(scene, false)->components, peer) {
    array_each (pin, verlet->pins) {
      if (!id_equal(pin->object, from->id)) continue;
      Object *to = successor(context, affine_point(transform_to_world(scene, from), vec3_xy(pin->anchor)));
      if (verlet->base.object == from) move_component(scene, verlet, to);
      *pin =
          (VerletPin){pin->particle, to->id, vec3_in_plane(transform_between(scene, from, to, vec3_xy(pin->anchor)))};
      if (verlet_hooks(verlet)->pin_moved) verlet_hooks(verlet)->pin_moved(verlet, from->id, pin);
    }
  }
}
