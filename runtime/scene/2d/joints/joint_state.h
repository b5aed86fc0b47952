// What all joints share. Each type's table names the fields that it uses.
#pragma once

#include "2d/transform/transform.h"
#include "core/fields.h"
#include "joint.h"
#include "physics_joint.h"

typedef struct JointHooks {
  ComponentHooks base;
  JointKind kind;
} JointHooks;

// The rest pose, measured from the two objects. It supplies the values that the description left out.
typedef struct JointRest {
  Vec2 connected_anchor;
  double angle, length;
} JointRest;

typedef struct JointProperties {
  Vec2 anchor, axis, pulley, connected_pulley;
  double motor_speed, damping, ratio;
  bool slack, collide_connected;
  // These may be nil, which is NaN.
  Vec2 connected_anchor, limits;
  double max_motor, frequency, length, break_force;
} JointProperties;

_Static_assert(sizeof(JointProperties) <= SHARED_PART_MAX_SIZE, "too large to share");

typedef struct JointComponent {
  Component base;
  const JointProperties *settings;
  ObjectId connected;
  union {
    Vec2 target;         // of a target joint; NaN for nil
    double servo_target; // of a hinge or slider
  };

  Object *other;         // `connected`, or the root for the world
  Connection connection; // to `other`; its component is NULL while it is in no list
  JointRest rest;
  bool has_been_in_world; // until this is set, `rest` is measured again whenever the objects move
  bool broken;
  Vec2 breaking_force;

  // Its state in the physics world, while it is in that world.
  JointId handle;
  BodyId body, connected_body;
  ARRAY(BodyId) ignored_bodies; // the static bodies of the colliders on `other`
} JointComponent;

typedef struct JointFamilyState {
  ARRAY(JointComponent *) broken; // the joints whose breaks are being delivered
} JointFamilyState;

static inline JointFamilyState *joint_family_state(const Scene *scene) { return FAMILY_STATE(scene, joints); }

static inline bool is_joint(const Component *component) { return component->type->base_type == &joint_base_type; }
static inline JointKind joint_kind(const JointComponent *joint) {
  return ((const JointHooks *)joint->base.type->hooks)->kind;
}
static inline bool joint_in_world(const JointComponent *joint) { return !id_is_none(joint->handle); }

// joint_settings.c
// The first hinge, slider or wheel joint of the object that is in the physics world, or NULL.
const JointComponent *joint_geared_on(const Object *object);
// The anchor in the space of `other`: the described one, or else the measured one.
Vec2 joint_connected_anchor(const JointComponent *joint);
double joint_length(const JointComponent *joint);
// A hinge's angle or a slider's travel, from the objects' present poses.
double joint_angle(const Scene *scene, const JointComponent *joint);
double joint_translation(const Scene *scene, const JointComponent *joint);
JointRest joint_rest_at(const JointComponent *joint, Pose own, Pose connected);
JointRest joint_rest_now(const Scene *scene, const JointComponent *joint);
JointSettings joint_settings(const JointComponent *joint);
uint64_t joints_hash(const Scene *scene, uint64_t hash);

// joint.c
// Whether its anchors lie apart, so that `connectedAnchor` is the other side's origin unless it is given.
static inline bool joint_has_separate_anchors(const JointComponent *joint) {
  JointKind kind = joint_kind(joint);
  return kind == JOINT_DISTANCE || kind == JOINT_SPRING || kind == JOINT_PULLEY || kind == JOINT_GEAR;
}
static inline bool joint_has_coordinate(const JointComponent *joint) {
  return joint_kind(joint) == JOINT_HINGE || joint_kind(joint) == JOINT_SLIDER || joint_kind(joint) == JOINT_WHEEL;
}
// Sets a vector property by its name, unless the joint has no such property or the vector is NaN.
void joint_set_vector(Scene *scene, JointComponent *joint, const char *name, Vec2 vector);
// Makes, changes or removes the joint in the physics world, to agree with it.
void joint_sync(Scene *scene, Component *component);
// Connects the joint to the object in `connected`, and measures its rest pose again.
void joint_connect(Scene *scene, Component *component);
// After a step, and before any script runs: notes which joints broke in it.
void joints_take_breaks(Scene *scene);
// After a step: tells the scripts of each joint that broke in it, and destroys the joint.
void joints_deliver_breaks(Scene *scene, const ScriptHost *host);

// joint_handover.c
// Moves each joint of an object, and each that is connected to it, to the successor at the joint's anchor. The joints
// keep their ids and go on holding as they did.
void joints_hand_over(Scene *scene, Object *from, Successor *successor, void *context);

// joint_mirror.c
void joint_mirror(Scene *scene, Component *component, const Reflection *reflection);

// joint_draw.c
// Draws every joint that is in the physics world, for a scene that has no renderer.
void joints_draw_default(const Scene *scene, Presenter *presenter, DrawList *list);
