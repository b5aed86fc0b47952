#include "contour.h"

enum { MIN_CIRCLE_SEGMENTS = 8, MAX_CIRCLE_SEGMENTS = 2048 };

typedef struct Tracer {
  Contour *contour;
  Affine to_pixels;
  double flatness;
} Tracer;

static void add_point(const Tracer *tracer, Vec2 point) {
  Vec2 pixel = affine_point(tracer->to_pixels, point);
  if (tracer->contour->count == 0 || !vec2_equal(pixel, array_last(*tracer->contour)))
    array_push(HEAP, *tracer->contour, pixel);
}

static int segments_for(const Tracer *tracer, double radius, double sweep) {
  double pixels = radius * MAX(vec2_length(tracer->to_pixels.x_axis), vec2_length(tracer->to_pixels.y_axis));
  double in_circle = fmin(fmax(PI * sqrt(pixels / (2 * tracer->flatness)), MIN_CIRCLE_SEGMENTS), MAX_CIRCLE_SEGMENTS);
  return MAX((int)ceil(in_circle * fabs(sweep) / (2 * PI)), 1);
}

// An end that the next point will repeat must be left out, because rounding would put it slightly elsewhere.
static void add_arc(const Tracer *tracer, Vec2 center, double radius, double start, double sweep, bool with_end) {
  int segments = radius > 0 ? segments_for(tracer, radius, sweep) : 1;
  Affine turn = affine_make((Vec2){0, 0}, sweep / segments, (Vec2){1, 1});
  Vec2 spoke = vec2_scale(vec2_from_angle(start), radius);
  for (int i = 0; i < segments + with_end; i++, spoke = affine_vector(turn, spoke))
    add_point(tracer, vec2_add(center, spoke));
}

static void add_rounded_box(const Tracer *tracer, Vec2 center, Vec2 size, double radius) {
  radius = MIN(radius, MIN(size.x, size.y) / 2);
  Vec2 core = {size.x / 2 - radius, size.y / 2 - radius};
  const Vec2 corners[] = {core, {-core.x, core.y}, {-core.x, -core.y}, {core.x, -core.y}};
  for (int i = 0; i < 4; i++)
    add_arc(tracer, vec2_add(center, corners[i]), radius, i * PI / 2, PI / 2, (i % 2 ? core.y : core.x) > 0);
}

static bool is_whole_turn(const DrawCommand *arc) { return fabs(arc->sweep) >= 2 * PI; }

bool shape_is_closed(const DrawCommand *shape) {
  if (shape->kind == DRAW_ARC) return !shape->style.outline || is_whole_turn(shape);
  return shape->kind != DRAW_LINE && shape->kind != DRAW_POLYLINE;
}

void contour_trace(Contour *contour, const DrawList *list, const DrawCommand *shape, Affine to_pixels,
                   double flatness) {
  const Tracer tracer = {contour, to_pixels, flatness};
  contour->count = 0;
  if (shape->kind == DRAW_RECT || shape->kind == DRAW_CAPSULE) {
    add_rounded_box(&tracer, shape->at, shape->size,
                    shape->kind == DRAW_CAPSULE ? INFINITY : draw_list_options(list, shape)->corner_radius);
  } else if (shape->kind == DRAW_CIRCLE || (shape->kind == DRAW_ARC && is_whole_turn(shape))) {
    add_arc(&tracer, shape->at, shape->radius, 0, 2 * PI, false);
  } else if (shape->kind == DRAW_ARC) {
    if (!shape->style.outline) add_point(&tracer, shape->at);
    add_arc(&tracer, shape->at, shape->radius, shape->start, shape->sweep, true);
  } else if (shape->kind == DRAW_LINE) {
    add_point(&tracer, shape->at);
    add_point(&tracer, shape->to);
  } else {
    for (int i = 0; i < shape->count; i++) add_point(&tracer, list->points.items[shape->first + i]);
  }
  if (shape_is_closed(shape) && contour->count > 1 && vec2_equal(contour->items[0], array_last(*contour)))
    contour->count--;
}

Bounds contour_bounds(const Contour *contour) {
  Bounds bounds = {contour->items[0], contour->items[0]};
  array_each (point, *contour) bounds = bounds_union(bounds, (Bounds){*point, *point});
  return bounds;
}
