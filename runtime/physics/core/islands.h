// Sorts the awake bodies into islands, which no constraint joins, and packs those into groups that fit the cache.
// An island's result does not depend on what shares its group.
#pragma once

#include "core/constraint_graph.h"
#include "sorter.h"

typedef struct IndexRange {
  int first, count;
} IndexRange;

typedef struct Island {
  IndexRange bodies, edges[KIND_COUNT];
  unsigned flags;         // those of all its edges
  float constraint_error; // the worst of its bodies'
  int substeps;
  float skipped;       // the fraction at the end of the step that it does not take
  bool lacks_substeps; // the budget gave it under half of the substeps that it needs
} Island;

typedef struct Group {
  IndexRange islands, bodies, edges[KIND_COUNT];
  int constraint_count;
  int substeps, restitution_rounds;
  float skipped;
  unsigned flags;
  int number; // among all groups, large or not
} Group;

typedef struct Islands {
  uint64_t layout; // of the graph, when they were built
  ARRAY(Island) islands;
  ARRAY(Group) groups;         // each for one thread
  ARRAY(Group) large_groups;   // each for all threads together
  IntArray bodies;             // island by island
  IntArray free_bodies;        // those in no island
  EdgeArray edges[KIND_COUNT]; // island by island, with positions in `bodies`; until batches.h sorts a group's
  IntArray labels, positions;  // by body
} Islands;

static inline int island_constraint_count(const Island *island) {
  int count = 0;
  for (int kind = 0; kind < KIND_COUNT; kind++) count += island->edges[kind].count;
  return count;
}

// Counts the parts of its joints.
static inline int island_joint_count(const Island *island) {
  return island->edges[KIND_COUPLING].count + island->edges[KIND_AXIS].count + island->edges[KIND_POINT].count;
}

// Every body's index is below `body_capacity`.
void islands_build(Islands *islands, const ConstraintGraph *graph, int body_capacity);

// Once each island has its substeps.
void islands_group(Islands *islands, int threads);
void islands_tally(ScratchTally *tally, Islands *islands);
