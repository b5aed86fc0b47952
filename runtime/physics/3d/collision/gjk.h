// The distance between the cores of two convex shapes (Gilbert, Johnson and Keerthi, "A Fast Procedure for Computing
// the Distance Between Complex Objects in Three-Dimensional Space").
#pragma once

#include "3d/geometry/convex.h"

typedef struct ClosestPoints3 {
  double distance; // 0 if the cores overlap, in which case the rest means nothing
  Vec3 normal;     // from the first towards the second
  Vec3 points[2];
} ClosestPoints3;

ClosestPoints3 cores_closest_points(const Convex *first, const Convex *second);
