// Rigid bodies. Velocities are those of the centre of mass; poses are those of the body's origin.
#pragma once

#include "physics_world.h"

// A zeroed id names nothing.
typedef struct BodyId {
  int index;
  uint32_t generation;
} BodyId;

typedef enum BodyType { BODY_DYNAMIC, BODY_KINEMATIC, BODY_STATIC } BodyType;
typedef enum ForceMode { FORCE_FORCE, FORCE_ACCELERATION, FORCE_IMPULSE, FORCE_VELOCITY_CHANGE } ForceMode;

typedef struct BodySettings {
  double mass; // 0: from the colliders' density, or 1 if they have none
  double gravity_scale, linear_damping, angular_damping;
  Vec2 local_center; // used only with has_local_center; otherwise the colliders decide
  BodyType type;
  bool has_local_center, freeze_rotation, can_sleep, continuous;
} BodySettings;

typedef struct BodyMass {
  double mass, inertia; // inertia is about the centre
  Vec2 local_center, world_center;
} BodyMass;

BodySettings physics_body_defaults(void);
BodyId physics_body_create(PhysicsWorld *world, const BodySettings *settings, Pose pose);
// Also destroys the colliders that are still on it.
void physics_body_destroy(PhysicsWorld *world, BodyId id);
bool physics_body_valid(const PhysicsWorld *world, BodyId id);

BodySettings physics_body_settings(const PhysicsWorld *world, BodyId id);
void physics_body_configure(PhysicsWorld *world, BodyId id, const BodySettings *settings);
BodyMass physics_body_mass(PhysicsWorld *world, BodyId id);

// The rotation is not wrapped: it counts whole turns. Setting a pose sweeps nothing on the way.
Pose physics_body_pose(const PhysicsWorld *world, BodyId id);
Vec2 physics_body_position(const PhysicsWorld *world, BodyId id);
void physics_body_set_pose(PhysicsWorld *world, BodyId id, Pose pose);

// A static body's velocities stay zero.
Vec2 physics_body_velocity(const PhysicsWorld *world, BodyId id);
double physics_body_angular_velocity(const PhysicsWorld *world, BodyId id);
void physics_body_set_velocity(PhysicsWorld *world, BodyId id, Vec2 velocity);
void physics_body_set_angular_velocity(PhysicsWorld *world, BodyId id, double velocity);

// These affect only dynamic bodies. Forces and accelerations act through the next step; the other modes at once.
void physics_body_add_force(PhysicsWorld *world, BodyId id, Vec2 force, ForceMode mode);
void physics_body_add_force_at(PhysicsWorld *world, BodyId id, Vec2 force, Vec2 world_point, ForceMode mode);
void physics_body_add_torque(PhysicsWorld *world, BodyId id, double torque, ForceMode mode);

// Adds a force in the least time, for a caller that has thousands. The id may be stale. If this returns false it has
// done nothing, and physics_body_add_force must be used.
bool physics_body_try_force(PhysicsWorld *world, BodyId id, Vec2 force, ForceMode mode);

// Takes it there over the next step, carrying and pushing, after which it has the velocity that it had before. A
// dynamic body may be stopped on the way; a static one is put there at once.
void physics_body_move_to(PhysicsWorld *world, BodyId id, Pose pose);

// Lets it fall through the one-way colliders that it stands on.
void physics_body_drop_through(PhysicsWorld *world, BodyId id);

// Counted: the two bodies collide again once every call with true has had one with false. Destroying either ends it.
void physics_body_ignore(PhysicsWorld *world, BodyId a, BodyId b, bool ignored);

// Any edit wakes a body, so one that is to start asleep is put to sleep last, after its colliders are made.
bool physics_body_sleeping(const PhysicsWorld *world, BodyId id);
void physics_body_set_sleeping(PhysicsWorld *world, BodyId id, bool sleeping);
