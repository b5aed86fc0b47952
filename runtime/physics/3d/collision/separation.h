// How far apart two convex shapes are, or how deep they overlap.
#pragma once

#include "3d/geometry/convex.h"

typedef struct Separation3 {
  double gap;     // negative if they overlap; moving the second by -gap along the normal makes them touch
  Vec3 normal;    // from the first towards the second
  Vec3 points[2]; // on their surfaces
} Separation3;

// The gap between their shadows on an axis of length 1. It is never more than their real gap.
double convex_gap_along(const Convex *first, const Convex *second, Vec3 axis);
// An overlap with a cylinder may be given a way out that is only the shortest of those near it, and up to a third too
// long. Precision is relative to their distance from the origin, so give their poses relative to one of them.
Separation3 convex_separation(const Convex *first, const Convex *second);
// The same, but quicker if their cores overlap by less than `depth` along an axis that was best a moment ago.
Separation3 convex_separation_near(const Convex *first, const Convex *second, Vec3 guess, double depth);
