// All the state of a 3D world.
#pragma once

#include "3d/world/joint.h"
#include "3d/world/touches.h"
#include "3d/world/verlet.h"
#include "core/dissection.h"
#include "hash.h"
#include "key_map.h"

// A body that takes the step under way in parts, and how it began that step.
typedef struct SubcycledBody {
  BodyId body;
  Vec3 center, velocity;
  Quat rotation;
  Displacement earlier; // over the parts before the last
} SubcycledBody;

// See dynamics/partial_steps.h.
typedef struct StepProgress {
  ARRAY(SubcycledBody) subcycled; // empty between steps
  double taken;                   // by them, as a share of the step
  int parts, work;
  uint32_t serial; // counts the parts of all steps
} StepProgress;

struct World3 {
  Arena *arena;
  WorldSettings3 settings;
  uint32_t step, last_generation;
  double last_dt, time_scale;
  int substep_factor; // steps in fast motion take this many times the substeps
  StepProgress progress;
  BodyId walls;

  POOL(Body3) bodies;
  POOL(Collider3) colliders;
  POOL(Pair3) pairs;
  POOL(Contact3) contacts;
  POOL(Joint3) joints;
  POOL(ForceHistory3) force_histories;
  POOL(Shape3 *) shapes;
  POOL(Verlet3) verlets;
  ARRAY(ParticleLoad) particle_loads;
  KeyMap shape_of_key, pair_of_key;
  KeyMap ignored; // for two bodies or two colliders, how many reasons they have not to collide

  BroadPhase3 broad_phase;
  ConstraintGraph graph; // all joints are listed as KIND_AXIS, and those with EDGE_POINT solved as KIND_POINT
  Dissection dissection;
  IntArray active_pairs;
  int trigger_pairs;
  Touches3 touches;
  Rules3 rules;

  IntArray stale_masses, forced_bodies;
  ARRAY(BodyId) forced_sleepers;
  ARRAY(Move3) moves;
  ARRAY(uint64_t) broken_joints;
  int broken_joints_taken;
};

// Leaves no step under way.
void progress3_reset(World3 *world);

// A copy on the heap that can be stepped but not edited. It shares the world's shapes, and reports nothing.
void world3_copy(World3 *copy, const World3 *world);
void world3_free_copy(World3 *copy);

static inline uint64_t hash_vec3(uint64_t hash, Vec3 v) {
  return hash_double(hash_double(hash_double(hash, v.x), v.y), v.z);
}

static inline uint32_t world3_next_generation(World3 *world) {
  return ++world->last_generation ? world->last_generation : ++world->last_generation;
}

static inline Body3 *pair3_body(const World3 *world, const Pair3 *pair, int side) {
  return &world->bodies.items[world->colliders.items[pair->collider[side]].body];
}

static inline BodyId body3_id(const World3 *world, int index) {
  return (BodyId){index, world->bodies.items[index].generation};
}

// sleep.c
// Wakes the body and its island, and resets its sleep timer. Does nothing to a static body or to NONE.
void sleep3_wake(World3 *world, int body);
// Wakes what has a contact or a joint with the body.
void sleep3_wake_neighbours(World3 *world, int body);
// Takes these awake bodies out of the step.
void sleep3_put(World3 *world, const int *bodies, int count);
// Advances the sleep timers of an island that has been stepped, and returns whether all have run out.
bool sleep3_consider(World3 *world, const int *bodies, int count, bool is_anchored, double dt);
// For an island that may settle, and is about to be stepped; see core/settling.h.
void sleep3_damp_limbs(World3 *world, const int *bodies, int count, double dt);
