// What a step needs that is not state.
#pragma once

#include "2d/stepper/kernel_table.h"
#include "2d/world/world.h"
#include "core/batches.h"

// A shape of the awake tree that has left its fat AABB or was edited, and its new one.
typedef struct Escape {
  Aabb aabb;
  int slot;
} Escape;

typedef struct ThreadScratch {
  _Alignas(CACHE_LINE) PairArray pairs; // newly found candidates
  PairArray began;                      // candidates that are to become contacts
  ARRAY(Escape) escapes;
  IntArray moved_bodies, moved_shapes; // not yet flagged in the stepper
  IntArray ended;                      // contacts that end
  IntArray ready_to_sleep;             // bodies that are ready to sleep
  IntArray fast;                       // bodies that may have passed through something
  IntArray suspects;                   // see continuous.c
  IntArray rejected;                   // bodies whose islands are to be solved again; see step_rejection.h
  IntArray seams;                      // contacts that may be with a hidden corner
  IntArray near_triggers;              // positions among the candidates
  ARRAY(Float4) rows;
  bool neighbours_stale; // a particle left the reach of its listed neighbours
  bool contacts_stale;   // a fluid particle left the reach of its listed colliders
} ThreadScratch;

struct PhysicsStepper {
  SimdLevel level;
  const Kernels *kernels, *scalar_kernels;
  BundleLayout layouts[2]; // of those two
  Workers *workers;
  int threads;
  double phase_ms[PHASE_COUNT];
  size_t peak_bytes;
  int64_t work; // of the direct solver and the particles, over all steps, in the units of Lcp.work

  // For the step under way.
  PhysicsWorld *world;
  double dt;
  ARRAY(uint16_t) changed_slots; // by leaf of the awake tree, a bit for each shape whose pairs must be found again
  ARRAY(TreeNode) old_leaves;    // of those that have any such bit, before that; an edited shape has an empty AABB
  IntArray kept_counts;          // by block of candidates
  ARRAY(bool) moved_bodies, moved_shapes; // by index: its pairs are collided in this step
  int pair_limit;
  bool kinematics_move;
  PairArray crossings; // a trigger and what passed through it
  ARRAY(float) gaps;
  Islands islands;
  uint64_t substep_hash; // what substeps_allot returned for them
  BatchesArray batches;
  ARRAY(BatchScratch) batching; // by thread
  struct ParticleSolver *verlet;
  struct FluidSolver *fluids;
  struct DirectIsland *direct;
  Rollback rollback;
  int first_woken;           // in the awake list, by the narrow phase
  PhysicsStepper *predictor; // see core/steppers.h
  struct Stepper3 *for_3d;   // likewise
  Sorter sorter;

  ThreadScratch scratch[];
};

// Empties an IntArray at that offset in every thread's scratch into the sorter, in order. Which thread found what
// varies from run to run.
void stepper_gather_sorted(PhysicsStepper *stepper, size_t offset);
