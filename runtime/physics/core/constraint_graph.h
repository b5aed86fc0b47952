// The constraint graph: its nodes are the awake bodies, and its edges the contacts and joints that hold them.
#pragma once

#include "array.h"
#include "hash.h"

enum { NONE = -1 };

// An awake constraint between two bodies. A side that the solver cannot move is NONE.
typedef struct ConstraintEdge {
  int constraint;
  int body[2];
  unsigned flags;
} ConstraintEdge;

enum {
  EDGE_BOUNCY = 1,    // has restitution
  EDGE_REPORTED = 2,  // somebody listens to a contact's events, or a joint can break
  EDGE_KINEMATIC = 4, // one side is
  EDGE_DRIVEN = 8,    // a motor or a conveyor runs, however slowly, so it never sleeps
  // Which list it is in, unless that is of solid contacts. These are for the layout.
  EDGE_SENSOR = 16,
  EDGE_POINT = 32,
  EDGE_AXIS = 64,
  EDGE_SPRING = 128,    // it stores energy
  EDGE_ANCHORED = 256,  // it pulls on the world; among an island's flags, also if some edge has an immovable side
  EDGE_ROLLING = 512,   // a contact has rolling resistance
  EDGE_COUPLING = 1024, // its list, as above
};

typedef ARRAY(ConstraintEdge) EdgeArray;

// In the order of solving. The last constraint on a body is the one that is best met, so static contacts come last.
typedef enum ConstraintKind {
  KIND_COUPLING,
  KIND_AXIS,
  KIND_POINT,
  KIND_CONTACT,
  KIND_STATIC_CONTACT,
  KIND_COUNT
} ConstraintKind;

typedef struct ConstraintGraph {
  // A hash of every change to the lists below. While it stays the same, so do the islands and their batches. Unlike a
  // count of changes, it also tells apart two futures of one snapshot.
  uint64_t layout;
  IntArray awake_bodies;
  // In the solver's order, which follows only from when each began. Static contacts are listed with the other contacts.
  EdgeArray edges[KIND_CONTACT + 1];
} ConstraintGraph;

static inline void graph_free(Arena *arena, ConstraintGraph *graph) {
  array_free(arena, graph->awake_bodies);
  for (ConstraintKind kind = 0; kind <= KIND_CONTACT; kind++) array_free(arena, graph->edges[kind]);
}

static inline void layout_record(uint64_t *layout, int what, int where) {
  *layout = hash_u64(*layout, (uint64_t)(uint32_t)what << 32 | (uint32_t)where);
}

// `index` may be the count, which appends.
static inline void edges_set(Arena *arena, uint64_t *layout, EdgeArray *edges, int index, ConstraintEdge edge) {
  if (index == edges->count) {
    array_resize(arena, *edges, index + 1);
  } else if (memcmp(&edges->items[index], &edge, sizeof edge) == 0) {
    return;
  }
  edges->items[index] = edge;
  *layout = hash_bytes(*layout ^ (uint64_t)index, &edge, sizeof edge);
}

// Fills the hole with the last edge, and returns that one's constraint.
static inline int edges_remove(uint64_t *layout, EdgeArray *edges, int index) {
  *layout = hash_bytes(~*layout ^ (uint64_t)index, &edges->items[index], sizeof(ConstraintEdge));
  return (edges->items[index] = array_pop(*edges)).constraint;
}
