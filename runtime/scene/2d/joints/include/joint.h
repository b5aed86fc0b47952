// What the bindings and the tools need of joint components, beyond their properties.
#pragma once

#include "component.h"

extern const ComponentType joint_base_type, hinge_joint_type, fixed_joint_type, slider_joint_type, wheel_joint_type,
    distance_joint_type, spring_joint_type, target_joint_type, gear_joint_type, pulley_joint_type;

typedef struct JointEnd {
  ObjectId object; // NO_OBJECT for the world
  ObjectId mover;  // the object of the dynamic or kinematic body that it is part of, if any
  Vec2 anchor;     // in the world
} JointEnd;

typedef struct JointEnds {
  JointEnd own, connected;
  bool holds; // it is in the physics world
  bool has_pulleys;
  Vec2 pulleys[2]; // its own side's, and the connected side's
} JointEnds;

JointEnds joint_ends(const Scene *scene, ComponentId id);
// One of the living joints whose `connected` is this object; NO_COMPONENT if there is none.
ComponentId joint_connected_to(const Scene *scene, ObjectId object);
// Measures the joint's rest pose as if its two objects stood at these world poses.
void joint_measure_at(Scene *scene, ComponentId id, Pose own, Pose connected);
