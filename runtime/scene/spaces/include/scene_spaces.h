// What reloading and the tools do alike in 2D and 3D. Each function calls the one for its object's kind.
#pragma once

#include "component.h"
#include "object.h"
#include "physics_world.h"

// The table of a GameObject or of a GameObject3D.
PropertyTable object_kind_properties(bool is_3d);

bool type_is_rigidbody(const ComponentType *type);
bool type_is_collider(const ComponentType *type);
bool type_is_joint(const ComponentType *type);
// Whether a component of that type, on that kind of object, stops colliders from being drawn by default.
bool type_replaces_default_look(const ComponentType *type, bool is_3d);

// A position and a rotation, as the values of those two properties.
typedef struct AnyPose {
  Value position, rotation;
} AnyPose;

AnyPose any_pose_identity(bool is_3d);
AnyPose any_pose_of(const Scene *scene, ObjectId id);
// Converts a pose in the object's space to the world, as if the object stood at `pose`.
AnyPose any_pose_out(const Scene *scene, ObjectId id, AnyPose pose, AnyPose local);
// Where `pose` goes if it is carried along by something that moves between two poses.
AnyPose any_pose_carried(bool is_3d, AnyPose pose, AnyPose from, AnyPose to);
// See rigidbody_move_with.
void any_body_move_with(Scene *scene, ObjectId object, ObjectId leader);

typedef struct JointSide {
  ObjectId object; // NO_OBJECT for the world
  ObjectId mover;  // the object of the dynamic or kinematic body that it is part of, if any
} JointSide;

typedef struct JointSides {
  JointSide own, connected;
  bool holds; // it is in the physics world
} JointSides;

JointSides joint_sides(const Scene *scene, ComponentId id);
ComponentId any_joint_connected_to(const Scene *scene, ObjectId object);
void any_joint_measure_at(Scene *scene, ComponentId id, AnyPose own, AnyPose connected);

// Of both worlds together.
WorldCounts scene_world_counts(const Scene *scene);
