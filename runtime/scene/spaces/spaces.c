#include "colliders.h"
#include "colliders3.h"
#include "core/family.h"
#include "joint.h"
#include "joint3.h"
#include "object_transform.h"
#include "object_transform3.h"
#include "rigidbody.h"
#include "rigidbody3.h"
#include "scene_spaces.h"
#include "scene_world.h"
#include "scene_world3.h"

PropertyTable object_kind_properties(bool is_3d) { return is_3d ? object3_properties : object_properties; }

bool type_is_rigidbody(const ComponentType *type) { return type == &rigidbody_type || type == &rigidbody3_type; }
bool type_is_collider(const ComponentType *type) {
  return type->base_type == &collider_base_type || type->base_type == &collider3_base_type;
}
bool type_is_joint(const ComponentType *type) {
  return type->base_type == &joint_base_type || type->base_type == &joint3_base_type;
}

bool type_replaces_default_look(const ComponentType *type, bool is_3d) {
  return is_3d ? type->hooks->replaces_default3 : type->hooks->draw != NULL;
}

static Pose as_2d(AnyPose pose) { return (Pose){pose.position.vector, pose.rotation.number}; }
static Pose3 as_3d(AnyPose pose) { return (Pose3){pose.position.vector3, pose.rotation.rotation}; }
static AnyPose from_2d(Pose pose) { return (AnyPose){{.vector = pose.position}, {.number = pose.rotation}}; }
static AnyPose from_3d(Pose3 pose) { return (AnyPose){{.vector3 = pose.position}, {.rotation = pose.rotation}}; }

AnyPose any_pose_identity(bool is_3d) { return is_3d ? from_3d(POSE3_IDENTITY) : from_2d((Pose){{0, 0}, 0}); }

AnyPose any_pose_of(const Scene *scene, ObjectId id) {
  return object_is_3d(scene, id) ? from_3d(object3_world_pose(scene, id)) : from_2d(object_world_pose(scene, id));
}

AnyPose any_pose_out(const Scene *scene, ObjectId id, AnyPose pose, AnyPose local) {
  if (object_is_3d(scene, id)) return from_3d(object3_pose_out(scene, id, as_3d(pose), as_3d(local)));
  return from_2d(object_pose_out(scene, id, as_2d(pose), as_2d(local)));
}

AnyPose any_pose_carried(bool is_3d, AnyPose pose, AnyPose from, AnyPose to) {
  if (is_3d) return from_3d(pose3_compose(as_3d(to), pose3_relative(as_3d(from), as_3d(pose))));
  double turn = to.rotation.number - from.rotation.number;
  Vec2 arm = vec2_rotated(vec2_sub(pose.position.vector, from.position.vector), turn);
  return from_2d((Pose){vec2_add(to.position.vector, arm), pose.rotation.number + turn});
}

void any_body_move_with(Scene *scene, ObjectId object, ObjectId leader) {
  (object_is_3d(scene, object) ? rigidbody3_move_with : rigidbody_move_with)(scene, object, leader);
}

JointSides joint_sides(const Scene *scene, ComponentId id) {
  if (component_is(scene, id, &joint3_base_type)) {
    JointEnds3 ends = joint3_ends(scene, id);
    return (JointSides){{ends.own.object, ends.own.mover}, {ends.connected.object, ends.connected.mover}, ends.holds};
  }
  JointEnds ends = joint_ends(scene, id);
  return (JointSides){{ends.own.object, ends.own.mover}, {ends.connected.object, ends.connected.mover}, ends.holds};
}

ComponentId any_joint_connected_to(const Scene *scene, ObjectId object) {
  return (object_is_3d(scene, object) ? joint3_connected_to : joint_connected_to)(scene, object);
}

void any_joint_measure_at(Scene *scene, ComponentId id, AnyPose own, AnyPose connected) {
  if (component_is(scene, id, &joint3_base_type)) {
    joint3_measure_at(scene, id, as_3d(own), as_3d(connected));
  } else {
    joint_measure_at(scene, id, as_2d(own), as_2d(connected));
  }
}

WorldCounts scene_world_counts(const Scene *scene) {
  WorldCounts flat = physics_world_counts(scene_world(scene));
  WorldCounts solid = scene_world3_if_any(scene) ? physics3_world_counts(scene_world3_if_any(scene)) : (WorldCounts){0};
  return (WorldCounts){flat.bodies + solid.bodies, flat.awake_bodies + solid.awake_bodies,
                       flat.colliders + solid.colliders, flat.contacts + solid.contacts,
                       flat.touching_contacts + solid.touching_contacts};
}
