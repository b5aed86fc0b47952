// Keeps the broad phase's pairs up to date with the bodies' motion.
#pragma once

#include "3d/stepper/stepper.h"

// Before a step: works out how each awake body is expected to move, and gives a pair to whatever it may then meet.
// Returns false if the arena had no room for some.
bool pairs3_update(Stepper3 *stepper);
// After a step: brings the awake bodies' colliders up to date.
void pairs3_follow_bodies(Stepper3 *stepper);

// Whether the triangle is within the other's fat AABB.
bool triangle_is_near(const Collider3 *mesh, int triangle, const Collider3 *other);

// Whether the broad phase would no longer find it.
ALWAYS_INLINE bool pair3_has_ended(const World3 *world, const Pair3 *pair) {
  const Collider3 *a = &world->colliders.items[pair->collider[0]], *b = &world->colliders.items[pair->collider[1]];
  if (a->is_mesh)
    return (a->fat_changed | b->fat_changed) &&
           !(aabb3_overlaps(a->fat, b->fat) && triangle_is_near(a, pair->triangle, b));
  if (pair->contact != NONE) return !aabb3_overlaps(a->fat, b->fat);
  return !aabb3_overlaps(a->fat, b->fat) ||
         (a->has_trajectory & b->has_trajectory && trajectories_miss(&a->trajectory, &b->trajectory));
}
