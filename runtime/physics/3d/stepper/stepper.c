#include "3d/stepper/stepper.h"

#include "address_space.h"

extern const Kernels3 kernels3_scalar, kernels3_sse2, kernels3_avx2, kernels3_avx512, kernels3_neon, kernels3_wasm;

static const Kernels3 *const kernel_tables[SIMD_LEVEL_COUNT] = {
    [SIMD_SCALAR] = &kernels3_scalar,
#if defined(__x86_64__) && !defined(SCALAR_ONLY)
    [SIMD_SSE2] = &kernels3_sse2,
    [SIMD_AVX2] = &kernels3_avx2,
    [SIMD_AVX512] = &kernels3_avx512,
#elif defined(__aarch64__) && !defined(SCALAR_ONLY)
    [SIMD_NEON] = &kernels3_neon,
#elif defined(__wasm_simd128__) && !defined(SCALAR_ONLY)
    [SIMD_WASM] = &kernels3_wasm,
#endif
};

Stepper3 *stepper3_create(Workers *workers, int threads, SimdLevel level, double *phase_ms) {
  size_t size = sizeof(Stepper3) + (size_t)threads * sizeof(ThreadScratch3);
  Stepper3 *stepper = aligned_block_alloc(size, _Alignof(Stepper3));
  if (!stepper) fatal("out of memory");
  memset(stepper, 0, size);
  stepper->workers = workers;
  stepper->threads = threads;
  array_resize(HEAP, stepper->batching, threads);
  stepper->phase_ms = phase_ms;
  for (int each = (int)level, count = 0; each >= 0; each--) {
    const Kernels3 *kernels = stepper->kernels[count] = kernel_tables[each];
    if (!kernels) continue;
    BundleLayout *layout = &stepper->layouts[count++];
    *layout = (BundleLayout){kernels->lanes, .least_count = kernels->lanes > 4 ? kernels->lanes / 2 + 1 : 2};
    for (ConstraintKind kind = 0; kind < KIND_COUNT; kind++)
      layout->sizes[kind] = constraint_kernels3(kernels, kind)->bundle_size;
  }
  return stepper;
}

static void partition_tally(ScratchTally *tally, Partition *partition) {
  islands_tally(tally, &partition->islands);
  batches_tally(tally, &partition->batches);
}

static void graph_tally(ScratchTally *tally, ConstraintGraph *graph) {
  array_tally(tally, graph->awake_bodies);
  array_tally(tally, graph->edges[KIND_AXIS]);
  array_tally(tally, graph->edges[KIND_CONTACT]);
}

static void checkpoint_tally(ScratchTally *tally, Checkpoint *saved) {
  array_tally(tally, saved->bodies);
  array_tally(tally, saved->contacts);
  array_tally(tally, saved->joints);
  array_tally(tally, saved->attempts);
  graph_tally(tally, &saved->rejected);
}

static void particles_tally(ScratchTally *tally, ParticleScratch *particles) {
  array_tally(tally, particles->points);
  array_tally(tally, particles->clusters);
  array_tally(tally, particles->pins);
  array_tally(tally, particles->elements);
  array_tally(tally, particles->obstacles);
  array_tally(tally, particles->proxies);
  array_tally(tally, particles->proxy_of_body);
  array_tally(tally, particles->pairs);
  array_tally(tally, particles->cell_heads);
  array_tally(tally, particles->cell_nexts);
  sorter_tally(tally, &particles->sorter);
}

void stepper3_tally(ScratchTally *tally, Stepper3 *stepper) {
  for (ThreadScratch3 *scratch = stepper->scratch; scratch < stepper->scratch + stepper->threads; scratch++) {
    for (Finding finding = 0; finding < FINDING_COUNT; finding++) array_tally(tally, scratch->findings[finding]);
    array_tally(tally, scratch->searched);
    array_tally(tally, scratch->new_pairs);
    array_tally(tally, scratch->new_contacts);
    array_tally(tally, scratch->rows);
    array_tally(tally, scratch->inertia_changes);
    sorter_tally(tally, &scratch->sorter);
  }
  array_each (scratch, stepper->batching) batch_scratch_tally(tally, scratch);
  array_tally(tally, stepper->batching);
  partition_tally(tally, &stepper->whole);
  partition_tally(tally, &stepper->of_some);
  graph_tally(tally, &stepper->some.graph);
  array_tally(tally, stepper->some.pairs);
  for (int i = 0; i < 2; i++) partition_tally(tally, &stepper->retries[i]);
  checkpoint_tally(tally, &stepper->checkpoint);
  particles_tally(tally, &stepper->particles);
  array_tally(tally, stepper->gathered);
  sorter_tally(tally, &stepper->sorter);
}

IntArray stepper3_gather(Stepper3 *stepper, Finding finding) {
  sorter_clear(&stepper->sorter);
  for (int thread = 0; thread < stepper->threads; thread++) {
    IntArray *found = &stepper->scratch[thread].findings[finding];
    array_each (item, *found) sorter_add(&stepper->sorter, (uint64_t)*item, *item);
    found->count = 0;
  }
  sorter_sort(&stepper->sorter);
  stepper->gathered.count = 0;
  array_each (entry, stepper->sorter.entries) array_push(HEAP, stepper->gathered, entry->value);
  return stepper->gathered;
}
