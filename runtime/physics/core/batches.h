// Sorts a subdomain's constraints into batches, one for each kind and colour. It solves no equation itself: within a
// batch the constraints share no moving body, so a Gauss-Seidel pass over it gives the same result in any order.
//
// The colouring is greedy: each constraint takes the lowest colour that neither of its bodies has yet. So its colour
// follows from the constraints before it in its own island, and never from the vector width.
#pragma once

#include "core/islands.h"

// How the kernels of one instruction set hold constraints. A bundle has one constraint in each lane.
typedef struct BundleLayout {
  int lanes;
  int least_count; // a smaller batch is quicker in the next layout, which is narrower
  size_t sizes[KIND_COUNT];
} BundleLayout;

// Constraints of one kind. Unless it is serial, no row appears in it twice, so they can be solved all at once.
typedef struct Batch {
  ConstraintKind kind;
  bool serial;
  bool is_streamed;            // its group's bundles are too many for the processor's cache
  uint8_t layout;              // its number
  const ConstraintEdge *edges; // whose bodies are rows
  int count, bundle_count;
  int prefetchable; // its edges, and those of the later batches of its kind, which follow them
  int idle_row;     // for lanes that hold no constraint
  size_t bytes;
  void *bundles;
} Batch;

// A kernel reads a bundle in no regular order, so the processor does not fetch ahead by itself.
ALWAYS_INLINE void batch_prefetch(const Batch *batch, int bundle, size_t size) {
  if (batch->is_streamed && bundle < batch->bundle_count)
    prefetch_bytes((const char *)batch->bundles + (size_t)bundle * size, size);
}

// A subdomain's batches, which are kept for as long as the islands are.
typedef struct Batches {
  _Alignas(CACHE_LINE) ARRAY(Batch) list;
  size_t bundle_bytes;
  bool is_built;
} Batches;

typedef ARRAY(Batches) BatchesArray;

// What one thread needs to build batches and to hold their bundles.
typedef struct BatchScratch {
  _Alignas(CACHE_LINE) ARRAY(uint64_t) used_colors; // by row, a bit for each; all zero between uses
  ARRAY(uint8_t) colors;                            // by edge
  ARRAY(char) bundles;
} BatchScratch;

// Leaves room for the batches of the islands' groups, none of which is built.
void batches_reset(BatchesArray *all, const Islands *islands);

// Builds a group's batches if they are not yet, which sorts its edges and turns their bodies into rows. Then gives them
// room for their bundles. `scratch` has an entry for each thread, and the layouts go from the widest to the scalar one.
// Returns the batches of its subdomains, in the order of their nodes.
Batches *batches_prepare(BatchesArray *all, Islands *islands, const Group *group, const BundleLayout *layouts,
                         BatchScratch *scratch, Workers *workers, int thread);
void batches_tally(ScratchTally *tally, BatchesArray *all);
void batch_scratch_tally(ScratchTally *tally, BatchScratch *scratch);
