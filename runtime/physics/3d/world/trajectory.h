// Fat AABBs reach ahead of what moves, so in a crowd that moves together each overlaps dozens that it will never meet.
// Such a collider therefore also has a moving bounding sphere, as in a kinetic data structure (Basch, Guibas and
// Hershberger, 1997). Two whose spheres stay apart need no pair. A collider that leaves its sphere, outlasts it or
// loses it looks for pairs again.
#pragma once

#include "geometry3.h"
#include "simd.h"

typedef struct Trajectory {
  float center[3], radius; // as the coming step begins
  float shift[3];          // in each step
  float steps;             // for which it is still valid
} Trajectory;

// Whether the two spheres stay apart for as long as both are valid.
ALWAYS_INLINE bool trajectories_miss(const Trajectory *a, const Trajectory *b) {
  Float4 apart = float4_load(b->center) - float4_load(a->center),
         closing = float4_load(a->shift) - float4_load(b->shift);
  Float4 along = apart * closing, squares = closing * closing;
  float time = (along[0] + along[1] + along[2]) / (squares[0] + squares[1] + squares[2] + 1e-30F);
  Float4 nearest = apart - closing * MIN((time + fabsf(time)) / 2, MIN(a->steps, b->steps));
  nearest *= nearest;
  return nearest[0] + nearest[1] + nearest[2] > (a->radius + b->radius) * (a->radius + b->radius);
}
