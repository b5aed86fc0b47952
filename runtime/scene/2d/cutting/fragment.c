#include "fragment.h"

static int edge_count(const Part *part) { return part->points.count - part->is_path; }

Bulk part_bulk(const Part *part) {
  const Vec2 *points = part->points.items;
  Bulk bulk = {0};
  Vec2 moment = {0, 0};
  for (int i = 0; i < edge_count(part); i++) {
    Vec2 a = vec2_sub(points[i], points[0]), b = vec2_sub(points[(i + 1) % part->points.count], points[0]);
    double length = vec2_distance(a, b),
           area = part->is_path ? 2 * length * MIN_FRAGMENT_THICKNESS : vec2_cross(a, b) / 2;
    bulk.area += area;
    bulk.perimeter += length;
    moment = vec2_add(moment, vec2_scale(vec2_add(a, b), area / (part->is_path ? 2 : 3)));
  }
  bulk.center = bulk.area > 0 ? vec2_add(points[0], vec2_scale(moment, 1 / bulk.area)) : points[0];
  return bulk;
}

Bulk fragment_bulk(const Fragment *fragment) {
  Bulk sum = {0};
  array_each (part, fragment->parts) {
    Bulk own = part_bulk(part);
    sum.area += own.area;
    sum.perimeter += own.perimeter;
    sum.center = sum.area > 0 ? vec2_lerp(sum.center, own.center, own.area / sum.area) : own.center;
  }
  return sum;
}

double fragment_distance(const Fragment *fragment, Vec2 point) {
  double least = INFINITY;
  array_each (part, fragment->parts) {
    if (!part->is_path && polygon_contains(polygon_view(&part->points), point)) return 0;
    const Vec2 *points = part->points.items;
    for (int i = 0; i < edge_count(part); i++)
      least = fmin(least, point_segment_distance(point, points[i], points[(i + 1) % part->points.count]));
  }
  return least;
}

void fragment_free(Fragment *fragment) {
  array_each (part, fragment->parts) array_free(HEAP, part->points);
  array_free(HEAP, fragment->parts);
  array_free(HEAP, fragment->cell);
}

void fragments_free(Fragments *fragments) {
  array_each (fragment, *fragments) fragment_free(fragment);
  array_free(HEAP, *fragments);
}
