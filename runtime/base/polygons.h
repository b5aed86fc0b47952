// Lists of polygons, and the operations on outlines that several layers need.
#pragma once

#include "array.h"
#include "geometry.h"

typedef ARRAY(Vec2) PointArray;

// Closed outlines, one after another. A zeroed list is empty.
typedef struct Polygons {
  PointArray points;
  IntArray ends; // of each outline, in `points`
} Polygons;

typedef struct PolygonView {
  const Vec2 *points;
  int count;
} PolygonView;

static inline PolygonView polygons_at(const Polygons *polygons, int index) {
  int first = index ? polygons->ends.items[index - 1] : 0;
  return (PolygonView){polygons->points.items + first, polygons->ends.items[index] - first};
}

static inline PolygonView polygon_view(const PointArray *points) { return (PolygonView){points->items, points->count}; }

// Makes an outline of the points that were pushed since the last, or drops them if they are fewer than three.
void polygons_close(Arena *arena, Polygons *polygons);
void polygons_add(Arena *arena, Polygons *polygons, PolygonView polygon);
void polygons_free(Arena *arena, Polygons *polygons);
// Replaces `clipped`, which is on the heap, with the parts within the box. The winding number of each point inside the
// box stays as it was, though a concave outline may then run along a side and back.
void polygons_clip(const Polygons *polygons, Bounds box, Polygons *clipped);

// One step of the Sutherland-Hodgman algorithm: appends the part where dot(point, normal) <= limit, on the heap.
void polygon_clip(PolygonView polygon, Vec2 normal, double limit, PointArray *clipped);
// It must have a point.
Bounds polygon_bounds(PolygonView polygon);
bool polygon_is_convex(PolygonView polygon);
bool polygon_contains(PolygonView polygon, Vec2 point);
void points_reverse(Vec2 *points, int count);
double point_segment_distance(Vec2 point, Vec2 a, Vec2 b);

// The Douglas-Peucker algorithm. Replaces `simplified`, which is on the heap, with those points of a closed outline
// that keep it within `tolerance`. It keeps at least one in every `longest_run`, which bounds the time that it takes.
void polygon_simplify(PolygonView polygon, double tolerance, int longest_run, PointArray *simplified);

// Walks between the cells of a grid, round a region of those that are not `outside`, and lists where it turns. It
// starts along x from the low corner of the cell (x, y), which must be a corner of the region, and lists that corner
// last. Where two cells meet only at a corner it turns away. It gives up once it has listed more than `most`.
void polygon_trace_cells(const uint8_t *cells, int width, uint8_t outside, int x, int y, int most, PointArray *corners);
