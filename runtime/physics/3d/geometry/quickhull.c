#include "3d/geometry/quickhull.h"

#include <string.h>

#include "array.h"

// A determinant of three differences then stays below 2^63.
#define GRID_STEPS 1000000.0
// A cloud that is no more steps than this from a line or a plane is so only by rounding.
#define MIN_SPREAD 10.0

typedef struct GridPoint {
  int64_t x, y, z;
} GridPoint;

typedef struct Triangle {
  int corners[3]; // points of the cloud
  GridPoint normal;
  double inverse_length; // of the normal
  bool is_removed;
} Triangle;

// A point that is still outside the hull, with the triangle that it is furthest above.
typedef struct Outsider {
  int point, triangle;
  double height;
} Outsider;

typedef struct Builder {
  ARRAY(GridPoint) points;
  ARRAY(Triangle) triangles;
  ARRAY(Outsider) outsiders;
  IntArray visible;
} Builder;

static GridPoint difference(GridPoint a, GridPoint b) { return (GridPoint){a.x - b.x, a.y - b.y, a.z - b.z}; }
static int64_t dot(GridPoint a, GridPoint b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static GridPoint cross(GridPoint a, GridPoint b) {
  return (GridPoint){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static double length_of(GridPoint v) { return vec3_length((Vec3){(double)v.x, (double)v.y, (double)v.z}); }

static void measure_cloud(const Vec3 *points, int count, Vec3 *low, double *extent) {
  Vec3 high = *low = count > 0 ? points[0] : (Vec3){0, 0, 0};
  for (int i = 1; i < count; i++) {
    *low = (Vec3){MIN(low->x, points[i].x), MIN(low->y, points[i].y), MIN(low->z, points[i].z)};
    high = (Vec3){MAX(high.x, points[i].x), MAX(high.y, points[i].y), MAX(high.z, points[i].z)};
  }
  *extent = vec3_largest(vec3_sub(high, *low));
}

double cloud_extent(const Vec3 *points, int count) {
  double extent;
  measure_cloud(points, count, &(Vec3){0, 0, 0}, &extent);
  return extent;
}

static bool round_to_grid(Builder *builder, const Vec3 *points, int count) {
  Vec3 low;
  double extent;
  measure_cloud(points, count, &low, &extent);
  if (!isnormal(GRID_STEPS / extent)) return false;
  for (int i = 0; i < count; i++) {
    Vec3 at = vec3_scale(vec3_sub(points[i], low), GRID_STEPS / extent);
    array_push(HEAP, builder->points, (GridPoint){(int64_t)(at.x + 0.5), (int64_t)(at.y + 0.5), (int64_t)(at.z + 0.5)});
  }
  return true;
}

static Triangle triangle_of(const Builder *builder, int a, int b, int c) {
  const GridPoint *points = builder->points.items;
  GridPoint normal = cross(difference(points[b], points[a]), difference(points[c], points[a]));
  return (Triangle){{a, b, c}, normal, 1 / MAX(length_of(normal), 1), false};
}

// Its sign is exact.
static double height_above(const Builder *builder, const Triangle *triangle, int point) {
  const GridPoint *points = builder->points.items;
  return (double)dot(triangle->normal, difference(points[point], points[triangle->corners[0]])) *
         triangle->inverse_length;
}

// The distance of a point from the point, line or plane through the first `known` corners.
static double distance_from_span(const Builder *builder, const int *corners, int known, int point) {
  const GridPoint *points = builder->points.items;
  GridPoint offset = difference(points[point], points[corners[0]]);
  if (known == 1) return length_of(offset);
  GridPoint line = difference(points[corners[1]], points[corners[0]]);
  if (known == 2) return length_of(cross(offset, line)) / length_of(line);
  Triangle base = triangle_of(builder, corners[0], corners[1], corners[2]);
  return fabs(height_above(builder, &base, point));
}

static int furthest_from_span(const Builder *builder, const int *corners, int known) {
  int furthest = -1;
  double most = MIN_SPREAD;
  for (int point = 0; point < builder->points.count; point++) {
    double distance = distance_from_span(builder, corners, known, point);
    if (distance <= most) continue;
    most = distance;
    furthest = point;
  }
  return furthest;
}

static bool start_with_tetrahedron(Builder *builder) {
  int corners[4] = {0};
  corners[0] = MAX(furthest_from_span(builder, corners, 1), 0);
  for (int known = 1; known < 4; known++)
    if ((corners[known] = furthest_from_span(builder, corners, known)) < 0) return false;
  Triangle base = triangle_of(builder, corners[0], corners[1], corners[2]);
  bool is_reversed = height_above(builder, &base, corners[3]) > 0;
  int a = corners[0], b = corners[is_reversed ? 2 : 1], c = corners[is_reversed ? 1 : 2], apex = corners[3];
  const int faces[4][3] = {{a, b, c}, {b, a, apex}, {c, b, apex}, {a, c, apex}};
  for (int i = 0; i < 4; i++)
    array_push(HEAP, builder->triangles, triangle_of(builder, faces[i][0], faces[i][1], faces[i][2]));
  return true;
}

// A point that has lost its triangle is either above one of the new ones, which begin at `first`, or inside the hull.
static void reassign_outsiders(Builder *builder, int first) {
  int kept = 0;
  array_each (outsider, builder->outsiders) {
    if (outsider->triangle < 0 || builder->triangles.items[outsider->triangle].is_removed) {
      outsider->height = 0;
      for (int index = first; index < builder->triangles.count; index++) {
        double height = height_above(builder, &builder->triangles.items[index], outsider->point);
        if (height > outsider->height) *outsider = (Outsider){outsider->point, index, height};
      }
    }
    if (outsider->height > 0) builder->outsiders.items[kept++] = *outsider;
  }
  builder->outsiders.count = kept;
}

static bool has_visible_edge(const Builder *builder, int from, int to) {
  array_each (index, builder->visible) {
    const int *corners = builder->triangles.items[*index].corners;
    for (int i = 0; i < 3; i++)
      if (corners[i] == from && corners[(i + 1) % 3] == to) return true;
  }
  return false;
}

// Replaces the triangles that the point is above with a cone from their outline to it.
static void add_point(Builder *builder, int point) {
  int first_new = builder->triangles.count;
  builder->visible.count = 0;
  for (int index = 0; index < first_new; index++) {
    Triangle *triangle = &builder->triangles.items[index];
    if (triangle->is_removed || height_above(builder, triangle, point) <= 0) continue;
    triangle->is_removed = true;
    array_push(HEAP, builder->visible, index);
  }
  array_each (index, builder->visible) {
    Triangle old = builder->triangles.items[*index];
    for (int i = 0; i < 3; i++) {
      int from = old.corners[i], to = old.corners[(i + 1) % 3];
      if (!has_visible_edge(builder, to, from))
        array_push(HEAP, builder->triangles, triangle_of(builder, from, to, point));
    }
  }
  reassign_outsiders(builder, first_new);
}

static void export_hull(const Builder *builder, const Vec3 *points, TriangleHull *hull) {
  int sources[MAX_HULL_VERTICES];
  hull->vertex_count = hull->triangle_count = 0;
  array_each (triangle, builder->triangles) {
    if (triangle->is_removed) continue;
    for (int i = 0; i < 3; i++) {
      int vertex = 0, point = triangle->corners[i];
      while (vertex < hull->vertex_count && sources[vertex] != point) vertex++;
      hull->vertex_count = MAX(hull->vertex_count, vertex + 1);
      sources[vertex] = point;
      hull->vertices[vertex] = points[point];
      hull->corners[hull->triangle_count][i] = vertex;
    }
    hull->triangle_count++;
  }
}

bool quickhull(const Vec3 *points, int count, TriangleHull *hull) {
  Builder builder = {0};
  bool is_solid = round_to_grid(&builder, points, count) && start_with_tetrahedron(&builder);
  if (is_solid) {
    for (int point = 0; point < count; point++) array_push(HEAP, builder.outsiders, (Outsider){point, -1, 0});
    reassign_outsiders(&builder, 0);
    for (int added = 4; added < MAX_HULL_VERTICES && builder.outsiders.count > 0; added++) {
      const Outsider *furthest = builder.outsiders.items;
      array_each (outsider, builder.outsiders)
        if (outsider->height > furthest->height) furthest = outsider;
      add_point(&builder, furthest->point);
    }
    export_hull(&builder, points, hull);
  }
  array_free(HEAP, builder.points);
  array_free(HEAP, builder.triangles);
  array_free(HEAP, builder.outsiders);
  array_free(HEAP, builder.visible);
  return is_solid;
}
