#include "viewport.h"

#include "input.h"

#define ZOOM_PER_STEP 1.2
enum { MAX_ZOOM_STEPS = 40 };

static double shrinkage(double steps) { return portable_pow(ZOOM_PER_STEP, -steps); }

bool viewport_moved(const Viewport *viewport) {
  Orbit orbit = viewport->orbit;
  if (orbit.yaw != 0 || orbit.pitch != 0 || orbit.zoom_steps != 0 || !vec3_is_zero(viewport->pan3)) return true;
  return viewport->zoom_steps != 0 || !vec2_equal(viewport->pan, (Vec2){0, 0});
}

void viewport_reset(Viewport *viewport) {
  viewport->pan = (Vec2){0, 0};
  viewport->zoom_steps = 0;
  viewport->orbit = (Orbit){0};
  viewport->pan3 = (Vec3){0, 0, 0};
}

static Affine active_to_window(const Viewport *viewport) {
  const ShownView *view = &viewport->views[viewport->active];
  return viewport->view_count > 0 ? view_box_to_area(view->box, view->area) : AFFINE_IDENTITY;
}

void viewport_pan(Viewport *viewport, Vec2 shift) {
  viewport->pan = vec2_sub(viewport->pan, affine_vector(affine_inverse(active_to_window(viewport)), shift));
}

void viewport_zoom(Viewport *viewport, double steps, Vec2 pointer) {
  steps = CLAMP(viewport->zoom_steps + steps, -MAX_ZOOM_STEPS, MAX_ZOOM_STEPS) - viewport->zoom_steps;
  ViewBox *box = &viewport->views[viewport->active].box;
  Vec2 center = vec2_lerp(viewport_to_world(viewport, pointer), box->center, shrinkage(steps));
  viewport->pan = vec2_add(viewport->pan, vec2_sub(center, box->center));
  viewport->zoom_steps += steps;
  box->center = center;
  box->size = vec2_scale(box->size, shrinkage(steps));
}

static ViewBox moved_box(const Viewport *viewport, ViewBox box) {
  box.center = vec2_add(box.center, viewport->pan);
  box.size = vec2_scale(box.size, shrinkage(viewport->zoom_steps));
  return box;
}

static DrawView moved_view(Viewport *viewport, DrawView view, double blend, bool is_shown) {
  view.previous = moved_box(viewport, view.previous);
  view.current = moved_box(viewport, view.current);
  Bounds area = viewport_area(view.viewport, viewport->screen);
  if (is_shown && area.min.x < area.max.x && area.min.y < area.max.y)
    viewport->views[viewport->view_count++] = (ShownView){view_box_lerp(view.previous, view.current, blend), area};
  return view;
}

void viewport_apply(Viewport *viewport, DrawList *list, double blend, Bounds screen) {
  viewport->screen = screen;
  viewport->view_count = 0;
  viewport3_apply(viewport, list, blend);
  list->view = moved_view(viewport, list->view, blend, !draw_list_hides_camera(list));
  for (int i = 0; i < list->extra_views.count; i++)
    viewport->moved_views[i] = moved_view(viewport, list->extra_views.items[i], blend, true);
  list->extra_views.items = viewport->moved_views;
  viewport->active = CLAMP(viewport->active, 0, MAX(viewport->view_count - 1, 0));
}

static int topmost_view_at(const Viewport *viewport, Vec2 pointer) {
  int view = MAX(viewport->view_count - 1, 0);
  while (view > 0 && !bounds_contain(viewport->views[view].area, pointer)) view--;
  return view;
}

void viewport_follow_pointer(Viewport *viewport, const WindowState *window) {
  if (viewport->view_count == 0) viewport->screen = (Bounds){{0, 0}, {window->ui_width, SCREEN_HEIGHT}};
  viewport->active = topmost_view_at(viewport, window->pointer);
}

double viewport_metres_per_unit(const Viewport *viewport) { return 1 / vec2_length(active_to_window(viewport).x_axis); }

Vec2 viewport_to_world(const Viewport *viewport, Vec2 pointer) {
  return affine_point(affine_inverse(active_to_window(viewport)), pointer);
}

Vec2 viewport_to_screen(const Viewport *viewport, Vec2 point) {
  return affine_point(active_to_window(viewport), point);
}

// The window's units in one of the game's.
static double game_unit(const Viewport *viewport) {
  return (viewport->screen.max.y - viewport->screen.min.y) / SCREEN_HEIGHT;
}

double viewport_game_width(const Viewport *viewport) {
  return (viewport->screen.max.x - viewport->screen.min.x) / game_unit(viewport);
}

Vec2 viewport_to_game(const Viewport *viewport, Vec2 pointer) {
  return vec2_scale(vec2_sub(pointer, viewport->screen.min), 1 / game_unit(viewport));
}

Vec2 viewport_game_to_world(const Viewport *viewport, Vec2 point) {
  if (viewport->view_count == 0) return (Vec2){0, 0};
  Vec2 pointer = vec2_add(viewport->screen.min, vec2_scale(point, game_unit(viewport)));
  ShownView view = viewport->views[topmost_view_at(viewport, pointer)];
  view.box.shake = (Vec2){0, 0};
  return affine_point(affine_inverse(view_box_to_area(view.box, view.area)), pointer);
}
