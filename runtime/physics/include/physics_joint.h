// Joints between a body and another, or the world. Angles, speeds and limits are the body's relative to the other.
#pragma once

#include "physics_body.h"

// A zeroed id names nothing.
typedef struct JointId {
  int index;
  uint32_t generation;
} JointId;

typedef enum JointKind {
  JOINT_HINGE,
  JOINT_FIXED,
  JOINT_SLIDER,
  JOINT_WHEEL,
  JOINT_DISTANCE,
  JOINT_SPRING,
  JOINT_TARGET,
  JOINT_GEAR,
  JOINT_PULLEY
} JointKind;

#define PHYSICS_MAX_FREQUENCY 1e4 // hertz; also bounds a damping ratio

// Each kind ignores what it has no use for.
typedef struct JointSettings {
  Vec2 anchor;            // in the body's frame
  Vec2 connected_anchor;  // in the other's frame, or the world; a target joint's target
  Vec2 axis;              // slider and wheel: a unit vector in the other's frame
  double reference_angle; // the difference of rotations that counts as an angle of 0
  double lower, upper;    // hinge: radians; slider and wheel: metres along the axis; infinite for no limit
  double motor_speed;     // hinge and wheel: radians per second; slider: metres per second
  double max_motor;       // a torque or force, 0 for no motor; for a target joint, its greatest force
  double frequency;       // fixed, wheel, spring, target and a servo: hertz; 0 makes it rigid
  double damping;         // a ratio
  double length;          // distance and spring; pulley: the most of its own side plus `ratio` times the other
  double break_force;     // infinite for none; compared with the mean force over a step
  bool slack;             // distance: it only pulls, like a rope
  bool collide_connected;
  bool has_servo;                // hinge and slider: a spring pulls it towards `servo_target`
  double servo_target;           // radians, or metres along the axis
  double ratio;                  // gear and pulley: how far the body moves for each unit that the other does
  Vec2 pulley, connected_pulley; // in the world
  // Gear: a hinge, slider or wheel joint of its body, and one of the other. It does nothing while either is broken or
  // destroyed. It keeps the phase that it finds in its first step, or in the first after an edit or a teleport.
  JointId geared, connected_geared;
} JointSettings;

JointSettings physics_joint_defaults(void);

// `connected` is another body, or a zeroed id for the world. Destroying either body destroys the joint.
JointId physics_joint_create(PhysicsWorld *world, JointKind kind, BodyId body, BodyId connected,
                             const JointSettings *settings, uint64_t user);
void physics_joint_destroy(PhysicsWorld *world, JointId id);
bool physics_joint_valid(const PhysicsWorld *world, JointId id);
// Cheap enough to call in every step. It wakes the bodies if anything differs.
void physics_joint_configure(PhysicsWorld *world, JointId id, const JointSettings *settings);

// On its body, as the mean over the last step that it was awake for.
Vec2 physics_joint_force(const PhysicsWorld *world, JointId id);
// The same for the torque of its motor, servo, limit, weld or gear, which leaves out the moment of its force.
double physics_joint_torque(const PhysicsWorld *world, JointId id);

// Takes the `user` of the next joint that has broken, or returns false. A broken joint holds nothing, but stays valid,
// with the force that broke it, until it is destroyed.
bool physics_world_next_broken_joint(PhysicsWorld *world, uint64_t *user);
