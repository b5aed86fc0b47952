#include "polygons.h"

void polygons_close(Arena *arena, Polygons *polygons) {
  int first = polygons->ends.count ? array_last(polygons->ends) : 0;
  if (polygons->points.count - first < 3) {
    polygons->points.count = first;
  } else {
    array_push(arena, polygons->ends, polygons->points.count);
  }
}

void polygons_add(Arena *arena, Polygons *polygons, PolygonView polygon) {
  for (int i = 0; i < polygon.count; i++) array_push(arena, polygons->points, polygon.points[i]);
  polygons_close(arena, polygons);
}

void polygons_free(Arena *arena, Polygons *polygons) {
  array_free(arena, polygons->points);
  array_free(arena, polygons->ends);
}

void polygon_clip(PolygonView polygon, Vec2 normal, double limit, PointArray *clipped) {
  for (int i = 0; i < polygon.count; i++) {
    Vec2 a = polygon.points[i], b = polygon.points[i + 1 < polygon.count ? i + 1 : 0];
    double from = vec2_dot(a, normal) - limit, to = vec2_dot(b, normal) - limit;
    if (from <= 0) array_push(HEAP, *clipped, a);
    if ((from < 0 && to > 0) || (from > 0 && to < 0)) array_push(HEAP, *clipped, vec2_lerp(a, b, from / (from - to)));
  }
}

void polygons_clip(const Polygons *polygons, Bounds box, Polygons *clipped) {
  const Vec2 normals[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
  const double limits[] = {box.max.x, -box.min.x, box.max.y, -box.min.y};
  PointArray stages[2] = {{0}, {0}};
  clipped->points.count = clipped->ends.count = 0;
  for (int index = 0; index < polygons->ends.count; index++) {
    PolygonView polygon = polygons_at(polygons, index);
    if (!bounds_intersect(polygon_bounds(polygon), box)) continue;
    for (int side = 0; side < 4; side++) {
      stages[side % 2].count = 0;
      polygon_clip(polygon, normals[side], limits[side], &stages[side % 2]);
      polygon = polygon_view(&stages[side % 2]);
    }
    polygons_add(HEAP, clipped, polygon);
  }
  array_free(HEAP, stages[0]);
  array_free(HEAP, stages[1]);
}

Bounds polygon_bounds(PolygonView polygon) {
  Bounds bounds = {polygon.points[0], polygon.points[0]};
  for (int i = 1; i < polygon.count; i++) bounds = bounds_union(bounds, (Bounds){polygon.points[i], polygon.points[i]});
  return bounds;
}

bool polygon_is_convex(PolygonView polygon) {
  bool turns_left = false, turns_right = false;
  for (int i = 0; i < polygon.count; i++) {
    double turn =
        vec2_turn(polygon.points[i], polygon.points[(i + 1) % polygon.count], polygon.points[(i + 2) % polygon.count]);
    turns_left |= turn > 0;
    turns_right |= turn < 0;
  }
  return !(turns_left && turns_right);
}

bool polygon_contains(PolygonView polygon, Vec2 point) {
  bool is_inside = false;
  for (int i = 0; i < polygon.count; i++) {
    Vec2 a = polygon.points[i], b = polygon.points[(i + 1) % polygon.count];
    if ((a.y > point.y) != (b.y > point.y)) is_inside ^= point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y);
  }
  return is_inside;
}

void points_reverse(Vec2 *points, int count) {
  for (int low = 0, high = count - 1; low < high; low++, high--) {
    Vec2 swapped = points[low];
    points[low] = points[high];
    points[high] = swapped;
  }
}

double point_segment_distance(Vec2 point, Vec2 a, Vec2 b) {
  Vec2 along = vec2_sub(b, a);
  double fraction = vec2_equal(a, b) ? 0 : vec2_dot(vec2_sub(point, a), along) / vec2_dot(along, along);
  return vec2_distance(point, vec2_lerp(a, b, MAX(0, MIN(fraction, 1))));
}

// The point between two others that strays furthest from the line between them, or 0 if none passes the tolerance.
static int furthest_between(PolygonView polygon, int first, int last, double tolerance) {
  int furthest = 0;
  for (int i = first + 1; i < last; i++) {
    double distance =
        point_segment_distance(polygon.points[i], polygon.points[first], polygon.points[last % polygon.count]);
    if (distance <= tolerance) continue;
    tolerance = distance;
    furthest = i;
  }
  return furthest;
}

void polygon_simplify(PolygonView polygon, double tolerance, int longest_run, PointArray *simplified) {
  IntArray ends = {0};
  for (int end = polygon.count; end > 0; end -= MIN(longest_run, end)) array_push(HEAP, ends, end);
  simplified->count = 0;
  for (int first = 0; ends.count > 0;) {
    int split = furthest_between(polygon, first, array_last(ends), tolerance);
    if (split) {
      array_push(HEAP, ends, split);
    } else {
      array_push(HEAP, *simplified, polygon.points[first]);
      first = array_pop(ends);
    }
  }
  array_free(HEAP, ends);
}

// The cell that has the corner (x, y), and lies from it in the diagonal direction (dx, dy).
static uint8_t cell_beside(const uint8_t *cells, int width, int x, int y, int dx, int dy) {
  return cells[(y - (dy < 0)) * width + x - (dx < 0)];
}

void polygon_trace_cells(const uint8_t *cells, int width, uint8_t outside, int x, int y, int most,
                         PointArray *corners) {
  int start_x = x, start_y = y, dx = 1, dy = 0;
  corners->count = 0;
  do {
    x += dx;
    y += dy;
    int turn = cell_beside(cells, width, x, y, dx - dy, dy + dx) == outside
                   ? 1
                   : -(cell_beside(cells, width, x, y, dx + dy, dy - dx) != outside);
    if (!turn) continue;
    array_push(HEAP, *corners, (Vec2){x, y});
    int former_dx = dx;
    dx = -turn * dy;
    dy = turn * former_dx;
  } while ((x != start_x || y != start_y || dx != 1) && corners->count <= most);
}
