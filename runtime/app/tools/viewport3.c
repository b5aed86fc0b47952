// The 3D part of the viewport: the game's own view, as the user has orbited, panned and zoomed it.
#include "viewport.h"

static View3 moved_view(const Viewport *viewport, View3 view) {
  view.pose.position = vec3_add(view.pose.position, viewport->pan3);
  return view3_orbited(view, viewport->orbit);
}

void viewport3_apply(Viewport *viewport, DrawList *list, double blend) {
  DrawList3 *world = &list->world3;
  viewport->shows_3d = world->is_shown && !draw_list_hides_camera(list);
  if (!viewport->shows_3d) return;
  viewport->game_view3 = view3_lerp(&world->previous, &world->current, blend);
  viewport->view3 = moved_view(viewport, viewport->game_view3);
  world->previous = moved_view(viewport, world->previous);
  world->current = moved_view(viewport, world->current);
}

void viewport3_orbit(Viewport *viewport, Vec2 shift, double zoom_steps) {
  viewport->orbit = orbit_moved(viewport->orbit, &viewport->game_view3, shift, zoom_steps);
  viewport->view3 = moved_view(viewport, viewport->game_view3);
}

void viewport3_pan(Viewport *viewport, Vec2 shift) {
  const View3 *view = &viewport->view3;
  double zoom = view3_units_per_metre(view, viewport->screen, MAX(view->distance, view->scale / 2));
  viewport->pan3 = vec3_along(viewport->pan3, quat_rotate(view->pose.rotation, (Vec3){-shift.x, shift.y, 0}), 1 / zoom);
  viewport->view3 = moved_view(viewport, viewport->game_view3);
}

Vec3 viewport3_to_world(const Viewport *viewport, Vec2 pointer, double depth) {
  Ray3 ray = view3_ray(&viewport->view3, viewport->screen, pointer);
  return vec3_along(ray.origin, ray.direction, depth / vec3_dot(ray.direction, view3_forward(&viewport->view3)));
}

bool viewport3_project(const Viewport *viewport, Vec3 point, Vec2 *at) {
  if (view3_depth(&viewport->view3, point) < view3_near(&viewport->view3)) return false;
  *at = view3_to_area(&viewport->view3, viewport->screen, point);
  return true;
}

bool viewport3_project_line(const Viewport *viewport, Vec3 from, Vec3 to, Vec2 ends[2]) {
  const View3 *view = &viewport->view3;
  double ahead[2] = {view3_depth(view, from) - view3_near(view), view3_depth(view, to) - view3_near(view)};
  if (MAX(ahead[0], ahead[1]) <= 0 || vec3_equal(from, to)) return false;
  for (int i = 0; i < 2; i++) {
    Vec3 end = ahead[i] < 0 ? vec3_lerp(from, to, ahead[0] / (ahead[0] - ahead[1])) : i == 0 ? from : to;
    ends[i] = view3_to_area(view, viewport->screen, end);
  }
  return bounds_intersect(bounds_union((Bounds){ends[0], ends[0]}, (Bounds){ends[1], ends[1]}), viewport->screen);
}
