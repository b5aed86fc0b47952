#include "ribbons.h"

#include "shapes.h"

typedef struct RibbonPainter {
  const DrawRibbon *ribbon;
  Affine to_pixels;
  double now;
} RibbonPainter;

// The direction to the left of the segment that ends at a point, or zero if there is no such segment.
static Vec2 left_of_segment(const DrawRibbon *ribbon, int end) {
  if (end <= 0 || end >= ribbon->count || ribbon->points[end].follows_gap) return (Vec2){0, 0};
  return left_of_edge(ribbon->points[end - 1].position, ribbon->points[end].position);
}

// The two sides of the ribbon where it was laid at `time`, which is within the segment that ends at a point.
static void cross_section(const RibbonPainter *painter, int end, double time, Vertex *left, Vertex *right) {
  const DrawRibbon *ribbon = painter->ribbon;
  RibbonPoint from = ribbon->points[end - 1], to = ribbon->points[end];
  double share = (time - from.time) / (to.time - from.time), age = (painter->now - time) / ribbon->duration;
  Vec2 own = left_of_segment(ribbon, end), center = vec2_lerp(from.position, to.position, share);
  Vec2 side =
      vec2_lerp(miter(left_of_segment(ribbon, end - 1), own), miter(own, left_of_segment(ribbon, end + 1)), share);
  side = vec2_scale(side, (ribbon->width + (ribbon->end_width - ribbon->width) * age) / 2);
  Color color = color_lerp(ribbon->color, ribbon->end_color, (float)age);
  *left = (Vertex){affine_point(painter->to_pixels, vec2_add(center, side)), {age, 0}, color};
  *right = (Vertex){affine_point(painter->to_pixels, vec2_sub(center, side)), {age, 1}, color};
}

void ribbon_paint(Mesh *mesh, const DrawRibbon *ribbon, Affine to_pixels, double blend) {
  RibbonPainter painter = {ribbon, to_pixels, ribbon->times[0] + (ribbon->times[1] - ribbon->times[0]) * blend};
  for (int end = 1; end < ribbon->count; end++) {
    double from = MAX(ribbon->points[end - 1].time, painter.now - ribbon->duration);
    double to = MIN(ribbon->points[end].time, painter.now);
    if (from >= to || ribbon->points[end].follows_gap) continue;
    Vertex corners[4];
    cross_section(&painter, end, from, &corners[0], &corners[1]);
    cross_section(&painter, end, to, &corners[3], &corners[2]);
    mesh_quad(mesh, corners, &(Fill){.mode = FILL_FLAT});
  }
}
