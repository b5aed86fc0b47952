// Where two convex shapes touch, as up to four points that share a normal.
#pragma once

#include "3d/collision/separation.h"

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
// The same, if their separation is known.
Manifold3 convex_manifold_from(const Convex *first, const Convex *second, const Separation3 *separation, double margin);
// For two polyhedra with no radius, along the normal of a face of the first, or of the second if `side` is 1.
Manifold3 polyhedra_manifold_at_face(const Convex *first, const Convex *second, int side, int face, double margin);
// Finds the points where the two face each other along a given normal. There are none if one is beside the other.
// `extra` is NULL, or one more point to choose from.
Manifold3 convex_manifold_along(const Convex *first, const Convex *second, Vec3 normal, double margin,
                                const ManifoldPoint3 *extra);
