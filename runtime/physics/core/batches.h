// Sorts a group's constraints into batches, one for each kind and colour. It solves no equation itself: within a batch
// the constraints share no moving body, so a Gauss-Seidel pass over it gives the same result in any order.
#pragma once

#include "core/coloring.h"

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
  uint8_t layout;              // its number
  const ConstraintEdge *edges; // whose bodies are rows
  int count, bundle_count;
  size_t bytes;
  void *bundles;
} Batch;

// A group's batches, which are kept for as long as the islands are.
typedef struct Batches {
  ARRAY(Batch) list; // empty until they are built
  int rows;          // immovable sides get those after the group's bodies
  size_t bundle_bytes;
} Batches;

// What one thread needs to build batches and to hold their bundles.
typedef struct BatchScratch {
  Coloring coloring;
  ARRAY(char) bundles;
} BatchScratch;

// Builds the batches if they are not yet, which sorts the group's edges and turns their bodies into rows. Then gives
// them room for their bundles. The layouts go from the widest to the scalar one.
void batches_prepare(Batches *batches, BatchScratch *scratch, Islands *islands, const Group *group,
                     const BundleLayout *layouts);
void batch_scratch_tally(ScratchTally *tally, BatchScratch *scratch);
