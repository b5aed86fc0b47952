// 3D rigid bodies; see physics_body.h. Angular velocities and torques are vectors in the world.
#pragma once

#include "physics3_world.h"
#include "physics_body.h"

// A set of the world's axes.
enum { AXIS_X = 1, AXIS_Y = 2, AXIS_Z = 4, ALL_AXES = 7 };

typedef struct BodySettings3 {
  BodyType type;
  uint8_t frozen_position, frozen_rotation; // forces and contacts cannot move it along, or turn it about, these axes
  bool has_local_center, can_sleep, continuous;
  double mass;
  double gravity_scale, linear_damping, angular_damping;
  Vec3 local_center;
} BodySettings3;

typedef struct BodyMass3 {
  double mass;
  Vec3 moments;   // of inertia, about the principal axes through the centre
  Quat principal; // those axes, in the body's frame
  Vec3 local_center, world_center;
} BodyMass3;

BodySettings3 physics3_body_defaults(void);
BodyId physics3_body_create(World3 *world, const BodySettings3 *settings, Pose3 pose);
void physics3_body_destroy(World3 *world, BodyId id);
bool physics3_body_valid(const World3 *world, BodyId id);
void physics3_body_configure(World3 *world, BodyId id, const BodySettings3 *settings);
BodyMass3 physics3_body_mass(World3 *world, BodyId id);

BodyType physics3_body_type(const World3 *world, BodyId id);
Pose3 physics3_body_pose(const World3 *world, BodyId id);
void physics3_body_set_pose(World3 *world, BodyId id, Pose3 pose);
Vec3 physics3_body_velocity(const World3 *world, BodyId id);
Vec3 physics3_body_angular_velocity(const World3 *world, BodyId id);
void physics3_body_set_velocity(World3 *world, BodyId id, Vec3 velocity);
void physics3_body_set_angular_velocity(World3 *world, BodyId id, Vec3 velocity);

void physics3_body_add_force(World3 *world, BodyId id, Vec3 force, ForceMode mode);
void physics3_body_add_force_at(World3 *world, BodyId id, Vec3 force, Vec3 world_point, ForceMode mode);
void physics3_body_add_torque(World3 *world, BodyId id, Vec3 torque, ForceMode mode);
// It turns the shorter way.
void physics3_body_move_to(World3 *world, BodyId id, Pose3 pose);
bool physics3_body_has_goal(const World3 *world, BodyId id);
// Where the coming step will leave it: at its goal, or else where its velocities take it.
Pose3 physics3_body_expected_pose(World3 *world, BodyId id, double dt);
void physics3_body_drop_through(World3 *world, BodyId id);
// Every call with true needs one with false, which may come after either body has been destroyed.
void physics3_body_ignore(World3 *world, BodyId a, BodyId b, bool ignored);

bool physics3_body_sleeping(const World3 *world, BodyId id);
void physics3_body_set_sleeping(World3 *world, BodyId id, bool sleeping);
