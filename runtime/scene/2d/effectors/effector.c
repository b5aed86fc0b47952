// What all effectors share: finding the bodies in their zones, and waking those bodies when the effector changes.
#include "effector.h"

#include "2d/colliders/collider.h"
#include "2d/transform/transform.h"
#include "2d/verlet/verlet2.h"
#include "hash.h"

typedef struct EffectorFamilyState {
  LIST(Effector) running; // in the order in which they started to run
} EffectorFamilyState;

static EffectorFamilyState *effector_family_state(const Scene *scene) { return FAMILY_STATE(scene, effectors); }

static const Property family_properties[] = {EFFECTOR_PROPERTIES(0)};
const ComponentType effector_base_type = {.name = "Effector2D", .properties = TABLE_OF(family_properties)};

static void wake_bodies(Scene *scene, const Effector *effector) {
  array_each (body, effector->bodies)
    if (physics_body_valid(world_of(scene), *body)) physics_body_set_sleeping(world_of(scene), *body, false);
}

// onPreCollision may destroy a body, or stop an effector, while influences are in force.
static void end_influences(Scene *scene, const Effector *effector) {
  array_each (body, effector->bodies)
    if (physics_body_valid(world_of(scene), *body)) physics_body_end_influence(world_of(scene), *body);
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
    list_append(effector_family_state(scene)->running, effector, running);
    effector->edited = true;
  } else {
    list_remove(effector_family_state(scene)->running, effector, running);
    if (physics_world_step_undone(world_of(scene))) end_influences(scene, effector);
    wake_bodies(scene, effector);
    array_free(scene->arena, effector->bodies);
  }
}

// NULL if the world has none of the object's triggers.
static Zone *zone_of(PhysicsWorld *world, const Object *object) {
  Zone *zone = NULL;
  list_each (component, object->components, sibling) {
    if (!is_collider(component)) continue;
    const ColliderComponent *collider = (const ColliderComponent *)component;
    if (!collider->is_trigger || !physics_collider_valid(world, collider->handle)) continue;
    if (!zone) zone = physics_zone_create(world);
    physics_zone_add(zone, collider->handle);
  }
  return zone;
}

// A change wakes both the bodies that were in the zone and those that are in it now.
static void find_bodies(Scene *scene, Effector *effector, const Zone *zone, Pose source) {
  uint64_t hash = hash_bytes(physics_zone_hash(zone), &source, sizeof source);
  bool changed = effector->edited || hash != effector->zone_hash;
  effector->edited = false;
  effector->zone_hash = hash;
  if (changed) wake_bodies(scene, effector);
  physics_zone_bodies(zone, scene->arena, &effector->bodies);
  if (changed) wake_bodies(scene, effector);
}

static Influence influence_of(const Effector *effector, const AffectedBody *affected) {
  return ((const EffectorHooks *)effector->base.type->hooks)->influence(effector, affected);
}

typedef struct ParticlePush {
  const Effector *effector;
  const VerletComponent *verlet;
  const Particle *particles;
  AffectedBody affected;
} ParticlePush;

static void influence_particle(void *context, int index, double share) {
  ParticlePush *push = context;
  const Particle *particle = &push->particles[index];
  AffectedBody *affected = &push->affected;
  affected->mass.world_center = particle->position;
  affected->velocity = particle->velocity;
  affected->particle.share = share;
  affected->particle.radius = particle->radius;
  affected->particle.density = particle->mass / verlet_particle_area(push->verlet, particle);
  Influence influence = influence_of(push->effector, affected);
  influence.acceleration = vec2_scale(influence.acceleration, share);
  influence.drag *= share;
  physics_particle_influence(affected->world, push->verlet->body, index, &influence);
}

// `affected` has all that is the same for every body.
static void influence_all(const Scene *scene, const Effector *effector, AffectedBody affected, BodyIds bodies) {
  list_each (verlet, verlet_family_state(scene, false)->components, peer) {
    if (!verlet->base.running || !physics_verlet_valid(affected.world, verlet->body)) continue;
    ParticlePush push = {effector, verlet, physics_verlet_parts(affected.world, verlet->body).particles, affected};
    push.affected.mass.mass = verlet_pushed_mass(scene, verlet);
    push.affected.particle.gravity_scale = verlet->gravity_scale;
    physics_zone_particles(affected.zone, verlet->body, influence_particle, &push);
  }
  array_each (body, bodies) {
    affected.body = *body;
    affected.mass = physics_body_mass(affected.world, *body);
    affected.velocity = physics_body_velocity(affected.world, *body);
    Influence influence = influence_of(effector, &affected);
    physics_body_influence(affected.world, *body, &influence);
  }
}

// Sleeping bodies get the effect too, because the step may wake them.
static void effectors_before_step(Scene *scene, double dt) {
  list_each (effector, effector_family_state(scene)->running, running) {
    Zone *zone = zone_of(world_of(scene), effector->base.object);
    if (!zone) zone = physics_zone_create(world_of(scene));
    Pose source = transform_world_pose(scene, effector->base.object);
    find_bodies(scene, effector, zone, source);
    influence_all(scene, effector, (AffectedBody){world_of(scene), zone, .source = source, .dt = dt}, effector->bodies);
    physics_zone_destroy(zone);
  }
}

static void effectors_after_step(Scene *scene) {
  list_each (effector, effector_family_state(scene)->running, running) end_influences(scene, effector);
}

void effectors_influence_copy(const Scene *scene, PhysicsWorld *copy, double dt, BodyIds *influenced) {
  BodyIds bodies = {0};
  list_each (effector, effector_family_state(scene)->running, running) {
    const Object *object = effector->base.object;
    Zone *zone = zone_of(copy, object);
    if (!zone) continue;
    const Rigidbody *carrier = transform_of(object)->attached_body;
    Pose source = carrier ? transform_pose_on(object, physics_body_pose(copy, carrier->body))
                          : transform_world_pose(scene, object);
    physics_zone_bodies(zone, HEAP, &bodies);
    influence_all(scene, effector, (AffectedBody){copy, zone, .source = source, .dt = dt}, bodies);
    array_each (body, bodies) array_push(HEAP, *influenced, *body);
    physics_zone_destroy(zone);
  }
  array_free(HEAP, bodies);
}

const ComponentFamily family_effectors = {
    .types = FAMILY_TYPES(&effector_base_type, &area_effector_type, &point_effector_type, &buoyancy_effector_type),
    .state_size = sizeof(EffectorFamilyState),
    .before_step = effectors_before_step,
    .after_step = effectors_after_step,
};
