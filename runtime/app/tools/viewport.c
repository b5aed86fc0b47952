#include "viewport.h"

#include "input.h"

#define ZOOM_PER_STEP 1.2
#define LEAST_SLOPE 0.01 // of a ray against a plane that can be pointed at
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

void viewport_hold(Viewport *viewport, const DrawList *list) {
  // This one is for a scene that has nothing in 3D yet.
  static const Vec3 eye = {3, 4, 7};
  View3 usual = {{eye, quat_look_along(vec3_normalized(vec3_negated(eye)), (Vec3){0, 1, 0})},
                 vec3_length(eye),
                 PI / 3,
                 vec3_length(eye)};
  viewport->is_held = true;
  viewport->held_view3 = list->world3.is_shown ? list->world3.current : usual;
  viewport->held_box = (draw_list_hides_camera(list) ? list->extra_views.items[0] : list->view).current;
  viewport->held_box.shake = (Vec2){0, 0};
}

void viewport_fit_held(Viewport *viewport, Bounds screen, Bounds part) {
  double factor = (screen.max.x - screen.min.x) / MAX(part.max.x - part.min.x, 1);
  Vec2 middle = vec2_lerp(part.min, part.max, 0.5);
  ViewBox *box = &viewport->held_box;
  box->size = vec2_scale(box->size, factor);
  box->center = vec2_lerp(affine_point(affine_inverse(view_box_to_area(*box, screen)), middle), box->center, 2);
  View3 *view = &viewport->held_view3;
  view->pose.position = vec3_along(view3_target(view), view3_forward(view), -factor * view->distance);
  view->distance *= factor;
  view->scale *= factor;
  Ray3 ray = view3_ray(view, screen, middle);
  Vec3 seen = vec3_along(ray.origin, ray.direction, view->distance / vec3_dot(ray.direction, view3_forward(view)));
  view->pose.position = vec3_add(view->pose.position, vec3_sub(view3_target(view), seen));
}

void viewport_apply(Viewport *viewport, DrawList *list, double blend, Bounds screen) {
  if (viewport->is_held) {
    list->extra_views.count = 0;
    list->view.previous = list->view.current = viewport->held_box;
    list->world3.previous = list->world3.current = viewport->held_view3;
  }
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

bool viewport_project(const Viewport *viewport, bool is_3d, Vec3 point, Vec2 *at) {
  if (is_3d) return viewport3_project(viewport, point, at);
  *at = viewport_to_screen(viewport, vec3_xy(point));
  return true;
}

Ray3 viewport_ray(const Viewport *viewport, bool is_3d, Vec2 pointer) {
  if (is_3d) return view3_ray(&viewport->view3, viewport->screen, pointer);
  Vec2 point = viewport_to_world(viewport, pointer);
  return (Ray3){{point.x, point.y, 1}, {0, 0, -1}};
}

double viewport_unit_at(const Viewport *viewport, bool is_3d, Vec3 point) {
  const View3 *view = &viewport->view3;
  if (!is_3d) return viewport_metres_per_unit(viewport);
  return 1 / view3_units_per_metre(view, viewport->screen, MAX(view3_depth(view, point), view3_near(view)));
}

bool ray_meets_plane(Ray3 ray, Vec3 point, Vec3 normal, Vec3 *hit) {
  double slope = vec3_dot(ray.direction, normal);
  if (fabs(slope) < LEAST_SLOPE) return false;
  double distance = vec3_dot(vec3_sub(point, ray.origin), normal) / slope;
  if (distance >= 0) *hit = vec3_along(ray.origin, ray.direction, distance);
  return distance >= 0;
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
