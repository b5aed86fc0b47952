// Nested dissection (George, 1973) of a large island. A plane cuts it in two, and so on, until the pieces fit in a
// core's cache. These subdomains form a binary tree, numbered like a heap from 1. A leaf has bodies and the constraints
// among them, and an inner node has its separator: the constraints that cross its cut. Two subtrees share no body, so
// threads can solve them side by side without waiting for each other or exchanging memory.
//
// The cuts decide the order of solving, so they are state, and never depend on the number of threads.
#pragma once

#include "array.h"
#include "geometry3.h"
#include "workers.h"

// A zeroed one has made no cuts.
typedef struct Dissection {
  // By body: a 1 in the top bit, and then the side of each cut that it lay on. It is 0 if it was in no large island.
  ARRAY(uint16_t) paths;
  uint64_t layout; // of the constraint graph, when the cuts were made
  uint32_t step;   // in which they were
} Dissection;

// What it takes to read and renew the cuts of one world.
typedef struct Dissector {
  Dissection *state;
  Arena *arena;
  uint64_t *layout; // of the world's graph, which records the cuts too
  uint32_t step;
  int leaf_size;                                 // the most bodies in a subdomain
  Vec3 (*position)(const void *world, int body); // NULL if the cuts must stay as they are
  const void *world;
} Dissector;

static inline int subdomain_count(int depth) { return (2 << depth) - 1; }

// How many cuts lead to each leaf of an island with that many bodies. It is 0 unless the island is large.
int dissection_depth(const Dissector *dissector, int body_count);

static inline int dissection_leaf(const Dissection *state, int body, int depth) {
  enum { TOP_BIT = 15 };
  return ((body < state->paths.count ? state->paths.items[body] : 0) | 1 << TOP_BIT) >> (TOP_BIT - depth);
}

// The node whose cut parts two different leaves.
static inline int dissection_separator(int leaf, int other_leaf) {
  return leaf >> (32 - __builtin_clz((unsigned)(leaf ^ other_leaf)));
}

// Whether constraints have begun or ended since the cuts were made, and that was long enough ago to make them again.
bool dissection_is_old(const Dissector *dissector);
// Whether too many of a large island's bodies have joined it since then.
bool dissection_misses(const Dissection *state, const int *bodies, int count);

// Forgets all cuts. Then call dissection_cut for each large island.
void dissection_begin(const Dissector *dissector, int body_capacity);
// `degrees` has the number of constraints of each body, so that both sides of a cut get as much work.
void dissection_cut(const Dissector *dissector, const int *bodies, int count, const int *degrees);

// `workers` is NULL unless the subdomain has all threads to itself.
typedef void SubdomainVisitor(void *context, int node, Workers *workers, int thread);

// Calls `before` on each node and then on its children, and `after` on its children and then on it. Either may be NULL.
// With no workers it all runs on the calling thread, whose number is `thread`.
void dissection_visit(Workers *workers, int thread, int depth, SubdomainVisitor *before, SubdomainVisitor *after,
                      void *context);
