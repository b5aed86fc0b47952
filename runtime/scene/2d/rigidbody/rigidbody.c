// Rigidbody2D's properties.
#include "2d/transform/transform.h"
#include "core/fields.h"
#include "rigidbody_state.h"

#define SPEED_RANGE .min = -PHYSICS_MAX_SPEED, .max = PHYSICS_MAX_SPEED

static void configure(Scene *scene, void *rigidbody) { rigidbody_configure(scene, rigidbody); }

static void apply_type(Scene *scene, void *owner) {
  Rigidbody *rigidbody = owner;
  rigidbody_configure(scene, rigidbody);
  transform_refresh(scene, rigidbody->base.object);
}

static void apply_velocity(Scene *scene, void *owner) {
  const Rigidbody *rigidbody = owner;
  rigidbody_set_velocity(scene, rigidbody->base.id, rigidbody->velocity);
}

static void apply_angular_velocity(Scene *scene, void *owner) {
  const Rigidbody *rigidbody = owner;
  if (rigidbody->base.running) {
    physics_body_set_angular_velocity(world_of(scene), rigidbody->body, rigidbody->angular_velocity);
  }
}

static void apply_sleeping(Scene *scene, void *owner) {
  const Rigidbody *rigidbody = owner;
  if (rigidbody->base.running) physics_body_set_sleeping(world_of(scene), rigidbody->body, rigidbody->sleeping);
}

static Value get_velocity(Scene *scene, void *owner) {
  const Rigidbody *rigidbody = owner;
  return (Value){.vector = rigidbody_velocity(scene, rigidbody->base.id)};
}

static Value get_angular_velocity(Scene *scene, void *owner) {
  const Rigidbody *rigidbody = owner;
  return (Value){.number = rigidbody->base.running ? physics_body_angular_velocity(world_of(scene), rigidbody->body)
                                                   : rigidbody->angular_velocity};
}

static Value get_sleeping(Scene *scene, void *owner) {
  const Rigidbody *rigidbody = owner;
  return (Value){.boolean = rigidbody->base.running ? physics_body_sleeping(world_of(scene), rigidbody->body)
                                                    : rigidbody->sleeping};
}

static Value get_mass(Scene *scene, void *owner) {
  const Rigidbody *rigidbody = owner;
  return (Value){.number = isnan(rigidbody->settings->mass) ? rigidbody_mass(scene, rigidbody).mass
                                                            : rigidbody->settings->mass};
}

static Value get_inertia(Scene *scene, void *rigidbody) {
  return (Value){.number = rigidbody_mass(scene, rigidbody).inertia};
}

static Value get_center(Scene *scene, void *rigidbody) {
  return (Value){.vector = rigidbody_mass(scene, rigidbody).world_center};
}

static Value get_local_center(Scene *scene, void *owner) {
  const Rigidbody *rigidbody = owner;
  if (!isnan(rigidbody->settings->local_center.x)) return (Value){.vector = rigidbody->settings->local_center};
  Affine inverse_scale = affine_inverse(transform_of(rigidbody->base.object)->relative->scale);
  return (Value){.vector = affine_vector(inverse_scale, rigidbody_mass(scene, rigidbody).local_center)};
}

static const char *check_alone(const Scene *scene, const Component *component) {
  (void)scene;
  const Rigidbody *present = transform_of(component->object)->rigidbody;
  return present && &present->base != component ? "the object already has a Rigidbody2D" : NULL;
}

static const char *check_fit(const Component *component) {
  Vec2 center = affine_vector(transform_of(component->object)->relative->scale,
                              ((const Rigidbody *)component)->settings->local_center);
  return vec2_length(center) > PHYSICS_MAX_SIZE ? "localCenterOfMass would be more than 1e+06 m from its body" : NULL;
}

// Adding colliders moves the centre of mass and wakes the body, so the described velocity and sleep state are applied
// after them.
static void finish(Scene *scene, Component *component) {
  apply_velocity(scene, component);
  if (((Rigidbody *)component)->sleeping) apply_sleeping(scene, component);
}

// Colliders at any depth below may belong to this body, so the whole subtree is synced.
static void sync_subtree(Scene *scene, Component *component) {
  Transform2D *transform = transform_of(component->object);
  transform->rigidbody = (Rigidbody *)component;
  transform_refresh(scene, component->object);
  if (component->destroyed) transform->rigidbody = NULL;
}

static void release(Scene *scene, Component *component) {
  Rigidbody *rigidbody = (Rigidbody *)component;
  arena_free(scene->arena, rigidbody->kinematic, sizeof *rigidbody->kinematic);
  arena_free(scene->arena, rigidbody->last_mass, sizeof *rigidbody->last_mass);
}

static const char *const type_choices[] = {
    [BODY_DYNAMIC] = "dynamic", [BODY_KINEMATIC] = "kinematic", [BODY_STATIC] = "static", NULL};
static const char *const detection_choices[] = {
    [DETECTION_CONTINUOUS] = "continuous", [DETECTION_DISCRETE] = "discrete", NULL};

#define FIELD(name) .field = offsetof(Rigidbody, name)
#define SETTING(name) SHARED_FIELD(Rigidbody, RigidbodyProperties, name), .apply = configure

static const Property properties[] = {
    ENABLED_PROPERTY,
    {"type", PROPERTY_CHOICE, .initial = {.choice = BODY_DYNAMIC}, .choices = type_choices, FIELD(type),
     .apply = apply_type},
    {"mass", PROPERTY_NUMBER, PROPERTY_OPTIONAL, .initial = {.is_nil = true}, .min = PHYSICS_MIN_MASS,
     .max = PHYSICS_MAX_MASS, SETTING(mass), .get = get_mass},
    {"velocity", PROPERTY_VECTOR, PROPERTY_HANDED, .initial = {.vector = {0, 0}}, SPEED_RANGE, FIELD(velocity),
     .get = get_velocity, .apply = apply_velocity},
    {"angularVelocity", PROPERTY_NUMBER, PROPERTY_HANDED, .initial = {.number = 0}, SPEED_RANGE,
     FIELD(angular_velocity), .get = get_angular_velocity, .apply = apply_angular_velocity},
    {"gravityScale", PROPERTY_NUMBER, .initial = {.number = 1}, .min = -MAX_GRAVITY_SCALE, .max = MAX_GRAVITY_SCALE,
     SETTING(gravity_scale)},
    {"linearDamping", PROPERTY_NUMBER, .initial = {.number = 0}, .min = 0, .max = MAX_DAMPING, SETTING(linear_damping)},
    {"angularDamping", PROPERTY_NUMBER, .initial = {.number = 0}, .min = 0, .max = MAX_DAMPING,
     SETTING(angular_damping)},
    {"freezeRotation", PROPERTY_BOOLEAN, .initial = {.boolean = false}, SETTING(freeze_rotation)},
    {"canSleep", PROPERTY_BOOLEAN, .initial = {.boolean = true}, SETTING(can_sleep)},
    {"sleeping", PROPERTY_BOOLEAN, .initial = {.boolean = false}, FIELD(sleeping), .get = get_sleeping,
     .apply = apply_sleeping},
    {"localCenterOfMass", PROPERTY_VECTOR, PROPERTY_OPTIONAL, .initial = {.is_nil = true}, .min = -PHYSICS_MAX_SIZE,
     .max = PHYSICS_MAX_SIZE, SETTING(local_center), .get = get_local_center},
    {"collisionDetection", PROPERTY_CHOICE, .initial = {.choice = DETECTION_CONTINUOUS}, .choices = detection_choices,
     SETTING(collision_detection)},
    {"inertia", PROPERTY_NUMBER, PROPERTY_READ_ONLY, .get = get_inertia},
    {"centerOfMass", PROPERTY_VECTOR, PROPERTY_READ_ONLY, .get = get_center},
};

static const RigidbodyHooks hooks = {
    {sizeof(Rigidbody), .check = check_alone, .check_fit = check_fit, .sync_with_dependents = sync_subtree,
     .finish = finish, .release = release},
    .sync_body = rigidbody_sync,
};

const ComponentType rigidbody_type = {.name = "Rigidbody2D", .properties = TABLE_OF(properties), .hooks = &hooks.base};

static void destroy_family(Scene *scene) { array_free(scene->arena, rigidbody_family_state(scene)->parent_bodies); }

const ComponentFamily family_rigidbody = {
    .types = FAMILY_TYPES(&rigidbody_type),
    .state_size = sizeof(RigidbodyFamilyState),
    .destroy = destroy_family,
    .before_step = child_bodies_before_step,
    .after_step = child_bodies_after_step,
};
