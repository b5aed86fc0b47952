#include "viewport.h"

#include "input.h"

#define ZOOM_PER_STEP 1.2
enum { MAX_ZOOM_STEPS = 40 };

static double shrinkage(double steps) { return portable_pow(ZOOM_PER_STEP, -steps); }

bool viewport_moved(const Viewport *viewport) {
  return viewport->zoom_steps != 0 || !vec2_equal(viewport->pan, (Vec2){0, 0});
}

void viewport_reset(Viewport *viewport) { *viewport = (Viewport){.shown = viewport->shown, .width = viewport->width}; }

void viewport_pan(Viewport *viewport, Vec2 shift) {
  viewport->pan = vec2_add(viewport->pan, vec2_scale((Vec2){-shift.x, shift.y}, viewport_metres_per_unit(viewport)));
}

void viewport_zoom(Viewport *viewport, double steps, Vec2 pointer) {
  steps = CLAMP(viewport->zoom_steps + steps, -MAX_ZOOM_STEPS, MAX_ZOOM_STEPS) - viewport->zoom_steps;
  Vec2 pivot = viewport_to_world(viewport, pointer);
  Bounds before = viewport->shown;
  Bounds after = {vec2_lerp(pivot, before.min, shrinkage(steps)), vec2_lerp(pivot, before.max, shrinkage(steps))};
  Vec2 shift = vec2_sub(vec2_lerp(after.min, after.max, 0.5), vec2_lerp(before.min, before.max, 0.5));
  *viewport = (Viewport){vec2_add(viewport->pan, shift), viewport->zoom_steps + steps, after, viewport->width};
}

static ViewBox moved_box(const Viewport *viewport, ViewBox box) {
  return (ViewBox){vec2_add(box.center, viewport->pan), vec2_scale(box.size, shrinkage(viewport->zoom_steps))};
}

void viewport_apply(Viewport *viewport, DrawView *view, double blend, double ui_width) {
  view->previous = moved_box(viewport, view->previous);
  view->current = moved_box(viewport, view->current);
  viewport->shown = draw_view_bounds(view, blend, ui_width / UI_HEIGHT);
}

double viewport_metres_per_unit(const Viewport *viewport) {
  return (viewport->shown.max.y - viewport->shown.min.y) / UI_HEIGHT;
}

Vec2 viewport_to_world(const Viewport *viewport, Vec2 pointer) {
  double scale = viewport_metres_per_unit(viewport);
  return (Vec2){viewport->shown.min.x + pointer.x * scale, viewport->shown.max.y - pointer.y * scale};
}

Vec2 viewport_to_screen(const Viewport *viewport, Vec2 point) {
  double scale = viewport_metres_per_unit(viewport);
  return (Vec2){(point.x - viewport->shown.min.x) / scale, (viewport->shown.max.y - point.y) / scale};
}

void viewport_resize(Viewport *viewport, const WindowState *window) { viewport->width = window->ui_width; }
double viewport_game_width(const Viewport *viewport) { return viewport->width; }

Vec2 viewport_to_game(const Viewport *viewport, Vec2 pointer) {
  (void)viewport;
  return pointer;
}

Vec2 viewport_game_to_world(const Viewport *viewport, Vec2 point) { return viewport_to_world(viewport, point); }
