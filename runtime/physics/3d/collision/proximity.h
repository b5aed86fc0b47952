// How near two pieces are, and where they touch, by the quickest method for their kinds.
#pragma once

#include "3d/collision/manifold.h"
#include "3d/stepper/kernel_table.h"

typedef struct Proximity {
  Separation3 separation; // between two polyhedra, the gap is along one axis, and may be less than their distance
  bool is_at_face;        // the axis is the normal of a polyhedron's face, and the points are not known
  AxisFeatures features;
} Proximity;

// Both pieces have been packed. Once the gap is known to be above `limit`, it need not be the largest. `guess` is
// their last normal, or zero.
Proximity pieces_proximity(const Kernels3 *kernels, const Piece *first, const Piece *second, double margin,
                           double limit, Vec3 guess);
// About what that takes, in the units of Stepper3.work. Cores that overlap need a search of many axes.
static inline int proximity_work(bool is_deep) { return is_deep ? 200 : 5; }
// Measures along the axis of those features, which need not be the best. Returns false if they no longer give one.
bool proximity_along_features(const Piece *first, const Piece *second, const AxisFeatures *features, double margin,
                              Proximity *proximity);
// Tries the axis that was best before, which it still is if the two touch along it as they did. They need not be
// packed.
bool proximity_of_features(const Piece *first, const Piece *second, const AxisFeatures *features, double margin,
                           Proximity *proximity);
// Finds the points whose gap is at most `depth` more than the least. There may be none if that is above `clear`.
Manifold3 pieces_manifold(const Piece *first, const Piece *second, const Proximity *proximity, double depth,
                          double clear);
// A triangle has two sides, and something that is deep in it is pushed out towards the side that its centre is on.
void proximity_keep_side(const Piece *triangle, const Piece *other, Proximity *proximity);
