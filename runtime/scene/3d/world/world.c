// The 3D world's life, and Physics3DSystem, which holds its settings.
#include "core/fields.h"
#include "world_state.h"

#define MAX_GRAVITY 1e6

typedef struct Physics3System {
  Component base;
  Vec3 gravity;
  double substeps, verlet_substeps;
  bool sleep;
  Bounds3 bounds; // NaN: none
} Physics3System;

static WorldSettings3 settings_of(const Physics3System *system) {
  bool has_bounds = !isnan(system->bounds.min.x);
  return (WorldSettings3){system->gravity,
                          (int)system->substeps,
                          (int)system->verlet_substeps,
                          system->sleep,
                          has_bounds,
                          has_bounds ? system->bounds : bounds3_around((Vec3){0}, (Vec3){0})};
}

World3 *scene_world3_if_any(const Scene *scene) { return world3_of(scene); }

World3 *scene_world3(Scene *scene) {
  World3FamilyState *state = world3_family_state(scene);
  if (state->world) return state->world;
  WorldSettings3 settings = settings_of((const Physics3System *)singleton_of(scene, &physics3_system_type));
  return state->world = physics3_world_create(scene->arena, &settings);
}

void world3_retire_body(Scene *scene, BodyId body) {
  array_push(scene->arena, world3_family_state(scene)->retired_bodies, body);
}

void world3_destroy_retired_bodies(Scene *scene) {
  World3FamilyState *state = world3_family_state(scene);
  array_each (body, state->retired_bodies) physics3_body_destroy(state->world, *body);
  state->retired_bodies.count = 0;
}

void world3_extend_framing(Scene *scene, Bounds3 bounds) {
  World3FamilyState *state = world3_family_state(scene);
  state->extent = state->has_extent ? bounds3_union(state->extent, bounds) : bounds;
  state->has_extent = true;
}

static void configure(Scene *scene, void *system) {
  WorldSettings3 settings = settings_of(system);
  if (settings.has_bounds) world3_extend_framing(scene, settings.bounds);
  if (world3_of(scene)) physics3_world_configure(world3_of(scene), &settings);
}

static void sync_system(Scene *scene, Component *system) { configure(scene, system); }

static const char *check_bounds(Value value) {
  Vec3 size = bounds3_size(value.bounds3);
  bool fits = vec3_smallest(size) >= PHYSICS_MIN_SIZE && vec3_largest(size) <= PHYSICS_MAX_SIZE;
  return fits ? NULL : "opposite walls must be from 0.0001 to 1e+06 m apart";
}

#define FIELD(name) .field = offsetof(Physics3System, name), .apply = configure

static const Property properties[] = {
    {"gravity", PROPERTY_VECTOR3, .initial = {.vector3 = {0, -9.81, 0}}, .min = -MAX_GRAVITY, .max = MAX_GRAVITY,
     FIELD(gravity)},
    {"substeps", PROPERTY_INTEGER, .initial = {.number = 4}, .min = 1, .max = PHYSICS_MAX_SUBSTEPS, FIELD(substeps)},
    {"verletSubsteps", PROPERTY_INTEGER, .initial = {.number = 8}, .min = 1, .max = PHYSICS_MAX_SUBSTEPS,
     FIELD(verlet_substeps)},
    {"sleep", PROPERTY_BOOLEAN, .initial = {.boolean = true}, FIELD(sleep)},
    {"bounds", PROPERTY_BOUNDS3, PROPERTY_OPTIONAL, .initial = {.is_nil = true}, WORLD_RANGE, .check = check_bounds,
     FIELD(bounds)},
};

const ComponentType physics3_system_type = {
    .name = "Physics3DSystem",
    .singleton_name = "Physics3D",
    .listed = true,
    .properties = TABLE_OF(properties),
    .hooks = &(const ComponentHooks){.size = sizeof(Physics3System), .sync = sync_system},
    .space = SPACE_3D,
};

static void destroy(Scene *scene) {
  World3FamilyState *state = world3_family_state(scene);
  if (state->world) physics3_world_destroy(state->world);
  array_free(scene->arena, state->retired_bodies);
  *state = (World3FamilyState){0};
}

static StepOutcome step(Scene *scene, PhysicsStepper *stepper, double dt) {
  World3 *world = world3_of(scene);
  if (!world) return STEP_DONE;
  physics3_world_set_time_scale(world, dt / scene_time(scene).unscaled_dt);
  bool complete = physics3_world_step(world, stepper, dt);
  return physics3_world_step_undone(world) ? STEP_UNDONE : complete ? STEP_DONE : STEP_OUT_OF_MEMORY;
}

static uint64_t hash_world(const Scene *scene, uint64_t hash) {
  return world3_of(scene) ? physics3_world_hash(world3_of(scene), hash) : hash;
}
static const char *validate(Scene *scene) {
  return world3_of(scene) ? physics3_world_validate(world3_of(scene)) : NULL;
}

const ComponentFamily family_world3 = {
    .types = FAMILY_TYPES(&physics3_system_type),
    .state_size = sizeof(World3FamilyState),
    .clear = destroy,
    .destroy = destroy,
    .steps_in_3d = true,
    .step = step,
    .hash = hash_world,
    .validate = validate,
};
