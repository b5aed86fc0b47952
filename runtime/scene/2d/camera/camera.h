// What part of the world is shown.
#pragma once

#include "camera_type.h"
#include "core/running_list.h"
#include "core/shake.h"
#include "registry/families.h"

// Of the Camera, or of a View.
typedef struct Camera {
  ListedComponent listed;
  Vec2 position, offset;
  double height, rotation;
  double smoothing; // seconds in which it closes all but 1/e of its distance from what it follows
  Color background, ambient;
  double unlit_order;
  ShaderList effects;
  ObjectId follow;
  Bounds bounds;   // the view stays within these; NaN if there are none
  Bounds viewport; // of a View

  Shake shake;
  Vec2 before_update, after_update; // its position on either side of this tick's first update
  bool is_counted;                  // in `view_count`
  bool follows_own_object;          // it is a View that has been given no position
  bool is_controlled; // the scene or a script has set it; otherwise the view automatically frames `extent`
  int64_t cut_tick;   // the last tick in which it jumped, or 0 before its first
  Bounds extent;      // of colliders as they were created, so that a falling body does not keep zooming the view out
  bool has_extent;
} Camera;

typedef struct CameraFamilyState {
  RunningList views;
  int view_count; // running or not
} CameraFamilyState;

static inline Camera *camera_of(const Scene *scene) { return (Camera *)singleton_of(scene, &camera_type); }
static inline CameraFamilyState *camera_family_state(const Scene *scene) { return FAMILY_STATE(scene, camera); }

void camera_extend_framing(Scene *scene, Bounds bounds);
// It leaves out shaking.
ViewBox camera_view(const Camera *camera);
Bounds camera_viewport(const Camera *camera);
