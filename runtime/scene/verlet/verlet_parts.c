// Adding, finding and editing a Verlet component's particles, links and pins.
#include "verlet_state.h"

VerletContents verlet_contents(const Scene *scene, const VerletComponent *verlet) {
  return verlet_space(verlet)->contents(scene, verlet->body);
}

ParticleAttributes *verlet_attributes(const VerletComponent *verlet, int particle) {
  return &verlet->traits.items[particle];
}

bool verlet_has_room(const Scene *scene, const VerletComponent *verlet) {
  VerletContents parts = verlet_contents(scene, verlet);
  return MAX(parts.particle_count, parts.link_count) < PHYSICS_MAX_PARTICLES && !arena_exhausted(scene->arena);
}

float verlet_particle_mass(const VerletComponent *verlet) {
  int divisor = verlet_hooks(verlet)->mass_is_total ? verlet->built_count : 1;
  return (float)MAX(verlet->mass / divisor, PHYSICS_MIN_MASS);
}

NewParticle verlet_new_particle(const VerletComponent *verlet, Vec3 position) {
  position = verlet_within_world(position);
  return (NewParticle){{position, .radius = (float)verlet->radius, .mass = verlet_particle_mass(verlet)},
                       {verlet->color, INFINITY}};
}

int verlet_add_particle(Scene *scene, VerletComponent *verlet, NewParticle added) {
  verlet_space(verlet)->add_particle(scene, verlet->body, added.particle);
  array_push(scene->arena, verlet->traits, added.traits);
  if (isfinite(added.traits.lifetime)) verlet->has_lifetimes = true;
  return verlet->traits.count - 1;
}

void verlet_replace_particle(Scene *scene, VerletComponent *verlet, int particle, NewParticle replacement) {
  VerletContents parts = verlet_contents(scene, verlet);
  particle_set(&parts, particle, replacement.particle);
  *verlet_attributes(verlet, particle) = replacement.traits;
  if (isfinite(replacement.traits.lifetime)) verlet->has_lifetimes = true;
}

void verlet_place(Scene *scene, VerletComponent *verlet, Vec3 point) {
  Vec3 position = verlet_space(verlet)->to_world(scene, verlet->base.object, point);
  verlet_add_particle(scene, verlet, verlet_new_particle(verlet, position));
}

// An emitter has no properties for links.
void verlet_configure_link(const VerletComponent *verlet, ParticleLink *link) {
  bool is_emitter = verlet_hooks(verlet)->lets_go;
  link->stiffness = is_emitter || isnan(verlet->stiffness) ? INFINITY : (float)verlet->stiffness;
  link->break_force = is_emitter || isnan(verlet->break_force) ? INFINITY : (float)verlet->break_force;
  link->damping = (float)verlet->link_damping;
}

ParticleLink verlet_new_link(const Scene *scene, const VerletComponent *verlet, int a, int b, ParticleLinkKind kind) {
  VerletContents parts = verlet_contents(scene, verlet);
  Vec3 offset = vec3_sub(particle_at(&parts, b).position, particle_at(&parts, a).position);
  ParticleLink link = {.a = a, .b = b, .kind = kind, .length = (float)vec3_length(offset)};
  link.offset_x = (float)offset.x;
  link.offset_y = (float)offset.y;
  link.offset_z = (float)offset.z;
  verlet_configure_link(verlet, &link);
  return link;
}

void verlet_add_link(Scene *scene, VerletComponent *verlet, ParticleLink link) {
  verlet_space(verlet)->add_link(scene, verlet->body, link);
}

void verlet_join(Scene *scene, VerletComponent *verlet, int a, int b, ParticleLinkKind kind) {
  verlet_add_link(scene, verlet, verlet_new_link(scene, verlet, a, b, kind));
}

int verlet_unlink(Scene *scene, VerletComponent *verlet, int a, int b) {
  VerletContents parts = verlet_contents(scene, verlet);
  for (int i = parts.link_count - 1; i >= 0; i--) {
    ParticleLink link = parts.links[i];
    bool joins_them = (link.a == a && link.b == b) || (link.a == b && link.b == a);
    if (joins_them) verlet_remove_link(scene, verlet, i);
  }
  return parts.link_count - verlet_contents(scene, verlet).link_count;
}

void verlet_unpin(VerletComponent *verlet, int particle) { verlet_remove_pin(verlet, &verlet->pins, particle); }

void verlet_pin(Scene *scene, VerletComponent *verlet, int particle, ObjectId object, Vec3 anchor) {
  verlet_unpin(verlet, particle);
  array_push(scene->arena, verlet->pins, {particle, object, anchor});
}

void verlet_drag(Scene *scene, VerletComponent *verlet, int particle, Vec3 target) {
  verlet_remove_pin(verlet, &verlet->drags, particle);
  array_push(scene->arena, verlet->drags, {particle, NO_OBJECT, target});
}

Vec3 verlet_position_on(const Scene *scene, const VerletComponent *verlet, int particle, ObjectId object) {
  VerletContents parts = verlet_contents(scene, verlet);
  return verlet_space(verlet)->to_local(scene, object_at(scene, object), particle_at(&parts, particle).position);
}

int verlet_nearest(const Scene *scene, const VerletComponent *verlet, Vec3 point, double reach) {
  VerletContents parts = verlet_contents(scene, verlet);
  int nearest = -1;
  for (int i = parts.particle_count - 1; i >= 0; i--) {
    double distance = vec3_distance(particle_at(&parts, i).position, point);
    if (distance > reach) continue;
    reach = distance;
    nearest = i;
  }
  return nearest;
}

double verlet_pushed_mass(const Scene *scene, const VerletComponent *verlet) {
  VerletContents parts = verlet_contents(scene, verlet);
  if (parts.link_count == 0) return 1;
  double mass = 0;
  for (int i = 0; i < parts.particle_count; i++) mass += particle_at(&parts, i).mass;
  return mass;
}

void verlets_explode(Scene *scene, bool is_3d, Vec3 center, double radius, double impulse, const SceneFilter *filter) {
  const Object *excluded = id_is_none(filter->exclude) ? NULL : object_at(scene, filter->exclude);
  list_each (verlet, verlet_family_state(scene, is_3d)->components, peer) {
    if (!verlet->base.running || filter->ignored_layers & scene_layer_bit(scene, verlet->layer)) continue;
    if (excluded && object_is_within(verlet->base.object, excluded)) continue;
    VerletContents parts = verlet_contents(scene, verlet);
    double speed = CLAMP(impulse / verlet_pushed_mass(scene, verlet), -PHYSICS_MAX_SPEED, PHYSICS_MAX_SPEED);
    for (int i = 0; i < parts.particle_count; i++) {
      Particle3 particle = particle_at(&parts, i);
      Vec3 away = vec3_sub(particle.position, center);
      double distance = vec3_length(away);
      if (distance >= radius) continue;
      particle.velocity = vec3_along(particle.velocity, vec3_normalized(away), speed * (1 - distance / radius));
      particle_set(&parts, i, particle);
    }
  }
}
