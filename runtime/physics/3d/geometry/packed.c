#include "3d/geometry/packed.h"

#include "simd.h"

static void put(float *columns, int column, int count, int index, Vec3 vector) {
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
    // The other face's normal leans across the edge, unless the two faces are a triangle's front and back.
    double leaning = vec3_dot(side, polyhedron->faces.count == 2 ? outwards : normals[1 - i]);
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
  return (PackedPolyhedron){vertex_count, face_count, edge_count, storage, faces, edges, false};
}

SIMD_INLINE Wide heights_of(const PackedPolyhedron *packed, int first, Vec3 direction) {
  const float *x = packed->vertices + first, *y = x + packed->vertex_count, *z = y + packed->vertex_count;
  return wide_load(x) * (float)direction.x + wide_load(y) * (float)direction.y + wide_load(z) * (float)direction.z;
}

SIMD_INLINE float least_lane(Wide values) {
  float lanes[LANES];
  wide_store(lanes, values);
  float least = lanes[0];
  EACH_LANE(lane) least = MIN(lanes[lane], least);
  return least + 0.0F; // whichever zero came first, the result is the positive one
}

float packed_lowest(const PackedPolyhedron *packed, Vec3 direction) {
  Wide lowest = heights_of(packed, 0, direction);
  for (int first = LANES; first < packed->vertex_count; first += LANES)
    lowest = wide_min(lowest, heights_of(packed, first, direction));
  return least_lane(lowest);
}

Bounds3 packed_bounds(const PackedPolyhedron *packed, const Quat *rotation) {
  Mat3 rows = mat3_from_quat(quat_inverse(*rotation));
  const Vec3 directions[3] = {rows.x, rows.y, rows.z};
  float low[3], high[3];
  for (int axis = 0; axis < 3; axis++) {
    Wide lowest = heights_of(packed, 0, directions[axis]), highest = lowest;
    for (int first = LANES; first < packed->vertex_count; first += LANES) {
      Wide heights = heights_of(packed, first, directions[axis]);
      lowest = wide_min(lowest, heights), highest = wide_max(highest, heights);
    }
    low[axis] = least_lane(lowest), high[axis] = -least_lane(-highest);
  }
  return (Bounds3){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}
