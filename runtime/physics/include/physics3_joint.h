// 3D joints; see physics_joint.h. Each side has a frame, and the two frames agree when the joint is at rest. A joint
// turns or twists about their x axis, and slides or steers along their y axis.
#pragma once

#include "physics3_body.h"
#include "physics_joint.h"

typedef enum JointKind3 {
  JOINT3_BALL,
  JOINT3_HINGE,
  JOINT3_SLIDER,
  JOINT3_FIXED,
  JOINT3_DISTANCE,
  JOINT3_SPRING,
  JOINT3_WHEEL,
  JOINT3_TARGET,
  JOINT3_KIND_COUNT
} JointKind3;

typedef struct JointSettings3 {
  Vec3 anchor, connected_anchor;
  Quat frame, connected_frame; // each in its own body's frame
  double lower, upper;         // hinge: its angle; ball: its twist; slider and wheel: its travel
  double cone;                 // ball: the greatest angle between the two x axes; infinite for no limit
  double motor_speed, max_motor;
  double frequency, damping, length, break_force;
  double servo_target;
  Quat servo_rotation; // ball: where its spring pulls its frame to, in the other's
  double steering;     // wheel: radians
  bool slack, collide_connected, has_servo;
} JointSettings3;

JointSettings3 physics3_joint_defaults(void);
JointId physics3_joint_create(World3 *world, JointKind3 kind, BodyId body, BodyId connected,
                              const JointSettings3 *settings, uint64_t user);
void physics3_joint_destroy(World3 *world, JointId id);
bool physics3_joint_valid(const World3 *world, JointId id);
void physics3_joint_configure(World3 *world, JointId id, const JointSettings3 *settings);

Vec3 physics3_joint_force(const World3 *world, JointId id);
Vec3 physics3_joint_torque(const World3 *world, JointId id);
// About x, counting whole turns.
double physics3_joint_angle(const World3 *world, JointId id);
// Along y.
double physics3_joint_translation(const World3 *world, JointId id);
bool physics3_world_next_broken_joint(World3 *world, uint64_t *user);
