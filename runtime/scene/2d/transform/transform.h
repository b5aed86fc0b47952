// The 2D transform of objects. Every change to the hierarchy reaches bodies and colliders through this file.
#pragma once

#include "2d/world/world_state.h"
#include "core/connections.h"
#include "key_map.h"
#include "object_transform.h"
#include "rigidbody_data.h"

// An object's position, rotation and scale, relative to its parent.
typedef struct LocalTransform {
  Pose pose; // if the object has a body, this is as of the last edit; transform_local_pose gives the current one
  Vec2 scale;
  // The rotation that an edit last gave it. A parent's non-uniform scale is applied at this angle, so that a body keeps
  // its shape while physics rotates it.
  double shape_angle;
} LocalTransform;

// An object's transform relative to its attached body, or to the world if it has none. The world transform is the
// body's pose times `offset` times `scale`, so reading it takes constant time and a step need not update any object.
typedef struct RelativeTransform {
  Pose offset;
  Affine scale; // the scale and shear along the object's own axes; the origin is zero
} RelativeTransform;

typedef struct Transform2D {
  LocalTransform local;
  Rigidbody *rigidbody; // among the object's components, whether or not it is enabled
  Connections connections;
  uint8_t reports; // the REPORT_ flags that the object's scripts listen to

  // transform.c derives `movable`, `attached_body` and `relative` from `local` and the parent.
  bool movable;             // a physics step can move it
  int index_entry;          // see presenter/renderer_index.h; 0 if it has no renderer
  Rigidbody *attached_body; // the nearest running body at or above the object, or NULL for the world
  const RelativeTransform *relative;
} Transform2D;

typedef struct Object2D {
  Object base;
  Transform2D transform;
} Object2D;

extern const ObjectType object_2d_type;

static inline Transform2D *transform_of(const Object *object) { return &((Object2D *)object)->transform; }

// A reflection in a vertical line of the world.
struct Reflection {
  double x;
  KeyMap objects; // those that it is applied to, by the index of their id plus one
};

static inline Vec2 reflected(const Reflection *reflection, Vec2 point) {
  return (Vec2){CLAMP(2 * reflection->x - point.x, -PHYSICS_MAX_POSITION, PHYSICS_MAX_POSITION), point.y};
}

static inline bool is_reflected(const Reflection *reflection, const Object *object) {
  return object->parent && key_map_get(&reflection->objects, (uint64_t)object->id.index + 1) != KEY_MAP_ABSENT;
}

// Says which object is to take over what was attached to another, at that point of the world.
typedef Object *Successor(void *context, Vec2 point);

// A point of one object, in the space of another.
Vec2 transform_between(const Scene *scene, const Object *from, const Object *to, Vec2 point);

// Which dynamic bodies an edit moves along with their objects. The others stay where they are in the world.
typedef enum BodyMove { MOVE_NO_BODIES, MOVE_TOP_BODY, MOVE_ALL_BODIES } BodyMove;

Pose transform_world_pose(const Scene *scene, const Object *object);
// The object's world pose if its attached body stood at `body`.
Pose transform_pose_on(const Object *object, Pose body);
Affine transform_to_world(const Scene *scene, const Object *object);
// The object's current pose relative to its parent, including what physics has done since the last edit.
Pose transform_local_pose(const Scene *scene, const Object *object);

// These convert a pose out of and into the space of `parent`, taking the parent to stand at `parent_pose`.
Pose transform_pose_out(const Object *parent, Pose parent_pose, Pose local);
Pose transform_pose_in(const Object *parent, Pose parent_pose, Pose outer);

// The current local transform, to be changed and passed to transform_edit.
LocalTransform transform_local(const Scene *scene, const Object *object);
// Returns NULL, or the reason why the result would be outside the limits. A refused edit changes nothing.
const char *transform_edit(Scene *scene, Object *top, LocalTransform local, BodyMove moved_bodies);
// Updates a subtree after `active` changed on `top`, or its Rigidbody2D was added, removed or given another type.
void transform_refresh(Scene *scene, Object *top);
// Syncs the components that are connected to an object, after the object or its colliders changed in any way.
void transform_sync_connections(Scene *scene, const Object *object);

static inline bool pose_equal(Pose a, Pose b) { return vec2_equal(a.position, b.position) && a.rotation == b.rotation; }

static inline bool affine_equal(Affine a, Affine b) {
  return vec2_equal(a.x_axis, b.x_axis) && vec2_equal(a.y_axis, b.y_axis) && vec2_equal(a.origin, b.origin);
}

// Most objects are not rotated, so this skips the trigonometry for them.
static inline Vec2 rotated(Vec2 v, double angle) { return angle == 0 ? v : vec2_rotated(v, angle); }

static inline Affine affine_from_pose(Pose pose, Affine scale) {
  if (pose.rotation == 0) return (Affine){scale.x_axis, scale.y_axis, pose.position};
  return affine_compose(affine_make(pose.position, pose.rotation, (Vec2){1, 1}), scale);
}

// Clamps a position to the world's limits. Edits beyond them are refused, but a body can reach the limit by itself,
// which puts its children outside it.
static inline Pose pose_within_limits(Pose pose) {
  pose.position.x = CLAMP(pose.position.x, -PHYSICS_MAX_POSITION, PHYSICS_MAX_POSITION);
  pose.position.y = CLAMP(pose.position.y, -PHYSICS_MAX_POSITION, PHYSICS_MAX_POSITION);
  return pose;
}
