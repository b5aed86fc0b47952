#include "boxes.h"

#include "shape_style.h"

#define EDGE_SOFTNESS 1.4 // pixels over which an edge fades; the fade is an S, so it looks one pixel wide
#define MAX_PIXELS 1e5    // beyond this size, a float is too coarse for the distance from an edge
#define SKEW_TOLERANCE 1e-6

// A rounded box about its centre, with y down. Its lengths are in pixels, if the space does not distort it.
typedef struct Box {
  Vec2 half;
  double radius;
  Affine to_pixels;
} Box;

static inline Box box_of(const DrawCommand *shape, const DrawOptions *options, const DrawSpace *space, double zoom) {
  Vec2 right = {1 / zoom, 0}, down = vec2_scale(space->up, -1 / zoom), center = shape->at, half;
  double radius;
  if (shape->kind == DRAW_CIRCLE) {
    radius = shape->radius * zoom;
    half = (Vec2){radius, radius};
  } else if (shape->kind == DRAW_LINE) {
    radius = stroke_width(&shape->style, space) / 2;
    half = (Vec2){vec2_distance(shape->at, shape->to) * zoom / 2 + radius, radius};
    center = vec2_lerp(shape->at, shape->to, 0.5);
    right = vec2_scale(vec2_normalized(vec2_sub(shape->to, shape->at)), 1 / zoom);
    down = vec2_scale(vec2_left(right), -space->up.y);
  } else {
    half = vec2_scale(shape->size, zoom / 2);
    radius = MIN(shape->kind == DRAW_CAPSULE ? INFINITY : options->corner_radius * zoom, MIN(half.x, half.y));
  }
  return (Box){half, radius, affine_compose(space->to_pixels, (Affine){right, down, center})};
}

static inline bool distorts(Affine to_pixels, double zoom) {
  return vec2_dot(to_pixels.x_axis, to_pixels.x_axis) + vec2_dot(to_pixels.y_axis, to_pixels.y_axis) >
         2 * zoom * zoom * (1 + SKEW_TOLERANCE);
}

// Gives the default look a gradient down the screen, whichever way the shape is turned.
static inline void shade(const DrawCommand *shape, const DrawSpace *space, const Box *box, Bounds quad, Fill *fill,
                         Color colors[4]) {
  Vec2 down = {box->to_pixels.x_axis.y, box->to_pixels.y_axis.y};
  double reach = fabs(down.x) * (box->half.x - box->radius) + fabs(down.y) * (box->half.y - box->radius) + box->radius;
  Color color = shape->style.color, top = color_shaded(color, TOP_SHADE), bottom = color_shaded(color, BOTTOM_SHADE);
  double per_pixel = 0.5 / MAX(reach, 0.5);
  for (int i = 0; i < 4; i++)
    colors[i] = color_lerp(top, bottom, (float)(0.5 + vec2_dot(down, bounds_corner(quad, i)) * per_pixel));
  fill->detail = (float)rim_width(space, 2 * MIN(box->half.x, box->half.y) * (box->radius > 0 ? PI / 4 : 1));
  if (fill->detail == 0) return;
  Color rim = color_shaded(color, RIM_SHADE);
  const float channels[] = {rim.r, rim.g, rim.b, rim.a};
  for (int i = 0; i < 4; i++) fill->frame[i] = channel_to_byte(channels[i]);
  fill->mode = shape->kind == DRAW_CIRCLE ? FILL_WHEEL : FILL_RIMMED_BOX;
}

bool box_paint(Mesh *mesh, const DrawCommand *shape, const DrawOptions *options, const DrawSpace *space) {
  const DrawStyle *style = &shape->style;
  bool is_blurred = options->blur > 0, is_sharp = shape->kind == DRAW_RECT && options->corner_radius == 0;
  if (shape->kind == DRAW_LINE ? !is_blurred : shape->kind > DRAW_CAPSULE) return false;
  if (is_sharp && !is_blurred && !style->shaded) return false;
  double zoom = space_zoom(space);
  if (zoom == 0) return true;
  Box box = box_of(shape, options, space, zoom);
  if (!is_blurred && (distorts(space->to_pixels, zoom) || MAX(box.half.x, box.half.y) > MAX_PIXELS)) return false;

  // Multisampling smooths the edges of a sharp rect. A fade would show a seam between two that touch.
  double softness = is_sharp && !is_blurred ? 0 : MAX(options->blur * zoom, EDGE_SOFTNESS);
  bool is_ring = style->outline && shape->kind != DRAW_LINE;
  Fill fill = {{(float)box.half.x, (float)box.half.y, (float)box.radius, (float)softness},
               .detail = is_ring ? (float)stroke_width(style, space) : 0,
               .mode = is_ring ? FILL_RING : FILL_BOX};
  // The half pixel keeps the quad's own multisampled edge outside the fade.
  double margin = (softness + fill.detail) / 2 + (softness > 0 ? 0.5 : 0);
  Bounds quad = bounds_grown(bounds_around((Vec2){0, 0}, box.half), margin);
  Color bottom = bottom_color(shape, options), colors[4] = {style->color, style->color, bottom, bottom};
  if (style->shaded) shade(shape, space, &box, quad, &fill, colors);
  mesh_rect(mesh, quad, box.to_pixels, colors, &fill);
  return true;
}
