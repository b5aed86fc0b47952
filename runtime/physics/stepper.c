#include "stepper.h"

#include <stdlib.h>

PhysicsStepper *physics_stepper_create(int threads, SimdLevel level) {
  size_t size = sizeof(PhysicsStepper) + (size_t)threads * sizeof(ThreadScratch);
  PhysicsStepper *stepper = aligned_alloc(_Alignof(PhysicsStepper), size);
  if (!stepper) fatal("out of memory");
  memset(stepper, 0, size);
  stepper->kernels = kernels_for(level);
  stepper->workers = workers_create(threads);
  stepper->threads = threads;
  return stepper;
}

void physics_stepper_destroy(PhysicsStepper *stepper) {
  if (!stepper) return;
  workers_destroy(stepper->workers);
  for (ThreadScratch *scratch = stepper->scratch; scratch < stepper->scratch + stepper->threads; scratch++) {
    array_free(HEAP, scratch->pairs);
    array_free(HEAP, scratch->arrivals);
    array_free(HEAP, scratch->moved_slots);
    array_free(HEAP, scratch->departures);
    array_free(HEAP, scratch->drowsy);
    array_free(HEAP, scratch->swift);
    array_free(HEAP, scratch->seams);
    array_free(HEAP, scratch->near_triggers);
    array_free(HEAP, scratch->rows);
    batch_scratch_free(&scratch->batching);
  }
  array_free(HEAP, stepper->changed_slots);
  array_free(HEAP, stepper->stirred_bodies);
  array_free(HEAP, stepper->stirred_shapes);
  array_free(HEAP, stepper->crossings);
  array_free(HEAP, stepper->gaps);
  islands_free(&stepper->islands);
  array_each (batches, stepper->batches) array_free(HEAP, batches->list);
  array_free(HEAP, stepper->batches);
  verlet_run_free(&stepper->verlet);
  sorter_free(&stepper->sorter);
  free(stepper);
}

void stepper_gather_sorted(PhysicsStepper *stepper, size_t offset) {
  sorter_clear(&stepper->sorter);
  for (int thread = 0; thread < stepper->threads; thread++) {
    IntArray *found = (IntArray *)((char *)&stepper->scratch[thread] + offset);
    array_each (item, *found) sorter_add(&stepper->sorter, (uint64_t)*item, *item);
    found->count = 0;
  }
  sorter_sort(&stepper->sorter);
}

size_t physics_stepper_scratch_bytes(const PhysicsStepper *stepper) {
  size_t bytes = islands_bytes(&stepper->islands) + array_bytes(stepper->changed_slots) +
                 array_bytes(stepper->sorter.entries) + array_bytes(stepper->sorter.spare);
  for (const ThreadScratch *scratch = stepper->scratch; scratch < stepper->scratch + stepper->threads; scratch++)
    bytes += array_bytes(scratch->pairs) + array_bytes(scratch->arrivals) + array_bytes(scratch->departures) +
             array_bytes(scratch->drowsy) + array_bytes(scratch->rows) + batch_scratch_bytes(&scratch->batching);
  return bytes;
}

const char *physics_phase_name(StepPhase phase) {
  static const char *const names[PHASE_COUNT] = {"pairs", "collide", "solve", "verlet", "finish"};
  return names[phase];
}

double physics_stepper_phase_ms(const PhysicsStepper *stepper, StepPhase phase) { return stepper->phase_ms[phase]; }
