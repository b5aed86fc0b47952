#include "world_state.h"

static WorldFamilyState *state_of(const Scene *scene) { return FAMILY_STATE(scene, world); }

PhysicsWorld *scene_world(const Scene *scene) { return world_of(scene); }

void world_retire_body(Scene *scene, BodyId body) { array_push(scene->arena, state_of(scene)->retired_bodies, body); }

void world_destroy_retired_bodies(Scene *scene) {
  WorldFamilyState *state = state_of(scene);
  array_each (body, state->retired_bodies) physics_body_destroy(state->world, *body);
  state->retired_bodies.count = 0;
}

static void create(Scene *scene) {
  WorldSettings settings = physics_world_defaults();
  state_of(scene)->world = physics_world_create(scene->arena, &settings);
}

static void destroy(Scene *scene) {
  physics_world_destroy(world_of(scene));
  array_free(scene->arena, state_of(scene)->retired_bodies);
}

// With a new world, the next scene plays exactly as it would have in a run of its own.
static void clear(Scene *scene) {
  destroy(scene);
  create(scene);
}

static StepOutcome step(Scene *scene, PhysicsStepper *stepper, double dt) {
  physics_world_set_time_scale(world_of(scene), dt / scene_time(scene).unscaled_dt);
  bool complete = physics_world_step(world_of(scene), stepper, dt);
  return physics_world_step_undone(world_of(scene)) ? STEP_UNDONE : complete ? STEP_DONE : STEP_OUT_OF_MEMORY;
}

static uint64_t hash_world(const Scene *scene, uint64_t hash) { return physics_world_hash(world_of(scene), hash); }
static const char *validate(Scene *scene) { return physics_world_validate(world_of(scene)); }

const ComponentFamily family_world = {
    .state_size = sizeof(WorldFamilyState),
    .create = create,
    .clear = clear,
    .destroy = destroy,
    .step = step,
    .hash = hash_world,
    .validate = validate,
};
