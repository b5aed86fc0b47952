// What all 3D joints share. Each type's table names the fields that it uses.
#pragma once

#include "3d/transform/transform.h"
#include "core/fields.h"
#include "joint3.h"
#include "physics3_joint.h"

typedef struct Joint3Hooks {
  ComponentHooks base;
  JointKind3 kind;
} Joint3Hooks;

// The rest pose, measured from the two objects. It supplies the values that the description left out.
typedef struct JointRest3 {
  Vec3 connected_anchor;
  Quat rotation; // of its own object, in the other's space
  double length;
} JointRest3;

typedef struct Joint3Properties {
  Vec3 anchor, axis, axle;
  double damping;
  bool slack, collide_connected;
  // These may be nil, which is NaN.
  Vec3 connected_anchor;
  Vec2 limits;
  double cone, max_motor, frequency, length, break_force;
} Joint3Properties;

_Static_assert(sizeof(Joint3Properties) <= SHARED_PART_MAX_SIZE, "too large to share");

typedef struct Joint3Component {
  Component base;
  const Joint3Properties *settings;
  ObjectId connected;
  // Scripts set these in every tick, so they are not shared.
  double motor_speed;
  union {
    Vec3 target; // of a target joint; NaN for nil
    double servo_target, steering;
    Quat servo_rotation;
  };

  Object *other;         // `connected`, or the root for the world
  Connection connection; // to `other`; its component is NULL while it is in no list
  JointRest3 rest;
  bool has_been_in_world; // until this is set, `rest` is measured again whenever the objects move
  bool broken;
  Vec3 breaking_force;

  // Its state in the physics world, while it is in that world.
  JointId handle;
  BodyId body, connected_body;
  ARRAY(BodyId) ignored_bodies; // the static bodies of the colliders on `other`
} Joint3Component;

typedef struct Joint3FamilyState {
  ARRAY(Joint3Component *) broken; // the joints whose breaks are being delivered
} Joint3FamilyState;

static inline Joint3FamilyState *joint3_family_state(const Scene *scene) { return FAMILY_STATE(scene, joints3); }
static inline JointKind3 joint3_kind(const Joint3Component *joint) {
  return ((const Joint3Hooks *)joint->base.type->hooks)->kind;
}
static inline bool joint3_in_world(const Joint3Component *joint) { return !id_is_none(joint->handle); }

// joint_settings.c
// The anchor in the space of `other`: the described one, or else the measured one.
Vec3 joint3_connected_anchor(const Joint3Component *joint);
double joint3_length(const Joint3Component *joint);
JointRest3 joint3_rest_at(const Joint3Component *joint, Pose3 own, Pose3 connected);
JointRest3 joint3_rest_now(const Scene *scene, const Joint3Component *joint);
JointSettings3 joint3_settings(const Joint3Component *joint);

// joint.c
// Makes, changes or removes the joint in the physics world, to agree with it.
void joint3_sync_component(Scene *scene, Component *component);
// Connects the joint to the object in `connected`, and measures its rest pose again.
void joint3_connect(Scene *scene, Component *component);
void joints3_take_breaks(Scene *scene);
void joints3_deliver_breaks(Scene *scene, const ScriptHost *host);
