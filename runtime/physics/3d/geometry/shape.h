// A solid once it has been stretched, with all that collisions need of it. It never changes.
#pragma once

#include "3d/geometry/convex.h"
#include "3d/geometry/packed.h"
#include "core/tree.h"
#include "physics3_collider.h"

// Metres: shapes this near each other have a contact. Small and thin shapes have a smaller margin.
#define MAX_CONTACT_MARGIN 0.02

typedef struct TriangleMesh {
  ARRAY(Vec3) vertices;
  IntArray corners;
  Tree tree; // of the triangles
} TriangleMesh;

typedef struct Shape3 {
  Convex convex;      // at the origin; unused for a mesh
  TriangleMesh *mesh; // NULL for a convex shape
  Polyhedron polyhedron;
  PackedPolyhedron packed;
  MassProperties3 mass;
  Bounds3 bounds;
  bool is_box;         // it was given as one, and fills its bounds
  bool fills_bounds;   // it is a box along its own axes
  double core_reach;   // from the centre of mass: how far from there turning the shape can move its surface
  double inner_radius; // of a ball round that centre which lies inside
  double margin;
  uint64_t key;
  int references;
} Shape3;

// It is the same for equal solids and stretches, and never 0.
uint64_t shape3_key(const Solid *solid, Mat3 stretch);
Shape3 *shape3_create(Arena *arena, const Solid *solid, Mat3 stretch);
void shape3_destroy(Arena *arena, Shape3 *shape);

// A convex shape, or one triangle of a mesh, at a pose. It points into itself, so it cannot be copied.
typedef struct Piece {
  Convex convex;
  const PackedPolyhedron *packed; // NULL if it is round, and for a triangle until piece_pack
  struct {
    Polyhedron polyhedron;
    PackedPolyhedron packed;
    Vec3 vertices[3];
    PolyhedronFace faces[2];
    float storage[PACKED_SIZE(3, 2, 3)];
  } triangle;
} Piece;

// `triangle` matters only for a mesh.
void piece_of(Piece *piece, const Shape3 *shape, int triangle, Pose3 pose);
void piece_pack(Piece *piece);

static inline bool piece_is_triangle(const Piece *piece) {
  return piece->convex.polyhedron == &piece->triangle.polyhedron;
}

// In the mesh's frame.
ALWAYS_INLINE Bounds3 triangle_bounds(const TriangleMesh *mesh, int triangle) {
  const int *corners = mesh->corners.items + 3 * triangle;
  const Vec3 *vertices = mesh->vertices.items;
  return bounds3_with(bounds3_with((Bounds3){vertices[corners[0]], vertices[corners[0]]}, vertices[corners[1]]),
                      vertices[corners[2]]);
}
