// The handles on the screen: drawing them, and finding the one under the pointer.
#include "debug_legend.h"
#include "editor_handles.h"

// In units of the screen.
enum { REACH = 8, KNOB = 5, OTHER_ANCHOR_RADIUS = 11, ARROW_TIP = 13, ARROW_GAP = 14, RING_SEGMENTS = 48 };

#define RIM 1.5F // A dark one makes a handle stand out on any colours.

static const Color axis_colors[] = {{1, 0.36F, 0.33F, 1}, {0.45F, 0.87F, 0.35F, 1}, {0.35F, 0.6F, 1, 1}};

void editor_draw_line(Ui *ui, const Viewport *viewport, bool is_3d, Vec3 from, Vec3 to, DrawStyle style) {
  Vec2 ends[2] = {viewport_to_screen(viewport, vec3_xy(from)), viewport_to_screen(viewport, vec3_xy(to))};
  if (!is_3d || viewport3_project_line(viewport, from, to, ends)) draw_list_line(&ui->list, ends[0], ends[1], style);
}

void editor_draw_bounds(Ui *ui, const Viewport *viewport, bool is_3d, Bounds3 bounds, DrawStyle style) {
  int corners = is_3d ? 8 : 4;
  for (int corner = 0; corner < corners; corner++)
    for (int bit = 1; bit < corners; bit *= 2)
      if (!(corner & bit))
        editor_draw_line(ui, viewport, is_3d, bounds3_corner(bounds, corner), bounds3_corner(bounds, corner | bit),
                         style);
}

static bool project(const HandleContext *context, Vec3 point, Vec2 *at) {
  return viewport_project(context->viewport, context->is_3d, point, at);
}

static Vec3 point_on_ring(const Handle *ring, int segment) {
  Quat turn = quat_around(ring->axis, 2 * PI * segment / RING_SEGMENTS);
  return vec3_add(ring->center, quat_rotate(turn, vec3_sub(ring->point, ring->center)));
}

// Leaves out the first `gap` units of the line.
static double distance_to_line(const HandleContext *context, Vec3 from, Vec3 to, double gap, Vec2 pointer) {
  Vec2 start, end;
  if (!project(context, from, &start) || !project(context, to, &end)) return INFINITY;
  double length = vec2_distance(start, end);
  if (length <= gap) return INFINITY;
  double along = vec2_dot(vec2_sub(pointer, start), vec2_sub(end, start)) / length;
  return vec2_distance(pointer, vec2_lerp(start, end, CLAMP(along, gap, length) / length));
}

static double distance_to(const Handle *handle, const HandleContext *context, Vec2 pointer) {
  if (handle->kind == HANDLE_ARROW) return distance_to_line(context, handle->center, handle->point, ARROW_GAP, pointer);
  double distance = INFINITY;
  for (int i = 0; handle->kind == HANDLE_RING && i < RING_SEGMENTS; i++)
    distance =
        fmin(distance, distance_to_line(context, point_on_ring(handle, i), point_on_ring(handle, i + 1), 0, pointer));
  Vec2 at;
  if (handle->kind == HANDLE_RING || !project(context, handle->point, &at)) return distance;
  return fabs(vec2_distance(at, pointer) - (handle->kind == HANDLE_OTHER_ANCHOR ? OTHER_ANCHOR_RADIUS : 0));
}

const Handle *handles_find(const Handles *handles, const HandleContext *context, Vec2 pointer) {
  const Handle *found = NULL;
  double nearest = REACH;
  array_each (handle, *handles) {
    double distance = distance_to(handle, context, pointer);
    if (distance > nearest) continue;
    found = handle;
    nearest = distance;
  }
  return found;
}

static void draw_arrow_tip(Ui *ui, Vec2 from, Vec2 tip, Color color) {
  Vec2 back = vec2_scale(vec2_normalized(vec2_sub(from, tip)), ARROW_TIP), side = vec2_scale(vec2_left(back), 0.4);
  Vec2 corners[] = {tip, vec2_add(tip, vec2_add(back, side)), vec2_add(tip, vec2_sub(back, side))};
  if (vec2_equal(from, tip)) return;
  draw_list_polygon(&ui->list, corners, 3, (DrawStyle){ui_panel_color, 2 * RIM, .outline = true});
  draw_list_polygon(&ui->list, corners, 3, (DrawStyle){.color = color});
}

static void draw_knob(Ui *ui, Vec2 at, double radius, bool is_square, Color color) {
  for (int rim = 1; rim >= 0; rim--) {
    DrawStyle style = {.color = rim ? ui_panel_color : color};
    double size = radius + RIM * rim;
    is_square ? draw_list_rect(&ui->list, at, (Vec2){2 * size, 2 * size}, style)
              : draw_list_circle(&ui->list, at, size, style);
  }
}

static Color color_of(const Handle *handle) {
  switch (handle->kind) {
  case HANDLE_ARROW:
  case HANDLE_RING: return axis_colors[handle->index];
  case HANDLE_ANCHOR:
  case HANDLE_OTHER_ANCHOR: return legend_stroke(LEGEND_JOINT).color;
  case HANDLE_ANGLE_LIMIT:
  case HANDLE_SLIDE_LIMIT: return handle->is_unset ? ui_dim_color : ui_accent_color;
  default: return handle->kind == HANDLE_NEW_POINT ? ui_dim_color : ui_text_color;
  }
}

static void draw_lines(const Handle *handle, const HandleContext *context, Ui *ui, DrawStyle stroke) {
  const Viewport *viewport = context->viewport;
  HandleKind kind = handle->kind;
  for (int i = 0; kind == HANDLE_RING && i < RING_SEGMENTS; i++)
    editor_draw_line(ui, viewport, context->is_3d, point_on_ring(handle, i), point_on_ring(handle, i + 1), stroke);
  if (kind == HANDLE_ARROW || kind == HANDLE_OTHER_ANCHOR || kind == HANDLE_ANGLE_LIMIT || kind == HANDLE_SLIDE_LIMIT)
    editor_draw_line(ui, viewport, context->is_3d, handle->center, handle->point, stroke);
  Vec2 at;
  if (kind == HANDLE_OTHER_ANCHOR && project(context, handle->point, &at))
    draw_list_circle(&ui->list, at, OTHER_ANCHOR_RADIUS, stroke);
}

static void draw_handle(const Handle *handle, const HandleContext *context, Ui *ui, Color color) {
  HandleKind kind = handle->kind;
  draw_lines(handle, context, ui, (DrawStyle){ui_panel_color, HIGHLIGHT_WIDTH + RIM, .outline = true});
  draw_lines(handle, context, ui, (DrawStyle){color, HIGHLIGHT_WIDTH, .outline = true});
  Vec2 at, center;
  if (kind == HANDLE_RING || kind == HANDLE_OTHER_ANCHOR || !project(context, handle->point, &at)) return;
  if (kind != HANDLE_ARROW)
    draw_knob(ui, at, kind == HANDLE_NEW_POINT ? KNOB - 2 : KNOB - (kind == HANDLE_SIDE), kind == HANDLE_SIDE, color);
  else if (project(context, handle->center, &center))
    draw_arrow_tip(ui, center, at, color);
}

void handles_draw(const Handles *handles, const HandleContext *context, Ui *ui, const Handle *lit_or_null) {
  array_each (handle, *handles)
    draw_handle(handle, context, ui, handle == lit_or_null ? ui_range_color : color_of(handle));
}
