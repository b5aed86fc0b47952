#include "shapes.h"

#include "shape_style.h"

#define MAX_MITER 3.0      // times the stroke's offset
#define CURVE_FLATNESS 0.1 // pixels

static const Fill flat = {.mode = FILL_FLAT};

// A gradient from the top of a shape to its bottom.
typedef struct Paint {
  Affine to_uv; // from pixels
  Color top, bottom;
} Paint;

static inline Vertex painted(const Paint *paint, Vec2 at) {
  Vec2 uv = affine_point(paint->to_uv, at);
  return (Vertex){at, uv, color_lerp(paint->top, paint->bottom, (float)uv.y)};
}

static void paint_quad(Mesh *mesh, const Paint *paint, Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  mesh_quad(mesh, (Vertex[]){painted(paint, a), painted(paint, b), painted(paint, c), painted(paint, d)}, &flat);
}

// Maps the contour's bounds, along the axes that `to_upright` gives, onto the unit square.
static Affine unit_square_over(const Contour *contour, Affine to_upright) {
  Vec2 first = affine_point(to_upright, contour->items[0]);
  Bounds bounds = {first, first};
  array_each (point, *contour)
    bounds = bounds_union(bounds, bounds_around(affine_point(to_upright, *point), (Vec2){0, 0}));
  Vec2 size = vec2_sub(bounds.max, bounds.min), scale = {size.x > 0 ? 1 / size.x : 0, size.y > 0 ? 1 / size.y : 0};
  return affine_compose((Affine){{scale.x, 0}, {0, scale.y}, {-bounds.min.x * scale.x, -bounds.min.y * scale.y}},
                        to_upright);
}

static Paint paint_of(const Contour *contour, const DrawCommand *shape, const DrawOptions *options,
                      const DrawSpace *space) {
  Color color = shape->style.color;
  if (shape->style.shaded)
    return (Paint){unit_square_over(contour, AFFINE_IDENTITY), color_shaded(color, TOP_SHADE),
                   color_shaded(color, BOTTOM_SHADE)};
  Paint paint = {.top = color, .bottom = bottom_color(shape, options)};
  if ((options->has_gradient || options->material) && affine_determinant(space->to_pixels) != 0) {
    Affine upright = {{1, 0}, vec2_scale(space->up, -1), {0, 0}};
    paint.to_uv = options->uv_is_position
                      ? affine_inverse(space->to_pixels)
                      : unit_square_over(contour, affine_inverse(affine_compose(space->to_pixels, upright)));
  }
  return paint;
}

// Every shape but a polygon can be seen whole from its first point.
static void fill(Mesh *mesh, ShapeScratch *scratch, const Paint *paint, bool is_fan) {
  const Vec2 *points = scratch->contour.items;
  int count = scratch->contour.count;
  if (count < 3) return;
  if (is_fan) {
    for (int i = 1; i + 1 < count; i += 2)
      paint_quad(mesh, paint, points[0], points[i], points[i + 1], points[MIN(i + 2, count - 1)]);
    return;
  }
  array_resize(HEAP, scratch->triangles, 3 * (count - 2));
  const int *corner = scratch->triangles.items;
  for (int left = polygon_triangulate(&scratch->triangulator, points, count, scratch->triangles.items); left > 0;
       left--, corner += 3)
    paint_quad(mesh, paint, points[corner[0]], points[corner[1]], points[corner[2]], points[corner[2]]);
}

Vec2 miter(Vec2 before, Vec2 after) {
  Vec2 middle = vec2_normalized(vec2_add(before, after));
  return vec2_scale(middle, 1 / MAX(MAX(vec2_dot(middle, before), vec2_dot(middle, after)), 1 / MAX_MITER));
}

static Vec2 miter_at(const Contour *contour, int index, bool is_closed) {
  const Vec2 *points = contour->items;
  int count = contour->count;
  int before = is_closed ? (index + count - 1) % count : MAX(index - 1, 0);
  int after = is_closed ? (index + 1) % count : MIN(index + 1, count - 1);
  return miter(left_of_edge(points[before], points[index]), left_of_edge(points[index], points[after]));
}

// Fills the band between two distances to the left of the contour.
static void stroke(Mesh *mesh, const Contour *contour, bool is_closed, double from, double to, const Paint *paint) {
  Vec2 step = miter_at(contour, 0, is_closed);
  for (int i = 0; i < contour->count - !is_closed; i++) {
    int next = (i + 1) % contour->count;
    Vec2 start = contour->items[i], end = contour->items[next], next_step = miter_at(contour, next, is_closed);
    paint_quad(mesh, paint, vec2_add(start, vec2_scale(step, to)), vec2_add(start, vec2_scale(step, from)),
               vec2_add(end, vec2_scale(next_step, from)), vec2_add(end, vec2_scale(next_step, to)));
    step = next_step;
  }
}

static void paint_rim(Mesh *mesh, const Contour *contour, const DrawCommand *shape, const DrawSpace *space,
                      Bounds bounds) {
  Vec2 size = vec2_sub(bounds.max, bounds.min);
  double area = polygon_signed_area(contour->items, contour->count);
  double width = rim_width(space, fabs(area) / MAX(size.x, size.y));
  if (width == 0) return;
  Color color = color_shaded(shape->style.color, RIM_SHADE);
  Paint paint = {.top = color, .bottom = color};
  stroke(mesh, contour, true, 0, copysign(width, area), &paint);
  if (shape->kind != DRAW_CIRCLE) return;
  Vec2 spoke[] = {affine_point(space->to_pixels, shape->at), contour->items[0]};
  stroke(mesh, &(Contour){spoke, 2, 2}, false, -width / 2, width / 2, &paint);
}

void shape_paint(Mesh *mesh, ShapeScratch *scratch, const DrawList *list, const DrawCommand *shape,
                 const DrawSpace *space) {
  const Contour *contour = &scratch->contour;
  contour_trace(&scratch->contour, list, shape, space->to_pixels, CURVE_FLATNESS);
  if (contour->count < 2) return;
  bool is_closed = shape_is_closed(shape), is_stroked = shape->style.outline || !is_closed;
  double reach = is_stroked ? stroke_width(&shape->style, space) / 2 : 0;
  Bounds bounds = bounds_grown(contour_bounds(contour), reach * MAX_MITER);
  if (!mesh_sees(mesh, bounds)) return;
  Paint paint = paint_of(contour, shape, draw_list_options(list, shape), space);
  if (is_stroked) {
    stroke(mesh, contour, is_closed, -reach, reach, &paint);
    return;
  }
  fill(mesh, scratch, &paint, shape->kind != DRAW_POLYGON);
  if (shape->style.shaded) paint_rim(mesh, contour, shape, space, bounds);
}

void shape_scratch_free(ShapeScratch *scratch) {
  array_free(HEAP, scratch->contour);
  triangulator_free(&scratch->triangulator);
  array_free(HEAP, scratch->triangles);
}
