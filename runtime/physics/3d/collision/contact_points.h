// Writes a manifold into a contact, and lets a contact that has barely moved go on without a new one.
#pragma once

#include "3d/collision/pair_motion.h"

// The pieces are at `time` along their paths. `least` is their gap at the start, for a point whose path is too curved
// to trace back. The forces of the old points pass to the nearest new ones.
void contact3_set_points(const World3 *world, const Pair3 *pair, Contact3 *contact, const Manifold3 *manifold,
                         const PairPaths *paths, double time, double least);
// Returns false if the bodies have moved too far since the points were found. Otherwise it updates them.
// `reach` is that of the smaller piece.
bool contact3_recycle(const World3 *world, const Pair3 *pair, Contact3 *contact, double reach);
// Notes how fast the bodies approach, for events.
void contact3_measure_approach(const World3 *world, const Pair3 *pair, Contact3 *contact);
