// Drawing colliders.
#pragma once

#include "2d/presenter/presenter.h"
#include "collider.h"

// How far the collider extends from its object's origin, at most.
static inline double collider_bounding_radius(const ColliderComponent *collider) {
  return bounding_radius(collider->base.object, collider->settings->offset,
                         collider_bounds_in(collider, AFFINE_IDENTITY));
}

// Starts a frame in the space of the collider's outline. `pose` is its object's.
static inline void begin_collider_at(const Scene *scene, Presenter *presenter, DrawList *list,
                                     const ColliderComponent *collider, Pose pose) {
  const Object *object = collider->base.object;
  DrawFrame *frame = begin_object(scene, presenter, list, object, pose);
  frame->local.origin = affine_point(transform_of(object)->relative->scale, collider->settings->offset);
}

// The same, but it returns false, and starts none, if the collider is culled.
static inline bool begin_collider(const Scene *scene, Presenter *presenter, DrawList *list,
                                  const ColliderComponent *collider) {
  Pose pose = transform_world_pose(scene, collider->base.object);
  double distance = distance_outside_view(presenter, pose.position);
  if (distance > 0 && distance > collider_bounding_radius(collider)) return false;
  begin_collider_at(scene, presenter, list, collider, pose);
  return true;
}

// A box in the space of the collider's outline that holds this box of the world.
static inline Bounds collider_local_bounds(const Scene *scene, const ColliderComponent *collider, Bounds bounds) {
  Affine to_world = collider_offset_in(collider, transform_to_world(scene, collider->base.object));
  return bounds_transformed(bounds, affine_inverse(to_world));
}

// Draws the outline in the current frame.
void collider_draw(const ColliderComponent *collider, DrawList *list, DrawStyle style);
// Draws the world's walls and every collider, for a scene that has no renderer.
void colliders_draw_default(const Scene *scene, Presenter *presenter, DrawList *list);
