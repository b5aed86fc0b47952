// The physics world that the 3D families share.
#pragma once

#include "physics3_events.h"
#include "registry/families.h"
#include "scene_world3.h"

#define WORLD_RANGE .min = -PHYSICS_MAX_POSITION, .max = PHYSICS_MAX_POSITION
#define SIZE_RANGE .min = -PHYSICS_MAX_SIZE, .max = PHYSICS_MAX_SIZE

typedef struct World3FamilyState {
  World3 *world;
  ARRAY(BodyId) retired_bodies;
  Bounds3 extent; // of things as they were created, which the camera frames by default
  bool has_extent;
} World3FamilyState;

static inline World3FamilyState *world3_family_state(const Scene *scene) { return FAMILY_STATE(scene, world3); }
// A scene that has a 3D object has a world.
static inline World3 *world3_of(const Scene *scene) { return world3_family_state(scene)->world; }

// Puts off destroying a body, so that its colliders can first move to another body.
void world3_retire_body(Scene *scene, BodyId body);
void world3_destroy_retired_bodies(Scene *scene);
void world3_extend_framing(Scene *scene, Bounds3 bounds);
