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
  double reach; // of its furthest vertex from its centre of mass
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

// The number of the vertex that is furthest in a direction.
int polyhedron_support(const Polyhedron *polyhedron, Vec3 direction);
// Of the faces at that vertex, the one that faces most nearly that way.
int polyhedron_support_face(const Polyhedron *polyhedron, Vec3 direction);
