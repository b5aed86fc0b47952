// Colours a group's constraints so that no body appears twice in a batch. A constraint's colour follows from the
// constraints before it in its own island, never from the vector width.
#pragma once

#include "dynamics/islands.h"

typedef struct Batches {
  ARRAY(Batch) list;
  LinkArray links;
  ARRAY(uint64_t) used_colors; // by body
  ARRAY(uint8_t) colors;       // by link
  ARRAY(char) bundles;
} Batches;

// Immovable sides get the rows after the group's bodies; returns the number of rows in all.
int batches_build(Batches *batches, const Islands *islands, const Group *group, const Kernels *kernels);
size_t batches_bytes(const Batches *batches);
void batches_free(Batches *batches);
