// A convex shape, as a core and the points within a radius of it. A sphere's core is a point, and a capsule's a
// segment.
#pragma once

#include "3d/geometry/polyhedron.h"

typedef struct Convex {
  Pose3 pose;
  const Polyhedron *polyhedron; // the core; if NULL, that is a cylinder along y, whose two sizes may be 0
  double half_height, core_radius;
  double radius;
} Convex;

// The part of a core that faces a direction: a point, a segment, or a convex polygon that is anticlockwise from
// outside.
typedef struct Feature {
  int count;
  Vec3 normal; // of a polygon
  Vec3 points[MAX_HULL_VERTICES];
} Feature;

static inline bool convex_is_cylinder(const Convex *convex) { return !convex->polyhedron && convex->core_radius > 0; }
static inline Vec3 convex_axis(const Convex *convex) { return quat_rotate(convex->pose.rotation, (Vec3){0, 1, 0}); }

// A point of the core that is furthest in a direction.
Vec3 convex_support(const Convex *convex, Vec3 direction);
// A point inside the core.
Vec3 convex_center(const Convex *convex);
// How far the shape reaches from that point.
double convex_reach(const Convex *convex);
// The direction has length 1. A cylinder's end is given as a polygon within it, which has the support as a corner.
void convex_feature(const Convex *convex, Vec3 direction, Feature *feature);
