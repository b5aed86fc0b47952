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
static inline bool convex_is_sphere(const Convex *convex) {
  return !convex->polyhedron && convex->core_radius == 0 && convex->half_height == 0;
}
static inline Vec3 convex_axis(const Convex *convex) { return quat_rotate(convex->pose.rotation, (Vec3){0, 1, 0}); }

// A point of the core that is furthest in a direction. The first is in the shape's own frame.
ALWAYS_INLINE Vec3 convex_local_support(const Convex *convex, Vec3 direction) {
  if (convex->polyhedron) return convex->polyhedron->vertices.items[polyhedron_support(convex->polyhedron, direction)];
  double level = convex->core_radius > 0 ? sqrt(direction.x * direction.x + direction.z * direction.z) : 0;
  double scale = level > 0 ? convex->core_radius / level : 0;
  return (Vec3){direction.x * scale, direction.y < 0 ? -convex->half_height : convex->half_height, direction.z * scale};
}

ALWAYS_INLINE Vec3 convex_support(const Convex *convex, Vec3 direction) {
  return pose3_point(convex->pose, convex_local_support(convex, quat_unrotate(convex->pose.rotation, direction)));
}

// A point inside the core.
ALWAYS_INLINE Vec3 convex_center(const Convex *convex) {
  const Polyhedron *polyhedron = convex->polyhedron;
  return polyhedron && !polyhedron->is_plain_box ? pose3_point(convex->pose, polyhedron->mass.center)
                                                 : convex->pose.position;
}

// How far the shape reaches from that point.
static inline double convex_reach(const Convex *convex) {
  const Polyhedron *polyhedron = convex->polyhedron;
  if (!polyhedron) return vec3_length((Vec3){convex->core_radius, convex->half_height, 0}) + convex->radius;
  return polyhedron->reach + convex->radius;
}

// The direction has length 1. A cylinder's end is given as a polygon within it, which has the support as a corner.
void convex_feature(const Convex *convex, Vec3 direction, Feature *feature);
Bounds3 convex_bounds(const Convex *convex);
