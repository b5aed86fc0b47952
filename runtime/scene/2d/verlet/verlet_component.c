// Keeps a Verlet component's body in the physics world, and in agreement with its properties.
#include "2d/camera/camera.h"
#include "2d/transform/transform.h"
#include "verlet_state.h"

VerletComponent *verlet_at(const Scene *scene, ComponentId id) {
  if (!component_is(scene, id, &verlet_body_type)) fatal("internal error: a component was taken for a Verlet body");
  return (VerletComponent *)component_at(scene, id);
}

const char *verlet_check(const Scene *scene, const Component *component) {
  const VerletComponent *verlet = (const VerletComponent *)component;
  return layers_have_room(scene, verlet->layer, verlet->ignore) ? NULL : "a scene can have at most 64 layers";
}

static VerletSettings settings_of(Scene *scene, const VerletComponent *verlet) {
  VerletSettings settings = {
      .friction = verlet->friction,
      .damping = verlet->damping,
      .gravity_scale = verlet->gravity_scale,
      .acceleration = verlet->acceleration,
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
  physics_verlet_configure(world_of(scene), verlet->body, &settings);
}

static void follow_object(Scene *scene, VerletComponent *verlet) {
  const Object *object = verlet->base.object;
  Vec2 place = transform_world_pose(scene, object).position, position_delta = vec2_sub(place, verlet->placed);
  verlet->placed = place;
  if (transform_of(object)->attached_body || verlet->pins.count > 0 || verlet_lets_go(verlet)) return;
  VerletParts parts = verlet_parts(scene, verlet);
  for (int i = 0; i < parts.particle_count; i++) {
    Vec2 *position = &parts.particles[i].position;
    *position = pose_within_limits((Pose){vec2_add(*position, position_delta), 0}).position;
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
  physics_verlet_destroy(world_of(scene), verlet->body);
  list_remove(verlet_family_state(scene)->components, verlet, peer);
  array_free(scene->arena, verlet->traits);
  array_free(scene->arena, verlet->pins);
  array_free(scene->arena, verlet->drags);
  verlet_forget_adjacency(scene, verlet);
}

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
    if (id_is_none(pin->object)) pin->anchor = reflected(reflection, pin->anchor);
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

static void add_described_pins(Scene *scene, VerletComponent *verlet) {
  const Object *object = verlet->base.object;
  Affine to_world = transform_to_world(scene, object);
  for (int i = 0; i < verlet->described_pins.count; i++) {
    Vec2 point = verlet->described_pins.items[i];
    int particle = verlet_nearest(scene, verlet, affine_point(to_world, point), INFINITY);
    if (particle >= 0) verlet_pin(scene, verlet, particle, object->id, point);
  }
}

void verlet_rebuild(Scene *scene, void *owner) {
  VerletComponent *verlet = owner;
  verlet_release(scene, owner);
  VerletSettings settings = physics_verlet_defaults();
  verlet->body = physics_verlet_create(world_of(scene), &settings);
  list_append(verlet_family_state(scene)->components, verlet, peer);
  verlet->placed = transform_world_pose(scene, verlet->base.object).position;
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
  VerletParts parts = verlet_parts(scene, (VerletComponent *)component);
  for (int i = 0; i < parts.particle_count; i++) {
    camera_extend_framing(scene, (Bounds){parts.particles[i].position, parts.particles[i].position});
  }
}

void verlet_apply_radius(Scene *scene, void *owner) {
  const VerletComponent *verlet = owner;
  VerletParts parts = verlet_parts(scene, verlet);
  for (int i = 0; i < parts.particle_count; i++) parts.particles[i].radius = (float)verlet->radius;
}

void verlet_apply_mass(Scene *scene, void *owner) {
  VerletParts parts = verlet_parts(scene, owner);
  for (int i = 0; i < parts.particle_count; i++) parts.particles[i].mass = verlet_particle_mass(owner);
}

void verlet_apply_color(Scene *scene, void *owner) {
  (void)scene;
  VerletComponent *verlet = owner;
  array_each (traits, verlet->traits) traits->color = verlet->color;
}

void verlet_apply_links(Scene *scene, void *owner) {
  VerletParts parts = verlet_parts(scene, owner);
  for (int i = 0; i < parts.link_count; i++) verlet_configure_link(owner, &parts.links[i]);
}

Value verlet_get_particle_count(Scene *scene, void *owner) {
  return (Value){.number = verlet_parts(scene, owner).particle_count};
}

Value verlet_get_link_count(Scene *scene, void *owner) {
  return (Value){.number = verlet_parts(scene, owner).link_count};
}

Value verlet_get_center(Scene *scene, void *owner) {
  VerletParts parts = verlet_parts(scene, owner);
  Vec2 moment = {0, 0};
  double mass = 0;
  for (int i = 0; i < parts.particle_count; i++) {
    moment = vec2_add(moment, vec2_scale(parts.particles[i].position, parts.particles[i].mass));
    mass += parts.particles[i].mass;
  }
  return mass > 0 ? (Value){.vector = vec2_scale(moment, 1 / mass)} : NIL_VALUE;
}

const ComponentFamily family_verlet = {
    .types = FAMILY_TYPES(&verlet_body_type, &rope_type, &cloth_type, &soft_body_type, &particles_type, &fluid_type),
    .state_size = sizeof(VerletFamilyState),
    .before_step = verlets_before_step,
    .draw = verlets_draw,
};
