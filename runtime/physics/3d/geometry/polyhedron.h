// A convex polyhedron, whose faces are polygons. Contact manifolds need whole faces, so triangles that lie in one plane
// are merged.
#pragma once

#include "3d/geometry/mass.h"
#include "3d/geometry/quickhull.h"
#include "array.h"

// As a fraction of the extent: how far from a face's plane its corners may be.
#define FACE_TOLERANCE 2e-5

typedef struct PolyhedronFace {
  Vec3 normal;      // outwards, of length 1
  double offset;    // the greatest dot product of a vertex with the normal
  int first, count; // in `corners`
} PolyhedronFace;

typedef struct PolyhedronEdge {
  uint16_t vertices[2], faces[2];
} PolyhedronEdge;

// A zeroed one is empty.
typedef struct Polyhedron {
  ARRAY(Vec3) vertices;
  ARRAY(PolyhedronFace) faces;
  ARRAY(uint16_t) corners; // the vertices of each face, anticlockwise from outside
  ARRAY(PolyhedronEdge) edges;
  // It begins with where each vertex's list of faces starts, and where the last ends. The lists follow.
  ARRAY(uint16_t) faces_at_vertices;
  MassProperties3 mass;
  double reach;      // of its furthest vertex from its centre of mass
  bool is_plain_box; // it is numbered and lies as polyhedron_from_box leaves it
} Polyhedron;

// Fills an empty one with the hull of any finite points. Returns NULL, or why they have none.
const char *polyhedron_from_points(Arena *arena, Polyhedron *polyhedron, const Vec3 *points, int count);
// The same with a box around the origin, which may be as thin as you like.
void polyhedron_from_box(Arena *arena, Polyhedron *polyhedron, Vec3 size);
// Puts it through a linear map, which may shear or mirror it but not flatten it.
void polyhedron_stretch(Polyhedron *polyhedron, Mat3 stretch);
void polyhedron_free(Arena *arena, Polyhedron *polyhedron);

static inline Vec3 face_corner(const Polyhedron *polyhedron, const PolyhedronFace *face, int corner) {
  return polyhedron->vertices.items[polyhedron->corners.items[face->first + corner]];
}

// Of a plain box.
static inline Vec3 box_half_size(const Polyhedron *polyhedron) { return polyhedron->vertices.items[7]; }

// The number of the vertex that is furthest in a direction.
ALWAYS_INLINE int polyhedron_support(const Polyhedron *polyhedron, Vec3 direction) {
  if (polyhedron->is_plain_box) return (direction.x > 0) | (direction.y > 0) << 1 | (direction.z > 0) << 2;
  int best = 0;
  double most = -INFINITY;
  for (int vertex = 0; vertex < polyhedron->vertices.count; vertex++) {
    double reach = vec3_dot(polyhedron->vertices.items[vertex], direction);
    best = reach > most ? vertex : best;
    most = reach > most ? reach : most;
  }
  return best;
}

// The dot product of that vertex with the direction.
ALWAYS_INLINE double polyhedron_reach_along(const Polyhedron *polyhedron, Vec3 direction) {
  if (polyhedron->is_plain_box) return vec3_dot(box_half_size(polyhedron), vec3_abs(direction));
  double most = -INFINITY;
  for (int vertex = 0; vertex < polyhedron->vertices.count; vertex++) {
    double reach = vec3_dot(polyhedron->vertices.items[vertex], direction);
    most = reach > most ? reach : most;
  }
  return most;
}

// Of the faces at that vertex, the one that faces most nearly that way.
ALWAYS_INLINE int polyhedron_support_face(const Polyhedron *polyhedron, Vec3 direction) {
  if (polyhedron->is_plain_box) {
    const int faces[3] = {direction.x > 0, 2 + (direction.y > 0), 4 + (direction.z > 0)};
    Vec3 size = vec3_abs(direction);
    int is_z = size.z > MAX(size.x, size.y);
    return faces[2 * is_z + (!is_z & (size.y > size.x))];
  }
  int support = polyhedron_support(polyhedron, direction), best = 0;
  double most = -INFINITY;
  const uint16_t *lists = polyhedron->faces_at_vertices.items;
  for (const uint16_t *face = lists + lists[support]; face < lists + lists[support + 1]; face++) {
    double facing = vec3_dot(polyhedron->faces.items[*face].normal, direction);
    best = facing > most ? *face : best;
    most = facing > most ? facing : most;
  }
  return best;
}
