// Pairs of bodies, and of colliders, that are not to collide.
#pragma once

#include "2d/world/shape.h"
#include "key_map.h"

typedef struct IgnoredPair {
  int index[2];
  uint32_t generation[2];
  int count;
  bool of_bodies;
} IgnoredPair;

// An entry whose count is zero, or whose body or collider is destroyed, stays in the list until that has doubled.
typedef struct IgnoredPairs {
  ARRAY(IgnoredPair) list;
  KeyMap positions;
  int compact_at;
} IgnoredPairs;

// Adds `change` to the count of reasons why two bodies do not collide. The cost follows the number of shapes of `a`.
void ignored_pairs_count_bodies(PhysicsWorld *world, int a, int b, int change);
// After a collider has begun or ceased to ignore another. It wakes nothing.
void ignored_pairs_refilter(PhysicsWorld *world, int collider);
bool pair_is_ignored(const PhysicsWorld *world, const Shape *a, const Shape *b);
void ignored_pairs_free(Arena *arena, IgnoredPairs *ignored_pairs);
