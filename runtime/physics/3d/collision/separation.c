// Cores that are apart have closest points. For others, the best axis is sought among the normals of faces and the
// cross products of edges, which by the separating axis theorem is enough for polyhedra. A round side has endlessly
// many normals, so there the axis is then improved: the shapes are moved just clear along it, and their closest points
// give the next one.
#include "3d/collision/separation.h"

#include "3d/collision/gjk.h"

// These are fractions of the smaller shape's reach. Closer cores have no reliable normal between them.
#define TOUCHING 1e-6
// How far apart the shapes are moved.
#define CLEARANCE 1e-3
// An axis replaces an earlier one only if it is this much better, so that rounding does not pick an edge over a face.
#define PREFERENCE 1e-9
// An axis that gains less than this by being improved is good enough for one step.
#define SETTLED 1e-4
enum { MAX_IMPROVEMENTS = 64, AXES_AROUND_CYLINDER = 16 };

typedef struct AxisSearch {
  const Convex *shapes[2];
  double size;
  Separation3 best;
} AxisSearch;

double convex_gap_along(const Convex *first, const Convex *second, Vec3 axis) {
  Vec3 apart = vec3_sub(convex_support(second, vec3_negated(axis)), convex_support(first, axis));
  return vec3_dot(apart, axis) - first->radius - second->radius;
}

// Returns whether it is the best so far. It may have any length.
static bool try_axis(AxisSearch *search, Vec3 axis) {
  axis = vec3_normalized(axis);
  double gap = convex_gap_along(search->shapes[0], search->shapes[1], axis);
  if (vec3_largest(axis) == 0 || gap <= search->best.gap + PREFERENCE * search->size) return false;
  search->best.gap = gap;
  search->best.normal = axis;
  return true;
}

static void try_both_ways(AxisSearch *search, Vec3 axis) {
  try_axis(search, axis);
  try_axis(search, vec3_negated(axis));
}

static Vec3 face_normal(const Convex *convex, int face) {
  return quat_rotate(convex->pose.rotation, convex->polyhedron->faces.items[face].normal);
}

static Vec3 edge_direction(const Convex *convex, const PolyhedronEdge *edge) {
  const Vec3 *vertices = convex->polyhedron->vertices.items;
  return quat_rotate(convex->pose.rotation, vec3_sub(vertices[edge->vertices[1]], vertices[edge->vertices[0]]));
}

static void try_faces(AxisSearch *search, int side) {
  const Convex *own = search->shapes[side];
  if (!own->polyhedron) try_both_ways(search, convex_axis(own));
  for (int face = 0; own->polyhedron && face < own->polyhedron->faces.count; face++)
    try_axis(search, vec3_scale(face_normal(own, face), side ? -1 : 1));
}

// Two edges can touch only if each is at right angles to a normal between those of the other's two faces. In other
// words, their arcs on the Gauss map must cross (Gregorius, "The Separating Axis Test between Convex Polyhedra").
static void try_edge_pairs(AxisSearch *search) {
  const Convex *first = search->shapes[0], *second = search->shapes[1];
  Quat to_second = quat_compose(quat_inverse(second->pose.rotation), first->pose.rotation);
  const PolyhedronFace *own_faces = first->polyhedron->faces.items, *other_faces = second->polyhedron->faces.items;
  array_each (own, first->polyhedron->edges) {
    Vec3 a = quat_rotate(to_second, own_faces[own->faces[0]].normal),
         b = quat_rotate(to_second, own_faces[own->faces[1]].normal);
    Vec3 own_pole = vec3_cross(a, b);
    array_each (other, second->polyhedron->edges) {
      Vec3 c = other_faces[other->faces[0]].normal, d = other_faces[other->faces[1]].normal;
      if (vec3_dot(c, own_pole) * vec3_dot(d, own_pole) >= 0) continue;
      Vec3 other_pole = vec3_cross(c, d);
      if (vec3_dot(a, other_pole) * vec3_dot(b, other_pole) < 0)
        try_both_ways(search, vec3_cross(edge_direction(first, own), edge_direction(second, other)));
    }
  }
}

// For the side of a sphere, capsule or cylinder.
static void try_around(AxisSearch *search, int side) {
  const Convex *own = search->shapes[side], *other = search->shapes[1 - side];
  Vec3 axis = convex_axis(own);
  if (other->polyhedron) {
    array_each (edge, other->polyhedron->edges) try_both_ways(search, vec3_cross(axis, edge_direction(other, edge)));
    array_each (vertex, other->polyhedron->vertices)
      try_both_ways(
          search, vec3_cross(axis, vec3_cross(axis, vec3_sub(pose3_point(other->pose, *vertex), own->pose.position))));
  } else {
    try_both_ways(search, vec3_cross(axis, convex_axis(other)));
    try_both_ways(search, vec3_cross(axis, vec3_cross(axis, vec3_sub(other->pose.position, own->pose.position))));
  }
  Quat step = quat_around(axis, 2 * PI / AXES_AROUND_CYLINDER);
  Vec3 spoke = vec3_perpendicular(axis);
  for (int i = 0; i < AXES_AROUND_CYLINDER; i++, spoke = quat_rotate(step, spoke)) try_axis(search, spoke);
}

// Shrinks the cylinders until they are clear, which in a shallow overlap gives nearly the right axis. It is the only
// way to find one at a rim.
static void try_shrunk(AxisSearch *search) {
  for (int halvings = 9; halvings > 0; halvings -= 2) {
    Convex shrunk[2] = {*search->shapes[0], *search->shapes[1]};
    for (Convex *shape = shrunk; shape < shrunk + 2; shape++) {
      double loss = ldexp(MIN(shape->core_radius, shape->half_height), -halvings);
      shape->core_radius -= loss;
      shape->half_height -= loss;
    }
    ClosestPoints3 closest = cores_closest_points(&shrunk[0], &shrunk[1]);
    if (closest.distance == 0) continue;
    try_axis(search, closest.normal);
    return;
  }
}

// The closest points once the second has been moved clear along the best axis. Its point is given as if it had not
// been.
static ClosestPoints3 closest_when_clear(const AxisSearch *search) {
  Convex moved = *search->shapes[1];
  double core_gap = search->best.gap + search->shapes[0]->radius + moved.radius;
  Vec3 shift = vec3_scale(search->best.normal, CLEARANCE * search->size - core_gap);
  moved.pose.position = vec3_add(moved.pose.position, shift);
  ClosestPoints3 closest = cores_closest_points(search->shapes[0], &moved);
  closest.points[1] = vec3_sub(closest.points[1], shift);
  return closest;
}

static AxisSearch search_between(const Convex *first, const Convex *second) {
  double reaches[2] = {convex_reach(first), convex_reach(second)}, smaller = MIN(reaches[0], reaches[1]);
  return (AxisSearch){{first, second}, smaller > 0 ? smaller : reaches[0] + reaches[1], .best = {.gap = -INFINITY}};
}

static Separation3 with_points(const AxisSearch *search, const ClosestPoints3 *closest) {
  Separation3 found = search->best;
  found.points[0] = vec3_along(closest->points[0], found.normal, search->shapes[0]->radius);
  found.points[1] = vec3_along(closest->points[1], found.normal, -search->shapes[1]->radius);
  return found;
}

static Separation3 improved(AxisSearch *search) {
  ClosestPoints3 closest = closest_when_clear(search);
  for (int i = 0; i < MAX_IMPROVEMENTS && try_axis(search, closest.normal); i++) closest = closest_when_clear(search);
  return with_points(search, &closest);
}

Separation3 convex_separation(const Convex *first, const Convex *second) {
  AxisSearch search = search_between(first, second);
  ClosestPoints3 closest = cores_closest_points(first, second);
  if (closest.distance > TOUCHING * search.size) {
    search.best = (Separation3){closest.distance - first->radius - second->radius, .normal = closest.normal};
    return with_points(&search, &closest);
  }
  for (int side = 0; side < 2; side++) try_faces(&search, side);
  if (first->polyhedron && second->polyhedron) try_edge_pairs(&search);
  for (int side = 0; side < 2; side++)
    if (!search.shapes[side]->polyhedron) try_around(&search, side);
  if (convex_is_cylinder(first) || convex_is_cylinder(second)) try_shrunk(&search);
  return improved(&search);
}

Separation3 convex_separation_near(const Convex *first, const Convex *second, Vec3 guess, double depth) {
  AxisSearch search = search_between(first, second);
  try_axis(&search, guess);
  double core_gap = search.best.gap + first->radius + second->radius;
  if (core_gap < -depth || core_gap > CLEARANCE * search.size) return convex_separation(first, second);
  // Its next call goes on from this one's axis.
  ClosestPoints3 closest = closest_when_clear(&search);
  double before = search.best.gap;
  if (try_axis(&search, closest.normal) && search.best.gap > before + SETTLED * search.size) return improved(&search);
  return with_points(&search, &closest);
}
