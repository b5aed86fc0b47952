// What an automatic 3D view shows.
#include "camera3.h"

#define FRAMING_MARGIN 1.1
#define MIN_FRAMED_SIZE 3.0     // metres, so that a lone ball has room to move
#define LEAST_FLOOR_MARGIN 10.0 // metres of a floor that are shown around what else there is
#define FLOOR_MARGIN_SHARE 0.1
#define EVERYDAY_FLOOR 1000.0 // square metres
#define FLOOR_SHARE 0.92
static const Vec3 usual_angles = {-0.36, 0.42, 0};

static double footprint(Bounds3 bounds) { return bounds3_size(bounds).x * bounds3_size(bounds).z; }

void camera3_frame_box(Scene *scene, ComponentId box, Bounds3 bounds) {
  Camera3 *camera = camera3_of(scene);
  bool replaces = !id_is_none(camera->floor) && !id_equal(camera->floor, box);
  if (replaces && footprint(bounds) <= footprint(camera->floor_bounds)) {
    world3_extend_framing(scene, bounds);
    return;
  }
  if (replaces) world3_extend_framing(scene, camera->floor_bounds);
  camera->floor = box;
  camera->floor_bounds = bounds;
}

Bounds3 camera3_extent(const Scene *scene) {
  const Camera3 *camera = camera3_of(scene);
  const World3FamilyState *world = world3_family_state(scene);
  if (id_is_none(camera->floor)) return world->has_extent ? world->extent : (Bounds3){{0, 0, 0}, {0, 0, 0}};
  return world->has_extent ? bounds3_union(world->extent, camera->floor_bounds) : camera->floor_bounds;
}

Bounds3 camera3_subject(const Scene *scene) {
  const World3FamilyState *world = world3_family_state(scene);
  Bounds3 whole = camera3_extent(scene);
  if (!world->has_extent) return whole;
  double margin = MAX(LEAST_FLOOR_MARGIN, FLOOR_MARGIN_SHARE * vec3_largest(bounds3_size(world->extent)));
  Bounds3 near = bounds3_grown(world->extent, margin);
  // A floor of everyday size is shown but for its corners, wherever things stand on it.
  if (footprint(whole) <= EVERYDAY_FLOOR)
    near = bounds3_around(bounds3_center(whole), vec3_scale(bounds3_size(whole), FLOOR_SHARE / 2));
  near.min.y = whole.min.y, near.max.y = whole.max.y;
  return bounds3_union(world->extent, (Bounds3){vec3_max(whole.min, near.min), vec3_min(whole.max, near.max)});
}

// How far back the view must be for the bounds to be within its sides, below its top and above its bottom.
typedef struct Clearances {
  double sides, top, bottom;
} Clearances;

static Clearances clearances_of(Bounds3 bounds, Pose3 pose, Vec2 slopes) {
  Clearances back = {-INFINITY, -INFINITY, -INFINITY};
  for (int i = 0; i < 8; i++) {
    Vec3 corner = pose3_local_point(pose, bounds3_corner(bounds, i));
    back =
        (Clearances){MAX(back.sides, corner.z + fabs(corner.x) / slopes.x),
                     MAX(back.top, corner.z + corner.y / slopes.y), MAX(back.bottom, corner.z - corner.y / slopes.y)};
  }
  return back;
}

View3 view_framing(Bounds3 bounds, const Vec3 *target, double field_of_view, double aspect) {
  View3 view = {{target ? *target : bounds3_center(bounds), quat_from_euler(usual_angles)},
                .field_of_view = field_of_view};
  Vec2 slopes = vec2_scale(view3_slopes(&view, (Bounds){{0, 0}, {aspect, 1}}), 1 / FRAMING_MARGIN);
  if (vec3_largest(bounds3_size(bounds)) < MIN_FRAMED_SIZE)
    bounds = bounds3_grown(bounds, (MIN_FRAMED_SIZE - vec3_largest(bounds3_size(bounds))) / 2);
  // What is nearer looks larger, so looking at the centre would leave the bounds low on the screen.
  Clearances back = clearances_of(bounds, view.pose, slopes);
  if (!target) view.pose.position.y += (back.top - back.bottom) / 2 * slopes.y;
  back = clearances_of(bounds, view.pose, slopes);
  view.scale = view.distance = MAX(back.sides, MAX(back.top, back.bottom));
  view.pose.position = vec3_along(view.pose.position, view3_forward(&view), -view.distance);
  return view;
}
