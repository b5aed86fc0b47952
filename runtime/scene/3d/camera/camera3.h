// From where the 3D world is seen.
#pragma once

#include "3d/world/world_state.h"
#include "camera3_type.h"
#include "core/shake.h"

typedef struct Camera3 {
  Component base;
  Vec3 position, target; // NaN for one that is automatic
  Vec3 offset, up;
  double field_of_view;
  double smoothing; // seconds in which it closes all but 1/e of its distance from what it follows
  ObjectId follow;
  Color background, ambient;
  bool grid;

  Shake shake;
  int64_t cut_tick;                 // the last tick in which it jumped, or 0 before its first
  Vec3 before_update, after_update; // its target on either side of this tick's first update
  Orbit orbit;                      // of an automatic view
  Vec2 last_pointer;
  double aspect; // of the screen in the last tick, or 0 before the first

  // The widest box is kept out of the world's extent, since a floor may be far larger than what stands on it.
  ComponentId floor;
  Bounds3 floor_bounds;
} Camera3;

static inline Camera3 *camera3_of(const Scene *scene) { return (Camera3 *)singleton_of(scene, &camera3_type); }

// framing.c
// As world3_extend_framing, for a box.
void camera3_frame_box(Scene *scene, ComponentId box, Bounds3 bounds);
// Of everything as it was created.
Bounds3 camera3_extent(const Scene *scene);
// The part of that which an automatic view shows.
Bounds3 camera3_subject(const Scene *scene);
// The view that shows all of the bounds, from above and a little to the right. The target may be NULL.
View3 view_framing(Bounds3 bounds, const Vec3 *target, double field_of_view, double aspect);
