// Where objects are, and the one path by which a change to the hierarchy reaches bodies and colliders.
#pragma once

#include "state.h"

// Which dynamic bodies an edit puts at their new place. The others stay where they are in the world.
typedef enum Displace { DISPLACE_NONE, DISPLACE_TOP, DISPLACE_ALL } Displace;

// The frame of the root, and of every unscaled object with a body; other objects own theirs.
extern const Frame plain_frame;

Pose transform_world_pose(const Scene *scene, const Object *object);
// Its world pose if its anchor's body stood at `body`.
Pose transform_pose_on(const Object *object, Pose body);
Affine transform_to_world(const Scene *scene, const Object *object);
// Its place now, including what physics has done since the last edit.
Pose transform_local_pose(const Scene *scene, const Object *object);

// Between a pose relative to `parent` and the same pose in the space where the parent stands at `parent_pose`.
Pose transform_pose_out(const Object *parent, Pose parent_pose, Pose local);
Pose transform_pose_in(const Object *parent, Pose parent_pose, Pose outer);

// Its placement now, as a start for transform_edit.
Placement transform_placement(const Scene *scene, const Object *object);
// The placement under another parent that keeps its world pose, and its shape as far as a scale can.
Placement transform_placement_under(const Scene *scene, const Object *object, Object *parent);

// These return NULL, or why the result would be outside the limits. A refused edit changes nothing.
const char *transform_start(Scene *scene, Object *created);
const char *transform_edit(Scene *scene, Object *top, Placement placement, Displace displace);

// After `active` changed on `top`, or its Rigidbody2D came, went or changed its type.
void transform_refresh(Scene *scene, Object *top);
// After `top` and its descendants were marked as destroyed: they stay where they are, whatever happens above them.
void transform_freeze(Scene *scene, Object *top);
void transform_release(Scene *scene, Object *object);

static inline bool pose_equal(Pose a, Pose b) { return vec2_equal(a.position, b.position) && a.rotation == b.rotation; }

static inline bool affine_equal(Affine a, Affine b) {
  return vec2_equal(a.x_axis, b.x_axis) && vec2_equal(a.y_axis, b.y_axis) && vec2_equal(a.origin, b.origin);
}

// Most things are not rotated at all, and this saves them the trigonometry.
static inline Vec2 turned(Vec2 v, double angle) { return angle == 0 ? v : vec2_rotated(v, angle); }

static inline Affine affine_from_pose(Pose pose, Affine stretch) {
  if (pose.rotation == 0) return (Affine){stretch.x_axis, stretch.y_axis, pose.position};
  return affine_compose(affine_make(pose.position, pose.rotation, (Vec2){1, 1}), stretch);
}

// Edits are refused beyond the limit, but a body can fly out to it and take its children further.
static inline Pose pose_within_limits(Pose pose) {
  pose.position.x = CLAMP(pose.position.x, -PHYSICS_MAX_POSITION, PHYSICS_MAX_POSITION);
  pose.position.y = CLAMP(pose.position.y, -PHYSICS_MAX_POSITION, PHYSICS_MAX_POSITION);
  return pose;
}
