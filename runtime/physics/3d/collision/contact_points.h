// Writes a manifold into a contact, and lets a contact that has barely moved go on without a new one.
#pragma once

#include "3d/collision/pair_motion.h"

// The pieces are at `time` along their paths. `least` is their gap at the start, for a point whose path is too curved
// to trace back. The forces of the old points pass to the nearest new ones.
void contact3_set_points(const World3 *world, const Pair3 *pair, Contact3 *contact, const Manifold3 *manifold,
                         const PairPaths *paths, double time, double least);
// Returns false if the bodies have moved too far since the points were found. Otherwise it updates them.
// `reach` is that of the smaller piece.
bool contact3_recycle(Contact3 *contact, const Body3 *first, const Body3 *second, double reach);

// Notes how fast the bodies approach, for events.
static inline void contact3_measure_approach(Contact3 *contact, const Body3 *first, const Body3 *second) {
  Vec3 arm = contact3_arm(contact, 0);
  Vec3 relative = vec3_sub(
      vec3_add(second->velocity, vec3_cross(second->angular_velocity, arm)),
      vec3_add(first->velocity, vec3_cross(first->angular_velocity, vec3_add(arm, vec3_load(contact->offset)))));
  vec3_store(contact->approach, relative);
}
