// What all effectors share: finding their bodies, and waking those that a change concerns.
#include "effector.h"

#include "components/colliders/collider.h"
#include "hash.h"
#include "transform.h"

static const Property family_properties[] = {EFFECTOR_PROPERTIES(0)};
const ComponentType effector_family = {.name = "Effector2D", .properties = TABLE_OF(family_properties)};

static void wake_bodies(Scene *scene, const Effector *effector) {
  array_each (body, effector->bodies)
    if (physics_body_valid(scene->world, *body)) physics_body_set_sleeping(scene->world, *body, false);
}

void effector_mark_edited(Scene *scene, void *effector) {
  (void)scene;
  ((Effector *)effector)->edited = true;
}

void effector_sync(Scene *scene, Component *component) {
  Effector *effector = (Effector *)component;
  if (effector->listed == component->running) return;
  effector->listed = component->running;
  if (effector->listed) {
    list_append(scene->effectors, effector, running);
    effector->edited = true;
  } else {
    list_remove(scene->effectors, effector, running);
    wake_bodies(scene, effector);
    array_free(scene->arena, effector->bodies);
  }
}

static Zone *zone_of(Scene *scene, const Object *object) {
  Zone *zone = physics_zone_create(scene->world);
  list_each (component, object->components, sibling) {
    if (!is_collider(component)) continue;
    const Collider *collider = (const Collider *)component;
    if (collider->is_trigger && !id_is_none(collider->handle)) physics_zone_add(zone, collider->handle);
  }
  return zone;
}

// A change concerns both the bodies that it had and those that it has now.
static void find_bodies(Scene *scene, Effector *effector, const Zone *zone, Pose source) {
  uint64_t hash = hash_bytes(physics_zone_hash(zone), &source, sizeof source);
  bool changed = effector->edited || hash != effector->zone_hash;
  effector->edited = false;
  effector->zone_hash = hash;
  if (changed) wake_bodies(scene, effector);
  physics_zone_bodies(zone, scene->arena, &effector->bodies);
  if (changed) wake_bodies(scene, effector);
}

// Sleepers are influenced too, since the step may wake them.
void effectors_before_step(Scene *scene, double dt) {
  list_each (effector, scene->effectors, running) {
    const EffectorHooks *hooks = (const EffectorHooks *)effector->base.type->hooks;
    Zone *zone = zone_of(scene, effector->base.object);
    Pose source = transform_world_pose(scene, effector->base.object);
    find_bodies(scene, effector, zone, source);
    array_each (body, effector->bodies) {
      Subject subject = {
          zone, *body, physics_body_mass(scene->world, *body), physics_body_velocity(scene->world, *body), source, dt};
      Influence influence = hooks->influence(scene, effector, &subject);
      physics_body_influence(scene->world, *body, &influence);
    }
    physics_zone_destroy(zone);
  }
}

void effectors_after_step(Scene *scene) {
  list_each (effector, scene->effectors, running)
    array_each (body, effector->bodies) physics_body_end_influence(scene->world, *body);
}
