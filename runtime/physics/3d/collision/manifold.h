// Where two convex shapes touch, as up to four points that share a normal.
#pragma once

#include "3d/geometry/convex.h"

enum { MAX_MANIFOLD_POINTS = 4 };

typedef struct ManifoldPoint3 {
  Vec3 position; // on the first shape; the second's is `gap` further along the normal
  double gap;
} ManifoldPoint3;

typedef struct Manifold3 {
  int count;
  Vec3 normal;                                // from the first towards the second
  ManifoldPoint3 points[MAX_MANIFOLD_POINTS]; // the deepest first
} Manifold3;

// Finds the points whose gap is below the margin.
Manifold3 convex_manifold(const Convex *first, const Convex *second, double margin);
