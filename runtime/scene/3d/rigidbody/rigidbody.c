// Rigidbody3D's properties.
#include "colliders3.h"
#include "limits/ranges.h"
#include "rigidbody_state.h"

#define SPEED_RANGE .min = -PHYSICS_MAX_SPEED, .max = PHYSICS_MAX_SPEED

static void configure(Scene *scene, void *rigidbody) { rigidbody3_configure(scene, rigidbody); }

static void apply_type(Scene *scene, void *owner) {
  rigidbody3_configure(scene, owner);
  transform3_refresh(scene, ((Component *)owner)->object);
}

static void apply_velocity(Scene *scene, void *owner) {
  const Rigidbody3 *own = owner;
  rigidbody3_set_velocity(scene, own->base.id, own->velocity);
}

static void apply_angular_velocity(Scene *scene, void *owner) {
  const Rigidbody3 *own = owner;
  if (own->base.running) physics3_body_set_angular_velocity(world3_of(scene), own->body, own->angular_velocity);
}

static void apply_sleeping(Scene *scene, void *owner) {
  const Rigidbody3 *own = owner;
  if (own->base.running) physics3_body_set_sleeping(world3_of(scene), own->body, own->sleeping);
}

static Value get_velocity(Scene *scene, void *owner) {
  return (Value){.vector3 = rigidbody3_velocity(scene, ((Component *)owner)->id)};
}

static Value get_angular_velocity(Scene *scene, void *owner) {
  const Rigidbody3 *own = owner;
  return (Value){.vector3 = own->base.running ? physics3_body_angular_velocity(world3_of(scene), own->body)
                                              : own->angular_velocity};
}

static Value get_sleeping(Scene *scene, void *owner) {
  const Rigidbody3 *own = owner;
  return (Value){.boolean = own->base.running ? physics3_body_sleeping(world3_of(scene), own->body) : own->sleeping};
}

static Value get_mass(Scene *scene, void *owner) { return (Value){.number = rigidbody3_mass(scene, owner).mass}; }
static Value get_inertia(Scene *scene, void *owner) {
  return (Value){.vector3 = rigidbody3_mass(scene, owner).moments};
}
static Value get_inertia_rotation(Scene *scene, void *owner) {
  return (Value){.rotation = rigidbody3_mass(scene, owner).principal};
}
static Value get_center(Scene *scene, void *owner) {
  return (Value){.vector3 = rigidbody3_mass(scene, owner).world_center};
}

static Value get_local_center(Scene *scene, void *owner) {
  const Rigidbody3 *own = owner;
  if (!isnan(own->settings->local_center.x)) return (Value){.vector3 = own->settings->local_center};
  return (Value){.vector3 = mat3_vector(mat3_inverse(transform3_of(own->base.object)->relative.stretch),
                                        rigidbody3_mass(scene, own).local_center)};
}

static bool would_own_mesh(Object *top) {
  subtree_each (object, top) {
    if (transform3_of(object)->attached_body != transform3_of(top)->attached_body) continue;
    list_each (component, object->components, sibling)
      if (collider3_type_is_mesh(component->type) && component->running) return true;
  }
  return false;
}

static const char *check(const Scene *scene, const Component *component) {
  const Rigidbody3 *own = (const Rigidbody3 *)component, *present = transform3_of(component->object)->rigidbody;
  if (present && present != own) return "the object already has a Rigidbody3D";
  bool turns_dynamic = own->type == BODY_DYNAMIC && component->enabled &&
                       (id_is_none(own->body) || physics3_body_type(world3_of(scene), own->body) != BODY_DYNAMIC);
  return turns_dynamic && would_own_mesh(component->object) ? MESH_ON_DYNAMIC_BODY : NULL;
}

static const char *check_fit(const Component *component) {
  Vec3 center = mat3_vector(transform3_of(component->object)->relative.stretch,
                            ((const Rigidbody3 *)component)->settings->local_center);
  return vec3_length(center) > PHYSICS_MAX_SIZE ? "localCenterOfMass would be more than 1e+06 m from its body" : NULL;
}

// Adding colliders moves the centre of mass and wakes the body, so the described velocity and sleep come after them.
static void finish(Scene *scene, Component *component) {
  apply_velocity(scene, component);
  if (((Rigidbody3 *)component)->sleeping) apply_sleeping(scene, component);
}

static void sync_subtree(Scene *scene, Component *component) {
  transform3_of(component->object)->rigidbody = (Rigidbody3 *)component;
  transform3_refresh(scene, component->object);
  if (component->destroyed) transform3_of(component->object)->rigidbody = NULL;
}

static void release(Scene *scene, Component *component) {
  arena_free(scene->arena, ((Rigidbody3 *)component)->last_mass, sizeof(BodyMass3));
}

static const char *const type_choices[] = {
    [BODY_DYNAMIC] = "dynamic", [BODY_KINEMATIC] = "kinematic", [BODY_STATIC] = "static", NULL};
static const char *const detection_choices[] = {"continuous", "discrete", NULL};

#define FIELD(name) .field = offsetof(Rigidbody3, name)
#define SETTING(name) SHARED_FIELD(Rigidbody3, Rigidbody3Properties, name), .apply = configure

static const Property properties[] = {
    ENABLED_PROPERTY,
    {"type", PROPERTY_CHOICE, .initial = {.choice = BODY_DYNAMIC}, .choices = type_choices, FIELD(type),
     .apply = apply_type},
    {"mass", PROPERTY_NUMBER, PROPERTY_OPTIONAL, .initial = {.is_nil = true}, .min = PHYSICS_MIN_MASS,
     .max = PHYSICS_MAX_MASS, SETTING(mass), .get = get_mass},
    {"velocity", PROPERTY_VECTOR3, .initial = {.vector3 = {0, 0, 0}}, SPEED_RANGE, FIELD(velocity), .get = get_velocity,
     .apply = apply_velocity},
    {"angularVelocity", PROPERTY_VECTOR3, .initial = {.vector3 = {0, 0, 0}}, SPEED_RANGE, FIELD(angular_velocity),
     .get = get_angular_velocity, .apply = apply_angular_velocity},
    {"gravityScale", PROPERTY_NUMBER, .initial = {.number = 1}, .min = -MAX_GRAVITY_SCALE, .max = MAX_GRAVITY_SCALE,
     SETTING(gravity_scale)},
    {"linearDamping", PROPERTY_NUMBER, .initial = {.number = 0}, .min = 0, .max = MAX_DAMPING, SETTING(linear_damping)},
    {"angularDamping", PROPERTY_NUMBER, .initial = {.number = 0}, .min = 0, .max = MAX_DAMPING,
     SETTING(angular_damping)},
    {"freezeRotation", PROPERTY_AXES, .initial = {.choice = 0}, SETTING(frozen_rotation)},
    {"freezePosition", PROPERTY_AXES, .initial = {.choice = 0}, SETTING(frozen_position)},
    {"canSleep", PROPERTY_BOOLEAN, .initial = {.boolean = true}, SETTING(can_sleep)},
    {"sleeping", PROPERTY_BOOLEAN, .initial = {.boolean = false}, FIELD(sleeping), .get = get_sleeping,
     .apply = apply_sleeping},
    {"localCenterOfMass", PROPERTY_VECTOR3, PROPERTY_OPTIONAL, .initial = {.is_nil = true}, SIZE_RANGE,
     SETTING(local_center), .get = get_local_center},
    {"collisionDetection", PROPERTY_CHOICE, .initial = {.choice = 0}, .choices = detection_choices,
     SETTING(is_discrete)},
    {"inertia", PROPERTY_VECTOR3, PROPERTY_READ_ONLY, .get = get_inertia},
    {"inertiaRotation", PROPERTY_ROTATION, PROPERTY_READ_ONLY, .get = get_inertia_rotation},
    {"centerOfMass", PROPERTY_VECTOR3, PROPERTY_READ_ONLY, .get = get_center},
};

static const Rigidbody3Hooks hooks = {
    {sizeof(Rigidbody3), .check = check, .check_fit = check_fit, .sync_with_dependents = sync_subtree, .finish = finish,
     .release = release},
    .sync_body = rigidbody3_sync,
};

const ComponentType rigidbody3_type = {
    .name = "Rigidbody3D", .properties = TABLE_OF(properties), .hooks = &hooks.base, .space = SPACE_3D};

const ComponentFamily family_rigidbody3 = {
    .types = FAMILY_TYPES(&rigidbody3_type),
    .state_size = sizeof(Rigidbody3FamilyState),
    .steps_in_3d = true,
    .before_step = followers_before_step,
    .after_step = followers_after_step,
};
