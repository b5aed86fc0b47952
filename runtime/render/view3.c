#include "view3.h"

#define RADIANS_PER_UNIT 0.006 // of a drag
#define ZOOM_PER_STEP 1.15
#define MAX_PITCH 1.55
enum { MAX_ZOOM_STEPS = 40 };

View3 view3_lerp(const View3 *from, const View3 *to, double blend) {
  return (View3){{vec3_lerp(from->pose.position, to->pose.position, blend),
                  quat_slerp(from->pose.rotation, to->pose.rotation, blend)},
                 from->distance + (to->distance - from->distance) * blend,
                 from->field_of_view + (to->field_of_view - from->field_of_view) * blend,
                 from->scale + (to->scale - from->scale) * blend};
}

Vec2 view3_slopes(const View3 *view, Bounds area) {
  Vec2 size = vec2_sub(area.max, area.min), edge = vec2_from_angle(view->field_of_view / 2);
  return (Vec2){edge.y / edge.x * size.x / size.y, edge.y / edge.x};
}

double view3_depth(const View3 *view, Vec3 point) { return -pose3_local_point(view->pose, point).z; }

double view3_units_per_metre(const View3 *view, Bounds area, double depth) {
  return (area.max.y - area.min.y) / (2 * view3_slopes(view, area).y * depth);
}

Vec2 view3_to_area(const View3 *view, Bounds area, Vec3 point) {
  Vec3 local = pose3_local_point(view->pose, point);
  return vec2_add(vec2_lerp(area.min, area.max, 0.5),
                  vec2_scale((Vec2){local.x, -local.y}, view3_units_per_metre(view, area, -local.z)));
}

Ray3 view3_ray(const View3 *view, Bounds area, Vec2 point) {
  Vec2 from_center = vec2_sub(point, vec2_lerp(area.min, area.max, 0.5));
  Vec3 local = {from_center.x, -from_center.y, -view3_units_per_metre(view, area, 1)};
  return (Ray3){view->pose.position, quat_rotate(view->pose.rotation, vec3_direction(local))};
}

View3 view3_orbited(View3 view, Orbit orbit) {
  if (orbit.yaw == 0 && orbit.pitch == 0 && orbit.zoom_steps == 0) return view;
  Vec3 target = view3_target(&view);
  Quat pitched = quat_compose(view.pose.rotation, quat_around((Vec3){1, 0, 0}, orbit.pitch));
  double shrinkage = portable_pow(ZOOM_PER_STEP, -orbit.zoom_steps);
  view.pose.rotation = quat_normalized(quat_compose(quat_around((Vec3){0, 1, 0}, orbit.yaw), pitched));
  view.scale *= shrinkage;
  view.distance *= shrinkage;
  view.pose.position = vec3_along(target, view3_forward(&view), -view.distance);
  return view;
}

Orbit orbit_moved(Orbit orbit, const View3 *view, Vec2 drag, double notches) {
  orbit.zoom_steps = CLAMP(orbit.zoom_steps + notches, -MAX_ZOOM_STEPS, MAX_ZOOM_STEPS);
  if (!isfinite(drag.x + drag.y) || (drag.x == 0 && drag.y == 0)) return orbit;
  double own_pitch = quat_to_euler(view->pose.rotation).x;
  orbit.yaw = remainder(orbit.yaw - drag.x * RADIANS_PER_UNIT, 2 * PI);
  orbit.pitch = CLAMP(orbit.pitch - drag.y * RADIANS_PER_UNIT, -MAX_PITCH - own_pitch, MAX_PITCH - own_pitch);
  return orbit;
}
