#include "draw_view.h"

static const Vec2 usual_window = {1280, 720};

ViewBox view_box_lerp(ViewBox from, ViewBox to, double blend) {
  double turn = remainder(to.rotation - from.rotation, 2 * PI);
  return (ViewBox){vec2_lerp(from.center, to.center, blend), vec2_lerp(from.size, to.size, blend),
                   to.rotation - turn * (1 - blend), vec2_lerp(from.shake, to.shake, blend)};
}

static double shown_height(ViewBox box, double aspect) { return MAX(box.size.y, box.size.x / aspect); }

Affine view_box_to_area(ViewBox box, Bounds area) {
  Vec2 size = vec2_sub(area.max, area.min), turn = vec2_from_angle(box.rotation);
  double zoom = size.y / shown_height(box, size.x / size.y);
  Affine to_area = {vec2_scale(turn, zoom), {turn.y * zoom, -turn.x * zoom}, {0, 0}};
  to_area.origin =
      vec2_sub(vec2_lerp(area.min, area.max, 0.5), affine_vector(to_area, vec2_add(box.center, box.shake)));
  return to_area;
}

Bounds view_box_bounds(ViewBox box, double aspect) {
  Vec2 turn = vec2_from_angle(box.rotation), center = vec2_add(box.center, box.shake);
  double up = shown_height(box, aspect) / 2, across = up * aspect;
  Vec2 half = {fabs(turn.x) * across + fabs(turn.y) * up, fabs(turn.y) * across + fabs(turn.x) * up};
  return (Bounds){vec2_sub(center, half), vec2_add(center, half)};
}

Bounds viewport_area(Bounds viewport, Bounds screen) {
  Vec2 size = vec2_sub(screen.max, screen.min);
  Affine to_screen = {{size.x, 0}, {0, size.y}, screen.min};
  return (Bounds){affine_point(to_screen, viewport.min), affine_point(to_screen, viewport.max)};
}

static Vec2 largest_of_shape(Vec2 shape, Vec2 room, bool by_whole_numbers) {
  double scale = MIN(room.x / shape.x, room.y / shape.y);
  if (by_whole_numbers && scale >= 1) scale = floor(scale);
  return (Vec2){MAX(round(shape.x * scale), 1), MAX(round(shape.y * scale), 1)};
}

static Vec2 screen_size(const WindowSettings *settings, Vec2 room) {
  if (settings->resolution.y > 0) return largest_of_shape(settings->resolution, room, true);
  return settings->aspect > 0 ? largest_of_shape((Vec2){settings->aspect, 1}, room, false) : room;
}

Vec2 window_settings_size(const WindowSettings *settings) {
  if (settings->size.y > 0) return settings->size;
  Vec2 resolution = settings->resolution;
  return resolution.x > usual_window.x || resolution.y > usual_window.y ? resolution
                                                                        : screen_size(settings, usual_window);
}

double window_settings_width(const WindowSettings *settings) {
  Vec2 size = window_settings_size(settings);
  return SCREEN_HEIGHT * size.x / size.y;
}

Bounds window_settings_screen(const WindowSettings *settings, Vec2 pixels) {
  Vec2 size = screen_size(settings, pixels), corner = {floor((pixels.x - size.x) / 2), floor((pixels.y - size.y) / 2)};
  return (Bounds){corner, vec2_add(corner, size)};
}
