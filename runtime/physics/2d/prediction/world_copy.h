// A world that holds copies of some of another's records, at the same indices. Nothing then has to be renumbered, and
// whatever the step orders by index keeps its order. Records that were not copied are never read.
#pragma once

#include "2d/world/world.h"

typedef struct WorldCopy {
  const PhysicsWorld *source;
  PhysicsWorld world; // on the heap; it shares the source's interned settings and corners
  bool *has_shape;
  Sorter sorter;
} WorldCopy;

void world_copy_create(WorldCopy *copy, const PhysicsWorld *source);
void world_copy_destroy(WorldCopy *copy);

static inline bool world_copy_has_body(const WorldCopy *copy, int body) {
  return copy->world.bodies.items[body].generation != 0;
}

// Copies the bodies, and all that contacts and joints tie to them. It adds the dynamic ones among those to the list.
void world_copy_add_bodies(WorldCopy *copy, IntArray *bodies);
// For a shape that is static or asleep. Of a static body, only the shapes that are asked for are copied.
void world_copy_add_shape(WorldCopy *copy, int shape);
// The bodies that it is pinned to must have been copied.
void world_copy_add_verlet(WorldCopy *copy, int index, PredictedPins pins);
// Copies what the edits since the last step have left for the next one to do to the bodies that it now has.
void world_copy_add_edits(WorldCopy *copy);
