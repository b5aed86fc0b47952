// The 3D transform of objects. It works like 2d/transform/transform.h: an object's world transform is its body's pose,
// times an offset, times a stretch, so reading it takes constant time and a step need not update any object.
#pragma once

#include "3d/world/world_state.h"
#include "core/connections.h"
#include "object_transform3.h"

typedef struct LocalTransform3 {
  Pose3 pose; // if the object has a body, this is as of the last edit
  Vec3 scale;
  Quat shape_rotation; // the rotation that an edit last gave it, at which a parent's uneven scale is applied
} LocalTransform3;

// The data of a Rigidbody3D, whose behaviour is in 3d/rigidbody/.
typedef struct Rigidbody3 {
  Component base;
  BodyId body; // zeroed unless the component is running
  const struct Rigidbody3Properties *settings;
  int type;                  // a BodyType
  struct Follower *follower; // while it is not dynamic, and moves with a body above it

  // These are out of date while there is a body.
  bool sleeping;
  Vec3 velocity, angular_velocity;
  BodyMass3 *last_mass; // NULL until a body has been retired
  Pose3 placed;         // where the hierarchy last put its body
} Rigidbody3;

typedef struct Rigidbody3Hooks {
  ComponentHooks base;
  // Creates, moves or retires the body so that it agrees with its object. A dynamic body moves only if `moves` is set.
  void (*sync_body)(Scene *scene, Rigidbody3 *rigidbody, bool moves);
} Rigidbody3Hooks;

typedef struct Transform3D {
  LocalTransform3 local;
  Rigidbody3 *rigidbody; // among the object's components, whether or not it is enabled
  Connections connections;
  uint8_t reports; // the REPORT_ flags that the object's scripts listen to

  // These are derived from `local` and the parent.
  bool movable;              // a physics step can move it
  Rigidbody3 *attached_body; // the nearest running body at or above the object, or NULL for the world
  Placement3 relative;       // to that body
} Transform3D;

typedef struct Object3D {
  Object base;
  Transform3D transform;
} Object3D;

extern const ObjectType object_3d_type;
extern const Transform3D root_transform3;

// The root's must not be changed.
static inline Transform3D *transform3_of(const Object *object) {
  return object->is_3d ? &((Object3D *)object)->transform : (Transform3D *)&root_transform3;
}

// Which dynamic bodies an edit moves along with their objects. The others stay where they are in the world.
typedef enum BodyMove3 { MOVE3_NO_BODIES, MOVE3_TOP_BODY, MOVE3_ALL_BODIES } BodyMove3;

Pose3 transform3_world_pose(const Scene *scene, const Object *object);
// The object's world pose if its attached body stood at `body`.
Pose3 transform3_pose_on(const Object *object, Pose3 body);
// These convert a pose out of and into the space of `parent`, taking the parent to stand at `parent_pose`.
Pose3 transform3_pose_out(const Object *parent, Pose3 parent_pose, Pose3 local);
Pose3 transform3_pose_in(const Object *parent, Pose3 parent_pose, Pose3 outer);
Vec3 transform3_point_out(const Object *object, Pose3 pose, Vec3 local);

// The current local transform, including what physics has done since the last edit.
LocalTransform3 transform3_local(const Scene *scene, const Object *object);
// Returns NULL, or the reason why the result would be outside the limits. A refused edit changes nothing.
const char *transform3_edit(Scene *scene, Object *top, LocalTransform3 local, BodyMove3 moved_bodies);
// The same, to a pose in the world.
const char *transform3_place(Scene *scene, Object *top, Pose3 pose, BodyMove3 moved_bodies);
// Updates a subtree after `active` changed on `top`, or its Rigidbody3D was added, removed or given another type.
void transform3_refresh(Scene *scene, Object *top);

static inline Vec3 within_world(Vec3 point) {
  const Vec3 corner = {PHYSICS_MAX_POSITION, PHYSICS_MAX_POSITION, PHYSICS_MAX_POSITION};
  return vec3_min(vec3_max(point, vec3_negated(corner)), corner);
}

static inline Pose3 pose3_within_limits(Pose3 pose) {
  return (Pose3){within_world(pose.position), quat_normalized(pose.rotation)};
}
