#include "3d/geometry/packed.h"

#include "simd3.h"

ALWAYS_INLINE void put(float *columns, int column, int count, int index, Vec3 vector) {
  columns[column * count + index] = (float)vector.x;
  columns[(column + 1) * count + index] = (float)vector.y;
  columns[(column + 2) * count + index] = (float)vector.z;
}

static void pack_edge(const Polyhedron *polyhedron, int index, float *columns) {
  const PolyhedronEdge *edge = &polyhedron->edges.items[index];
  int count = polyhedron->edges.count;
  Vec3 start = polyhedron->vertices.items[edge->vertices[0]];
  Vec3 along = vec3_sub(polyhedron->vertices.items[edge->vertices[1]], start);
  Vec3 outwards = vec3_sub(start, polyhedron->mass.center);
  Vec3 normals[2] = {polyhedron->faces.items[edge->faces[0]].normal, polyhedron->faces.items[edge->faces[1]].normal};
  put(columns, EDGE_START, count, index, outwards);
  put(columns, EDGE_ALONG, count, index, along);
  for (int i = 0; i < 2; i++) {
    Vec3 side = vec3_cross(along, normals[i]);
    // The other face's normal leans across the edge.
    double leaning = vec3_dot(side, normals[1 - i]);
    put(columns, EDGE_SIDES + 3 * i, count, index, leaning < 0 ? vec3_negated(side) : side);
    put(columns, EDGE_NORMALS + 3 * i, count, index, normals[i]);
  }
}

PackedPolyhedron polyhedron_pack(const Polyhedron *polyhedron, float *storage) {
  int vertex_count = PACKED_VERTICES(polyhedron->vertices.count), face_count = polyhedron->faces.count,
      edge_count = polyhedron->edges.count;
  float *faces = storage + 3 * vertex_count, *edges = faces + FACE_COLUMNS * face_count;
  for (int i = 0; i < vertex_count; i++)
    put(storage, 0, vertex_count, i,
        vec3_sub(polyhedron->vertices.items[MIN(i, polyhedron->vertices.count - 1)], polyhedron->mass.center));
  for (int i = 0; i < face_count; i++) {
    const PolyhedronFace *face = &polyhedron->faces.items[i];
    put(faces, FACE_NORMAL, face_count, i, face->normal);
    faces[FACE_OFFSET * face_count + i] = (float)(face->offset - vec3_dot(face->normal, polyhedron->mass.center));
  }
  for (int i = 0; i < edge_count; i++) pack_edge(polyhedron, i, edges);
  memset(edges + EDGE_COLUMNS * edge_count, 0, PACKED_PADDING * sizeof(float));
  return (PackedPolyhedron){vertex_count, face_count, edge_count, storage, faces, edges};
}

// Its edges go anticlockwise round its first face, and the second is the back of that.
void triangle_pack(PackedPolyhedron *packed, const Polyhedron *triangle, float *storage) {
  float *faces = storage + 3 * PACKED_VERTICES(3), *edges = faces + FACE_COLUMNS * 2;
  const Vec3 *vertices = triangle->vertices.items, normal = triangle->faces.items[0].normal;
#pragma GCC unroll 3
  for (int i = 0; i < 3; i++) {
    Vec3 start = vec3_sub(vertices[i], triangle->mass.center), along = vec3_sub(vertices[(i + 1) % 3], vertices[i]);
    put(storage, 0, PACKED_VERTICES(3), i, start);
    if (i == 2) put(storage, 0, PACKED_VERTICES(3), 3, start);
    put(edges, EDGE_START, 3, i, start);
    put(edges, EDGE_ALONG, 3, i, along);
    for (int face = 0; face < 2; face++) {
      put(edges, EDGE_SIDES + 3 * face, 3, i, vec3_cross(along, normal));
      put(edges, EDGE_NORMALS + 3 * face, 3, i, face ? vec3_negated(normal) : normal);
    }
  }
  for (int face = 0; face < 2; face++) {
    put(faces, FACE_NORMAL, 2, face, face ? vec3_negated(normal) : normal);
    faces[FACE_OFFSET * 2 + face] = 0;
  }
  memset(edges + EDGE_COLUMNS * 3, 0, PACKED_PADDING * sizeof(float));
  *packed = (PackedPolyhedron){PACKED_VERTICES(3), 2, 3, storage, faces, edges};
}

Bounds3 packed_bounds(const PackedPolyhedron *packed, const Quat *rotation) {
  Mat3 rows = mat3_from_quat(quat_inverse(*rotation));
  Wide3 low = wide3(INFINITY, INFINITY, INFINITY), high = wide3(-INFINITY, -INFINITY, -INFINITY);
  for (int first = 0; first < packed->vertex_count; first += LANES) {
    Wide x = packed_heights(packed, first, rows.x), y = packed_heights(packed, first, rows.y),
         z = packed_heights(packed, first, rows.z);
    low = (Wide3){wide_min(low.x, x), wide_min(low.y, y), wide_min(low.z, z)};
    high = (Wide3){wide_max(high.x, x), wide_max(high.y, y), wide_max(high.z, z)};
  }
  return (Bounds3){{least_lane(low.x), least_lane(low.y), least_lane(low.z)},
                   {-least_lane(-high.x), -least_lane(-high.y), -least_lane(-high.z)}};
}
