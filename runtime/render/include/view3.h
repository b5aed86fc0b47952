// A perspective view of the 3D world, and how it maps to a rectangle of the screen, whose y is down.
#pragma once

#include "geometry3.h"

typedef struct View3 {
  Pose3 pose;           // it looks along its own -z
  double distance;      // to the point that it looks at, and orbits
  double field_of_view; // radians, from the bottom to the top
  double scale;         // metres: the size of what matters in it, which sets the near plane and the reach of shadows
} View3;

typedef struct Ray3 {
  Vec3 origin, direction; // the direction has length 1
} Ray3;

// A change to a view that keeps it facing its target. A zeroed one changes nothing.
typedef struct Orbit {
  double yaw, pitch; // radians; a positive pitch looks further up
  double zoom_steps; // positive is closer
} Orbit;

// The three low bits of `corner` choose the high end of x, y and z.
static inline Vec3 bounds3_corner(Bounds3 bounds, int corner) {
  return (Vec3){corner & 1 ? bounds.max.x : bounds.min.x, corner & 2 ? bounds.max.y : bounds.min.y,
                corner & 4 ? bounds.max.z : bounds.min.z};
}

static inline Vec3 view3_forward(const View3 *view) { return quat_rotate(view->pose.rotation, (Vec3){0, 0, -1}); }
static inline Vec3 view3_target(const View3 *view) {
  return vec3_along(view->pose.position, view3_forward(view), view->distance);
}
static inline double view3_near(const View3 *view) { return view->scale / 128; }

View3 view3_lerp(const View3 *from, const View3 *to, double blend);
// Half of the width and the height that it shows at a depth of 1.
Vec2 view3_slopes(const View3 *view, Bounds area);
// How far in front of the view a point is.
double view3_depth(const View3 *view, Vec3 point);
// The point must have a positive depth.
Vec2 view3_to_area(const View3 *view, Bounds area, Vec3 point);
Ray3 view3_ray(const View3 *view, Bounds area, Vec2 point);
// How many of the area's units a metre covers at that depth.
double view3_units_per_metre(const View3 *view, Bounds area, double depth);

View3 view3_orbited(View3 view, Orbit orbit);
// Adds a drag of the mouse, in drawUI units, and notches of the wheel. `view` is the one that the orbit is applied to,
// which it keeps from going over the poles.
Orbit orbit_moved(Orbit orbit, const View3 *view, Vec2 drag, double notches);
