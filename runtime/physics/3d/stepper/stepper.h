// What a 3D step needs that is not state.
#pragma once

#include "3d/stepper/checkpoint.h"
#include "3d/stepper/kernel_table.h"
#include "3d/stepper/particle_scratch.h"
#include "core/steppers.h"

// What threads find in parallel and the caller then takes up in order: indices of pairs, colliders or bodies.
typedef enum Finding {
  FOUND_LEFT_AABB, // colliders that have left their fat AABBs
  FOUND_DRIVERS,   // kinematic bodies that move and have joints
  FOUND_ENDED,     // pairs whose fat AABBs have parted
  FOUND_IDLE,      // pairs with no awake body
  FOUND_CLOSE,     // pairs that may need a contact, while `pairs_jumped`
  FOUND_APART,     // pairs whose contact ends
  FOUND_UNSYNCED,  // pairs whose contact needs its edge changed, or a body woken
  FOUND_BOUNCY,    // pairs whose contact may bounce off a body that is held
  FOUND_EXPIRING,  // pairs that may need the step to be taken in parts
  FOUND_PRESSED,   // colliders that are deep in something static
  FOUND_STILL,     // bodies that are ready to sleep
  FINDING_COUNT
} Finding;

typedef struct NewPair {
  int collider[2], triangle;
} NewPair;

typedef struct ThreadScratch3 {
  _Alignas(CACHE_LINE) IntArray findings[FINDING_COUNT];
  IntArray searched; // what a search of a tree has found
  ARRAY(NewPair) new_pairs;
  ARRAY(Contact3) new_contacts;
  ARRAY(BodyRow) rows;
  ARRAY(atomic_bool) inertia_changes; // by node of the group that it solves
  Sorter sorter;
  int64_t work; // not yet added to the stepper's
} ThreadScratch3;

// Islands, and the batches of each of their groups.
typedef struct Partition {
  Islands islands;
  BatchesArray batches;
} Partition;

// Some of the awake bodies, with their constraints and pairs.
typedef struct Scope {
  ConstraintGraph graph;
  IntArray pairs;
} Scope;

struct Stepper3 {
  const Kernels3 *kernels[SIMD_LEVEL_COUNT]; // from the widest that may be used to the scalar ones
  BundleLayout layouts[SIMD_LEVEL_COUNT];
  Workers *workers;
  int threads;
  double *phase_ms;
  int64_t work; // over all steps, in units of about 100 ns: a pair, or a constraint in one substep

  // For the step under way.
  World3 *world;
  Scope *scope;      // what the phases work on; NULL for the whole world
  double dt, share;  // for which they do; the second is of the step
  bool ends_step;    // for those bodies
  bool pairs_jumped; // their number did in the last search, as in a scene's first step
  Scope some;
  Partition whole, of_some, retries[2]; // each retry is made from the one before it
  Partition *solving;
  ARRAY(BatchScratch) batching; // by thread
  uint64_t substep_hash;
  Checkpoint checkpoint;
  ParticleScratch particles;
  Sorter sorter;
  IntArray gathered;

  ThreadScratch3 scratch[];
};

static inline const ConstraintGraph *stepper3_graph(const Stepper3 *stepper) {
  return stepper->scope ? &stepper->scope->graph : &stepper->world->graph;
}
static inline IntArray stepper3_bodies(const Stepper3 *stepper) { return stepper3_graph(stepper)->awake_bodies; }
static inline IntArray stepper3_pairs(const Stepper3 *stepper) {
  return stepper->scope ? stepper->scope->pairs : stepper->world->active_pairs;
}
static inline Partition *stepper3_partition(Stepper3 *stepper) {
  return stepper->scope ? &stepper->of_some : &stepper->whole;
}

// For a loop over the colliders of the awake bodies: how many bodies have about that many colliders.
static inline int stepper3_bodies_with(const Stepper3 *stepper, int colliders) {
  const World3 *world = stepper->world;
  int64_t bodies = (int64_t)colliders * pool_size(world->bodies) / MAX(world->broad_phase.trees[1].size, 1);
  return (int)CLAMP(bodies, 1, colliders);
}

static inline void stepper3_note(ThreadScratch3 *scratch, Finding finding, int index) {
  array_push(HEAP, scratch->findings[finding], index);
}

// Empties every thread's list of one finding into one in rising order, which is valid until the next call.
IntArray stepper3_gather(Stepper3 *stepper, Finding finding);
