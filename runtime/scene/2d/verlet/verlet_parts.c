// Adding, finding and editing a Verlet component's particles, links and pins.
#include "2d/transform/transform.h"
#include "verlet_state.h"

VerletParts verlet_parts(const Scene *scene, const VerletComponent *verlet) {
  return physics_verlet_parts(world_of(scene), verlet->body);
}

ParticleAttributes *verlet_attributes(const VerletComponent *verlet, int particle) {
  return &verlet->traits.items[particle];
}

bool verlet_has_room(const Scene *scene, const VerletComponent *verlet) {
  VerletParts parts = verlet_parts(scene, verlet);
  return MAX(parts.particle_count, parts.link_count) < PHYSICS_MAX_PARTICLES && !arena_exhausted(scene->arena);
}

float verlet_particle_mass(const VerletComponent *verlet) {
  int divisor = verlet_hooks(verlet)->mass_is_total ? verlet->built_count : 1;
  return (float)MAX(verlet->mass / divisor, PHYSICS_MIN_MASS);
}

NewParticle verlet_new_particle(const VerletComponent *verlet, Vec2 position) {
  position = pose_within_limits((Pose){position, 0}).position;
  return (NewParticle){{position, .radius = (float)verlet->radius, .mass = verlet_particle_mass(verlet)},
                       {verlet->color, INFINITY}};
}

int verlet_add_particle(Scene *scene, VerletComponent *verlet, NewParticle added) {
  physics_verlet_add_particle(world_of(scene), verlet->body, added.particle);
  array_push(scene->arena, verlet->traits, added.traits);
  if (isfinite(added.traits.lifetime)) verlet->has_lifetimes = true;
  return verlet->traits.count - 1;
}

void verlet_replace_particle(Scene *scene, VerletComponent *verlet, int particle, NewParticle replacement) {
  verlet_parts(scene, verlet).particles[particle] = replacement.particle;
  *verlet_attributes(verlet, particle) = replacement.traits;
  if (isfinite(replacement.traits.lifetime)) verlet->has_lifetimes = true;
}

void verlet_place(Scene *scene, VerletComponent *verlet, Vec2 point) {
  Vec2 position = affine_point(transform_to_world(scene, verlet->base.object), point);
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
  const Particle *particles = verlet_parts(scene, verlet).particles;
  Vec2 offset = vec2_sub(particles[b].position, particles[a].position);
  ParticleLink link = {.a = a, .b = b, .kind = kind, .length = (float)vec2_length(offset)};
  link.offset_x = (float)offset.x;
  link.offset_y = (float)offset.y;
  verlet_configure_link(verlet, &link);
  return link;
}

void verlet_add_link(Scene *scene, VerletComponent *verlet, ParticleLink link) {
  physics_verlet_add_link(world_of(scene), verlet->body, link);
}

void verlet_join(Scene *scene, VerletComponent *verlet, int a, int b, ParticleLinkKind kind) {
  verlet_add_link(scene, verlet, verlet_new_link(scene, verlet, a, b, kind));
}

int verlet_unlink(Scene *scene, VerletComponent *verlet, int a, int b) {
  VerletParts parts = verlet_parts(scene, verlet);
  for (int i = parts.link_count - 1; i >= 0; i--) {
    ParticleLink link = parts.links[i];
    bool joins_them = (link.a == a && link.b == b) || (link.a == b && link.b == a);
    if (joins_them) verlet_remove_link(scene, verlet, i);
  }
  return parts.link_count - verlet_parts(scene, verlet).link_count;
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

void verlet_unpin(VerletComponent *verlet, int particle) { verlet_remove_pin(verlet, &verlet->pins, particle); }

void verlet_pin(Scene *scene, VerletComponent *verlet, int particle, ObjectId object, Vec2 anchor) {
  verlet_unpin(verlet, particle);
  array_push(scene->arena, verlet->pins, {particle, object, anchor});
}

void verlet_drag(Scene *scene, VerletComponent *verlet, int particle, Vec2 target) {
  verlet_remove_pin(verlet, &verlet->drags, particle);
  array_push(scene->arena, verlet->drags, {particle, NO_OBJECT, target});
}

Vec2 verlet_position_on(const Scene *scene, const VerletComponent *verlet, int particle, ObjectId object) {
  Affine to_local = affine_inverse(transform_to_world(scene, object_at(scene, object)));
  return affine_point(to_local, verlet_parts(scene, verlet).particles[particle].position);
}

int verlet_nearest(const Scene *scene, const VerletComponent *verlet, Vec2 point, double reach) {
  VerletParts parts = verlet_parts(scene, verlet);
  int nearest = -1;
  for (int i = parts.particle_count - 1; i >= 0; i--) {
    double distance = vec2_distance(parts.particles[i].position, point);
    if (distance > reach) continue;
    reach = distance;
    nearest = i;
  }
  return nearest;
}

double verlet_pushed_mass(const Scene *scene, const VerletComponent *verlet) {
  VerletParts parts = verlet_parts(scene, verlet);
  if (parts.link_count == 0) return 1;
  double mass = 0;
  for (int i = 0; i < parts.particle_count; i++) mass += parts.particles[i].mass;
  return mass;
}

double verlet_particle_area(const VerletComponent *verlet, const Particle *particle) {
  if (verlet->base.type == &fluid_type) return 4 * verlet->radius * verlet->radius;
  double disc = PI * particle->radius * particle->radius;
  return verlet->ring > 0 ? disc / 2 + verlet->area / verlet->ring : disc;
}

void verlets_explode(Scene *scene, Vec2 center, double radius, double impulse, const SceneFilter *filter) {
  const Object *excluded = id_is_none(filter->exclude) ? NULL : object_at(scene, filter->exclude);
  list_each (verlet, verlet_family_state(scene)->components, peer) {
    if (!verlet->base.running || filter->ignored_layers & scene_layer_bit(scene, verlet->layer)) continue;
    if (excluded && object_is_within(verlet->base.object, excluded)) continue;
    VerletParts parts = verlet_parts(scene, verlet);
    double speed = CLAMP(impulse / verlet_pushed_mass(scene, verlet), -PHYSICS_MAX_SPEED, PHYSICS_MAX_SPEED);
    for (Particle *particle = parts.particles; particle < parts.particles + parts.particle_count; particle++) {
      Vec2 away = vec2_sub(particle->position, center);
      double distance = vec2_length(away);
      if (distance >= radius) continue;
      particle->velocity =
          vec2_add(particle->velocity, vec2_scale(vec2_normalized(away), speed * (1 - distance / radius)));
    }
  }
}

static void move_component(Scene *scene, VerletComponent *verlet, Object *to) {
  Component *component = &verlet->base;
  list_remove(component->object->components, component, sibling);
  list_append(to->components, component, sibling);
  component->object = to;
  verlet->placed = transform_world_pose(scene, to).position;
}

void verlets_hand_over(Scene *scene, const Object *from, Successor *successor, void *context) {
  list_each (verlet, verlet_family_state(scene)->components, peer) {
    array_each (pin, verlet->pins) {
      if (!id_equal(pin->object, from->id)) continue;
      Object *to = successor(context, affine_point(transform_to_world(scene, from), pin->anchor));
      if (verlet->base.object == from) move_component(scene, verlet, to);
      *pin = (VerletPin){pin->particle, to->id, transform_between(scene, from, to, pin->anchor)};
      if (verlet_hooks(verlet)->pin_moved) verlet_hooks(verlet)->pin_moved(verlet, from->id, pin);
    }
  }
}
