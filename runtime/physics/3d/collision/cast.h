// Moves one convex shape along a straight line until it meets another. A ray is a sphere of no radius.
#pragma once

#include "3d/geometry/convex.h"

typedef struct CastResult3 {
  double distance;    // 0 if they touch or overlap at the start
  Vec3 point, normal; // on the target, and out of it
} CastResult3;

// The direction has length 1. Returns false if they do not meet within `length`. One that touches the target and heads
// away from it, or along it, does not meet it.
bool convex_cast(const Convex *moving, Vec3 direction, double length, const Convex *target, CastResult3 *result);
