#include "2d/stepper_memory.h"

#include <stdlib.h>

#include "2d/direct/direct_solver.h"
#include "2d/kernels/kernel_dispatch.h"
#include "2d/stepper/stepper.h"
#include "2d/verlet/fluid_solver.h"
#include "address_space.h"
#include "core/steppers.h"
#include "heap.h"

static BundleLayout layout_of(const Kernels *kernels) {
  BundleLayout layout = {.lanes = kernels->lanes};
  for (ConstraintKind kind = 0; kind < KIND_COUNT; kind++) layout.sizes[kind] = kernels->constraints[kind]->bundle_size;
  return layout;
}

PhysicsStepper *physics_stepper_create(int threads, SimdLevel level) {
  size_t size = sizeof(PhysicsStepper) + (size_t)threads * sizeof(ThreadScratch);
  PhysicsStepper *stepper = aligned_block_alloc(size, _Alignof(PhysicsStepper));
  if (!stepper) fatal("out of memory");
  memset(stepper, 0, size);
  stepper->level = level;
  stepper->kernels = kernels_for(level);
  stepper->scalar_kernels = kernels_for(SIMD_SCALAR);
  stepper->layouts[0] = layout_of(stepper->kernels);
  stepper->layouts[0].least_count = 3;
  stepper->layouts[1] = layout_of(stepper->scalar_kernels);
  stepper->workers = workers_create(threads);
  stepper->threads = threads;
  stepper->islands.wants_orders = threads > 1;
  array_resize(HEAP, stepper->batching, threads);
  stepper->verlet = heap_alloc(sizeof *stepper->verlet);
  stepper->fluids = heap_alloc(sizeof *stepper->fluids);
  stepper->direct = heap_alloc(sizeof *stepper->direct);
  return stepper;
}

// What only the collision phases use.
static void tally_collision_scratch(ScratchTally *tally, PhysicsStepper *stepper) {
  for (ThreadScratch *scratch = stepper->scratch; scratch < stepper->scratch + stepper->threads; scratch++) {
    array_tally(tally, scratch->pairs);
    array_tally(tally, scratch->began);
    array_tally(tally, scratch->escapes);
    array_tally(tally, scratch->moved_bodies);
    array_tally(tally, scratch->moved_shapes);
    array_tally(tally, scratch->ended);
    array_tally(tally, scratch->seams);
  }
  sorter_tally(tally, &stepper->sorter);
}

static size_t tally_scratch(PhysicsStepper *stepper, bool frees) {
  ScratchTally *tally = &(ScratchTally){.frees = frees};
  tally_collision_scratch(tally, stepper);
  for (ThreadScratch *scratch = stepper->scratch; scratch < stepper->scratch + stepper->threads; scratch++) {
    array_tally(tally, scratch->ready_to_sleep);
    array_tally(tally, scratch->fast);
    array_tally(tally, scratch->suspects);
    array_tally(tally, scratch->rejected);
    array_tally(tally, scratch->near_triggers);
    array_tally(tally, scratch->rows);
  }
  array_tally(tally, stepper->changed_slots);
  array_tally(tally, stepper->old_leaves);
  array_tally(tally, stepper->kept_counts);
  array_tally(tally, stepper->moved_bodies);
  array_tally(tally, stepper->moved_shapes);
  array_tally(tally, stepper->crossings);
  array_tally(tally, stepper->gaps);
  direct_island_tally(tally, stepper->direct);
  rollback_tally(tally, &stepper->rollback);
  islands_tally(tally, &stepper->islands);
  batches_tally(tally, &stepper->batches);
  array_each (scratch, stepper->batching) batch_scratch_tally(tally, scratch);
  array_tally(tally, stepper->batching);
  particle_solver_tally(tally, stepper->verlet);
  fluid_solver_tally(tally, stepper->fluids);
  if (stepper->for_3d) stepper3_tally(tally, stepper->for_3d);
  return tally->bytes;
}

void physics_stepper_destroy(PhysicsStepper *stepper) {
  for (PhysicsStepper *next; stepper; stepper = next) {
    next = stepper->predictor;
    workers_destroy(stepper->workers);
    tally_scratch(stepper, true);
    free(stepper->verlet);
    free(stepper->fluids);
    free(stepper->direct);
    aligned_block_free(stepper->for_3d);
    aligned_block_free(stepper);
  }
}

size_t physics_stepper_scratch_bytes(PhysicsStepper *stepper) {
  size_t bytes = tally_scratch(stepper, false);
  stepper->peak_bytes = MAX(stepper->peak_bytes, bytes);
  return stepper->peak_bytes;
}

void stepper_shed_collision_scratch(PhysicsStepper *stepper) {
  physics_stepper_scratch_bytes(stepper);
  tally_collision_scratch(&(ScratchTally){.frees = true}, stepper);
}

Stepper3 *stepper_for_3d(PhysicsStepper *stepper) {
  if (!stepper->for_3d)
    stepper->for_3d = stepper3_create(stepper->workers, stepper->threads, stepper->level, stepper->phase_ms);
  return stepper->for_3d;
}

PhysicsStepper *stepper_for_predictions(PhysicsStepper *stepper) {
  if (!stepper->predictor) stepper->predictor = physics_stepper_create(1, stepper->level);
  return stepper->predictor;
}
