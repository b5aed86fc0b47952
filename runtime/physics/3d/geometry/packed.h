// A polyhedron as columns of floats, for the vector kernel of the separating axis test. Points are relative to its
// centre.
#pragma once

#include "3d/geometry/polyhedron.h"
#include "simd.h"

// A column has one number for each vertex, face or edge, and a vector takes three columns in a row.
enum { FACE_NORMAL = 0, FACE_OFFSET = 3, FACE_COLUMNS = 4 };
// An edge has two normals, those of its faces. Within each face, a `side` points across the edge and out of the face.
enum { EDGE_START = 0, EDGE_ALONG = 3, EDGE_SIDES = 6, EDGE_NORMALS = 12, EDGE_COLUMNS = 18 };
// A kernel may read this many floats past the last column.
enum { PACKED_PADDING = 16 };

typedef struct PackedPolyhedron {
  int vertex_count; // a multiple of four, to which the last vertex is repeated
  int face_count, edge_count;
  const float *vertices, *faces, *edges;
} PackedPolyhedron;

#define PACKED_VERTICES(vertices) (((vertices) + 3) / 4 * 4)
#define PACKED_SIZE(vertices, faces, edges)                                                                            \
  (3 * PACKED_VERTICES(vertices) + FACE_COLUMNS * (faces) + EDGE_COLUMNS * (edges) + PACKED_PADDING)

SIMD_INLINE Wide packed_heights(const PackedPolyhedron *packed, int first, Vec3 direction) {
  const float *x = packed->vertices + first, *y = x + packed->vertex_count, *z = y + packed->vertex_count;
  return wide_load(x) * (float)direction.x + wide_load(y) * (float)direction.y + wide_load(z) * (float)direction.z;
}

// The least dot product of a vertex with the direction. It is for files that have no more than four lanes.
SIMD_INLINE float packed_lowest(const PackedPolyhedron *packed, Vec3 direction) {
  Wide lowest = packed_heights(packed, 0, direction);
  for (int first = LANES; first < packed->vertex_count; first += LANES)
    lowest = wide_min(lowest, packed_heights(packed, first, direction));
  return least_lane(lowest);
}

// Round its centre, once it is turned.
Bounds3 packed_bounds(const PackedPolyhedron *packed, const Quat *rotation);

// `storage` has room for PACKED_SIZE floats.
PackedPolyhedron polyhedron_pack(const Polyhedron *polyhedron, float *storage);
// The same for one with three vertices.
void triangle_pack(PackedPolyhedron *packed, const Polyhedron *triangle, float *storage);
