// Keeps a Verlet component's body in the physics world, and in agreement with its properties.
#include "verlet_state.h"

VerletComponent *verlet_at(const Scene *scene, ComponentId id) {
  if (!component_is(scene, id, &verlet_body_type) && !component_is(scene, id, &verlet_body3_type))
    fatal("internal error: a component was taken for a Verlet body");
  return (VerletComponent *)component_at(scene, id);
}

const char *verlet_check(const Scene *scene, const Component *component) {
  const VerletComponent *verlet = (const VerletComponent *)component;
  return layers_have_room(scene, verlet->layer, verlet->ignore) ? NULL : TOO_MANY_LAYERS;
}

static VerletSettings settings_of(Scene *scene, const VerletComponent *verlet) {
  VerletSettings settings = {
      .friction = verlet->friction,
      .damping = verlet->damping,
      .gravity_scale = verlet->gravity_scale,
      .acceleration = vec3_xy(verlet->acceleration),
      .layer = layer_number(scene, verlet->layer),
      .self_collision = verlet->self_collision,
      .solid_links = verlet->solid_links,
      .disabled = !verlet->base.running,
      .ring = verlet->ring,
      .area = verlet->area,
  };
  for (int i = 0; i < verlet->ignore.count; i++) {
    settings.ignored_layers |= UINT64_C(1) << layer_number(scene, verlet->ignore.items[i]);
  }
  if (verlet_hooks(verlet)->configure) verlet_hooks(verlet)->configure(verlet, &settings);
  return settings;
}

void verlet_configure(Scene *scene, void *owner) {
  const VerletComponent *verlet = owner;
  VerletSettings settings = settings_of(scene, verlet);
  verlet_space(verlet)->configure(scene, verlet, &settings);
}

static void follow_object(Scene *scene, VerletComponent *verlet) {
  const Object *object = verlet->base.object;
  Vec3 place = verlet_space(verlet)->origin(scene, object), position_delta = vec3_sub(place, verlet->placed);
  verlet->placed = place;
  if (verlet_space(verlet)->has_body(object) || verlet->pins.count > 0 || verlet_lets_go(verlet)) return;
  VerletContents parts = verlet_contents(scene, verlet);
  for (int i = 0; i < parts.particle_count; i++) {
    Particle3 particle = particle_at(&parts, i);
    particle.position = verlet_within_world(vec3_add(particle.position, position_delta));
    particle_set(&parts, i, particle);
  }
}

void verlet_sync(Scene *scene, Component *component) {
  VerletComponent *verlet = (VerletComponent *)component;
  if (id_is_none(verlet->body)) return; // it is being added, and verlet_finish comes next
  if (!component->destroyed) follow_object(scene, verlet);
  verlet_configure(scene, verlet);
}

void verlet_release(Scene *scene, Component *component) {
  VerletComponent *verlet = (VerletComponent *)component;
  if (id_is_none(verlet->body)) return;
  verlet_space(verlet)->destroy(scene, verlet->body);
  list_remove(verlet_family_state(scene, verlet_is_3d(verlet))->components, verlet, peer);
  array_free(scene->arena, verlet->traits);
  array_free(scene->arena, verlet->pins);
  array_free(scene->arena, verlet->drags);
  verlet_forget_adjacency(scene, verlet);
}

static void add_described_pins(Scene *scene, VerletComponent *verlet) {
  const Object *object = verlet->base.object;
  for (int i = 0; i < points_count(verlet, verlet->described_pins); i++) {
    Vec3 point = points_at(verlet, verlet->described_pins, i);
    int particle = verlet_nearest(scene, verlet, verlet_space(verlet)->to_world(scene, object, point), INFINITY);
    if (particle >= 0) verlet_pin(scene, verlet, particle, object->id, point);
  }
}

void verlet_rebuild(Scene *scene, void *owner) {
  VerletComponent *verlet = owner;
  verlet_release(scene, owner);
  verlet->body = verlet_space(verlet)->create(scene);
  list_append(verlet_family_state(scene, verlet_is_3d(verlet))->components, verlet, peer);
  verlet->placed = verlet_space(verlet)->origin(scene, verlet->base.object);
  verlet->built_count = 1;
  if (verlet_hooks(verlet)->build) {
    verlet_hooks(verlet)->build(scene, verlet);
    verlet->built_count = MAX(verlet->traits.count, 1);
    verlet_apply_mass(scene, verlet);
    add_described_pins(scene, verlet);
  }
  verlet_configure(scene, verlet);
}

void verlet_finish(Scene *scene, Component *component) {
  verlet_rebuild(scene, component);
  VerletContents parts = verlet_contents(scene, (VerletComponent *)component);
  for (int i = 0; i < parts.particle_count; i++)
    verlet_space((VerletComponent *)component)->extend_framing(scene, particle_at(&parts, i).position);
}

void verlet_apply_radius(Scene *scene, void *owner) {
  const VerletComponent *verlet = owner;
  VerletContents parts = verlet_contents(scene, verlet);
  for (int i = 0; i < parts.particle_count; i++) {
    Particle3 particle = particle_at(&parts, i);
    particle.radius = (float)verlet->radius;
    particle_set(&parts, i, particle);
  }
}

void verlet_apply_mass(Scene *scene, void *owner) {
  VerletContents parts = verlet_contents(scene, owner);
  for (int i = 0; i < parts.particle_count; i++) {
    Particle3 particle = particle_at(&parts, i);
    particle.mass = verlet_particle_mass(owner);
    particle_set(&parts, i, particle);
  }
}

void verlet_apply_color(Scene *scene, void *owner) {
  (void)scene;
  VerletComponent *verlet = owner;
  array_each (traits, verlet->traits) traits->color = verlet->color;
}

void verlet_apply_links(Scene *scene, void *owner) {
  VerletContents parts = verlet_contents(scene, owner);
  for (int i = 0; i < parts.link_count; i++) verlet_configure_link(owner, &parts.links[i]);
}

Value verlet_get_particle_count(Scene *scene, void *owner) {
  return (Value){.number = verlet_contents(scene, owner).particle_count};
}

Value verlet_get_link_count(Scene *scene, void *owner) {
  return (Value){.number = verlet_contents(scene, owner).link_count};
}

Value verlet_get_center(Scene *scene, void *owner) {
  VerletContents parts = verlet_contents(scene, owner);
  Vec3 moment = {0};
  double mass = 0;
  for (int i = 0; i < parts.particle_count; i++) {
    moment = vec3_add(moment, vec3_scale(particle_at(&parts, i).position, particle_at(&parts, i).mass));
    mass += particle_at(&parts, i).mass;
  }
  return mass > 0 ? (Value){.vector3 = vec3_scale(moment, 1 / mass)} : NIL_VALUE;
}
