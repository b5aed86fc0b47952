#include "3d/geometry/polyhedron.h"

#include <stdlib.h>

#include "heap.h"

// In face tolerances. Opposite faces of a thinner hull could be taken for one.
#define MIN_THICKNESS 5

typedef struct Merger {
  TriangleHull hull;
  double tolerance;
  int face_of[MAX_HULL_TRIANGLES]; // or -1
  Vec3 areas[MAX_HULL_TRIANGLES];  // twice the area, along the normal
} Merger;

// The normal of a sliver means little, so faces grow from the largest triangles.
static int largest_unmerged(const Merger *merger) {
  int largest = -1;
  for (int i = 0; i < merger->hull.triangle_count; i++)
    if (merger->face_of[i] < 0 && (largest < 0 || vec3_length(merger->areas[i]) > vec3_length(merger->areas[largest])))
      largest = i;
  return largest;
}

// The hull of the points on one side of the way between two corners, by the same method in a plane. A point that stands
// out by less than the tolerance is no corner.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_HULL_VERTICES
static void add_corners_between(Arena *arena, Polyhedron *result, const Merger *merger, bool *is_candidate, Vec3 normal,
                                int from, int to) {
  const Vec3 *vertices = merger->hull.vertices;
  Vec3 outwards = vec3_normalized(vec3_cross(vec3_sub(vertices[to], vertices[from]), normal));
  int furthest = -1;
  double most = merger->tolerance;
  for (int vertex = 0; vertex < merger->hull.vertex_count; vertex++) {
    double distance = vec3_dot(vec3_sub(vertices[vertex], vertices[from]), outwards);
    if (!is_candidate[vertex] || distance <= most) continue;
    most = distance;
    furthest = vertex;
  }
  if (furthest < 0) return;
  is_candidate[furthest] = false;
  add_corners_between(arena, result, merger, is_candidate, normal, from, furthest);
  array_push(arena, result->corners, (uint16_t)furthest);
  add_corners_between(arena, result, merger, is_candidate, normal, furthest, to);
}

static int furthest_candidate(const Merger *merger, const bool *is_candidate, int from) {
  const Vec3 *vertices = merger->hull.vertices;
  int furthest = from;
  for (int vertex = 0; vertex < merger->hull.vertex_count; vertex++)
    if (is_candidate[vertex] &&
        vec3_distance(vertices[vertex], vertices[from]) > vec3_distance(vertices[furthest], vertices[from]))
      furthest = vertex;
  return furthest;
}

static void add_face(Arena *arena, Polyhedron *result, Merger *merger, int seed) {
  const TriangleHull *hull = &merger->hull;
  Vec3 normal = vec3_direction(merger->areas[seed]), origin = hull->vertices[hull->corners[seed][0]];
  bool is_candidate[MAX_HULL_VERTICES] = {false};
  for (int triangle = 0; triangle < hull->triangle_count; triangle++) {
    bool joins = merger->face_of[triangle] < 0;
    for (int i = 0; i < 3; i++)
      joins &=
          fabs(vec3_dot(vec3_sub(hull->vertices[hull->corners[triangle][i]], origin), normal)) <= merger->tolerance;
    if (!joins && triangle != seed) continue;
    merger->face_of[triangle] = result->faces.count;
    for (int i = 0; i < 3; i++) is_candidate[hull->corners[triangle][i]] = true;
  }
  int ends[2] = {furthest_candidate(merger, is_candidate, hull->corners[seed][0])}, first = result->corners.count;
  ends[1] = furthest_candidate(merger, is_candidate, ends[0]);
  for (int side = 0; side < 2; side++) {
    array_push(arena, result->corners, (uint16_t)ends[side]);
    add_corners_between(arena, result, merger, is_candidate, normal, ends[side], ends[1 - side]);
  }
  array_push(arena, result->faces,
             (PolyhedronFace){normal, polyhedron_reach_along(result, normal), first, result->corners.count - first});
}

static void add_edges(Arena *arena, Polyhedron *result, const Merger *merger) {
  const TriangleHull *hull = &merger->hull;
  uint16_t(*face_left_of)[MAX_HULL_VERTICES] = heap_alloc(MAX_HULL_VERTICES * sizeof *face_left_of);
  for (int pass = 0; pass < 2; pass++) {
    for (int triangle = 0; triangle < hull->triangle_count; triangle++) {
      for (int i = 0; i < 3; i++) {
        uint16_t from = (uint16_t)hull->corners[triangle][i], to = (uint16_t)hull->corners[triangle][(i + 1) % 3];
        uint16_t own = face_left_of[from][to] = (uint16_t)merger->face_of[triangle], other = face_left_of[to][from];
        if (pass == 1 && own < other) array_push(arena, result->edges, (PolyhedronEdge){{from, to}, {own, other}});
      }
    }
  }
  free((void *)face_left_of);
}

static void merge_faces(Arena *arena, Polyhedron *result, Merger *merger) {
  const TriangleHull *hull = &merger->hull;
  for (int vertex = 0; vertex < hull->vertex_count; vertex++)
    array_push(arena, result->vertices, hull->vertices[vertex]);
  for (int triangle = 0; triangle < hull->triangle_count; triangle++) {
    const int *corners = hull->corners[triangle];
    Vec3 a = hull->vertices[corners[0]];
    merger->areas[triangle] =
        vec3_cross(vec3_sub(hull->vertices[corners[1]], a), vec3_sub(hull->vertices[corners[2]], a));
    merger->face_of[triangle] = -1;
  }
  for (int seed; (seed = largest_unmerged(merger)) >= 0;) add_face(arena, result, merger, seed);
}

// Rounding makes vertices of points that lie in a face or on an edge. This builds the hull again without them.
static bool keep_only_corners(Merger *merger) {
  Polyhedron rough = {0};
  merge_faces(HEAP, &rough, merger);
  bool is_thick = true, is_corner[MAX_HULL_VERTICES] = {false};
  array_each (face, rough.faces)
    is_thick &= face->offset + polyhedron_reach_along(&rough, vec3_negated(face->normal)) >=
                    MIN_THICKNESS * merger->tolerance ||
                face->count < 3;
  array_each (corner, rough.corners) is_corner[*corner] = true;
  int count = 0;
  for (int vertex = 0; vertex < rough.vertices.count; vertex++)
    if (is_corner[vertex]) rough.vertices.items[count++] = rough.vertices.items[vertex];
  bool is_solid = is_thick && rough.faces.count >= 4 && quickhull(rough.vertices.items, count, &merger->hull);
  polyhedron_free(HEAP, &rough);
  return is_solid;
}

static void list_faces_at_vertices(Arena *arena, Polyhedron *polyhedron) {
  int vertices = polyhedron->vertices.count, count = vertices + 1;
  uint16_t lists[MAX_HULL_VERTICES + 1 + 3 * MAX_HULL_TRIANGLES];
  for (int vertex = 0; vertex < vertices; vertex++) {
    lists[vertex] = (uint16_t)count;
    array_each (edge, polyhedron->edges) {
      for (int side = 0; side < 2 && (edge->vertices[0] == vertex || edge->vertices[1] == vertex); side++) {
        int at = lists[vertex];
        while (at < count && lists[at] != edge->faces[side]) at++;
        if (at == count) lists[count++] = edge->faces[side];
      }
    }
  }
  lists[vertices] = (uint16_t)count;
  array_resize(arena, polyhedron->faces_at_vertices, count);
  memcpy(polyhedron->faces_at_vertices.items, lists, (size_t)count * sizeof *lists);
}

static void measure_reach(Polyhedron *polyhedron) {
  polyhedron->reach = 0;
  array_each (vertex, polyhedron->vertices)
    polyhedron->reach = MAX(polyhedron->reach, vec3_distance(*vertex, polyhedron->mass.center));
}

const char *polyhedron_from_points(Arena *arena, Polyhedron *polyhedron, const Vec3 *points, int count) {
  if (count < 4) return "it needs at least 4 points";
  Merger *merger = heap_alloc(sizeof *merger);
  merger->tolerance = FACE_TOLERANCE * cloud_extent(points, count);
  bool is_solid = quickhull(points, count, &merger->hull) && keep_only_corners(merger);
  if (is_solid) {
    merge_faces(arena, polyhedron, merger);
    add_edges(arena, polyhedron, merger);
    list_faces_at_vertices(arena, polyhedron);
    polyhedron->mass = mass_of_surface(merger->hull.vertices, merger->hull.corners[0], merger->hull.triangle_count);
    measure_reach(polyhedron);
  }
  free(merger);
  return is_solid ? NULL : "it is flat: its points lie in one plane, or within a 10,000th of its size of one";
}

// Bit 0, 1 or 2 of a vertex's number says whether its x, y or z is positive. Faces go -x, +x, -y and so on.
void polyhedron_from_box(Arena *arena, Polyhedron *polyhedron, Vec3 size) {
  const double half[3] = {size.x / 2, size.y / 2, size.z / 2};
  array_reserve(arena, polyhedron->vertices, 8);
  array_reserve(arena, polyhedron->faces, 6);
  array_reserve(arena, polyhedron->corners, 24);
  array_reserve(arena, polyhedron->edges, 12);
  for (int i = 0; i < 8; i++)
    array_push(arena, polyhedron->vertices,
               {i & 1 ? half[0] : -half[0], i & 2 ? half[1] : -half[1], i & 4 ? half[2] : -half[2]});
  for (int axis = 0; axis < 3; axis++) {
    int second = (axis + 1) % 3, third = (axis + 2) % 3, u = 1 << second, v = 1 << third;
    for (int high = 0; high < 2; high++) {
      double normal[3] = {0};
      normal[axis] = high ? 1 : -1;
      array_push(arena, polyhedron->faces,
                 {{normal[0], normal[1], normal[2]}, half[axis], polyhedron->corners.count, 4});
      const int round[4] = {0, high ? u : v, u | v, high ? v : u};
      for (int i = 0; i < 4; i++) array_push(arena, polyhedron->corners, (uint16_t)(high << axis | round[i]));
    }
    for (int i = 0; i < 4; i++) {
      int start = (i & 1) * u | (i >> 1) * v;
      array_push(arena, polyhedron->edges,
                 {{(uint16_t)start, (uint16_t)(start | 1 << axis)},
                  {(uint16_t)(2 * second + (i & 1)), (uint16_t)(2 * third + (i >> 1))}});
    }
  }
  list_faces_at_vertices(arena, polyhedron);
  polyhedron->is_plain_box = true;
  polyhedron->mass = mass_of_box(size);
  measure_reach(polyhedron);
}

void polyhedron_stretch(Polyhedron *polyhedron, Mat3 stretch) {
  polyhedron->is_plain_box &=
      mat3_equal(stretch, mat3_diagonal(vec3_abs((Vec3){stretch.x.x, stretch.y.y, stretch.z.z})));
  Mat3 for_normals = mat3_transposed(mat3_inverse(stretch));
  array_each (vertex, polyhedron->vertices) *vertex = mat3_vector(stretch, *vertex);
  array_each (face, polyhedron->faces) {
    face->normal = vec3_direction(mat3_vector(for_normals, face->normal));
    face->offset = polyhedron_reach_along(polyhedron, face->normal);
    uint16_t *corners = polyhedron->corners.items + face->first;
    for (int i = 0, j = face->count - 1; mat3_determinant(stretch) < 0 && i < j; i++, j--) {
      uint16_t first = corners[i];
      corners[i] = corners[j];
      corners[j] = first;
    }
  }
  polyhedron->mass = mass_stretched(polyhedron->mass, stretch);
  measure_reach(polyhedron);
}

void polyhedron_free(Arena *arena, Polyhedron *polyhedron) {
  array_free(arena, polyhedron->vertices);
  array_free(arena, polyhedron->faces);
  array_free(arena, polyhedron->corners);
  array_free(arena, polyhedron->edges);
  array_free(arena, polyhedron->faces_at_vertices);
}
