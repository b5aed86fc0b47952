// Builds the triangles of plain shapes.
#pragma once

#include "model_asset.h"

// A zeroed mesh is empty. Where a vertex has a normal of zero, each triangle is lit as flat.
typedef struct TriangleMesh {
  ARRAY(ModelVertex) vertices;
  IntArray corners;
} TriangleMesh;

void triangle_mesh_free(TriangleMesh *mesh);
ModelVertex model_vertex(Vec3 position, Vec3 normal, Vec2 uv);

// Each of these three spans -1 to 1 along every axis. `sides` is a multiple of 4.
void triangle_mesh_add_box(TriangleMesh *mesh);
// No vertex is quite on the equator, so the halves can be pulled apart into a capsule.
void triangle_mesh_add_sphere(TriangleMesh *mesh, int sides);
void triangle_mesh_add_cylinder(TriangleMesh *mesh, int sides);
// A convex polygon, whose points run anticlockwise.
void triangle_mesh_add_face(TriangleMesh *mesh, const Vec3 *points, int count, Vec3 normal);

// Gives each vertex the mean normal of its triangles, weighted by their areas. The normals must start as zero.
void smooth_normals(ModelVertex *vertices, int vertex_count, const int *corners, int corner_count);
