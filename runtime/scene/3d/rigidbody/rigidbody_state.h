// A Rigidbody3D, and how its body follows the hierarchy.
#pragma once

#include "3d/transform/transform.h"
#include "core/fields.h"
#include "rigidbody3.h"

typedef struct Rigidbody3Properties {
  double mass;       // NaN: from the colliders
  Vec3 local_center; // in the object's space; NaN: from the colliders
  double gravity_scale, linear_damping, angular_damping;
  int is_discrete, frozen_position, frozen_rotation;
  bool can_sleep;
} Rigidbody3Properties;

_Static_assert(sizeof(Rigidbody3Properties) <= SHARED_PART_MAX_SIZE, "too large to share");

void rigidbody3_sync(Scene *scene, Rigidbody3 *rigidbody, bool moves);
// Moves the body to the pose that its object's local transform gives.
void rigidbody3_place(Scene *scene, Rigidbody3 *rigidbody);
void rigidbody3_configure(Scene *scene, Rigidbody3 *rigidbody);
BodyMass3 rigidbody3_mass(Scene *scene, const Rigidbody3 *rigidbody);

// followers.c
// A static or kinematic body that moves along with a moving body above it in the hierarchy.
typedef struct Follower {
  Rigidbody3 *rigidbody;
  LINK(struct Follower) link;
  Pose3 parent_before; // its parent object's pose as the step began
  bool is_driven;      // in the step under way, by a move that its local pose already includes
} Follower;

typedef struct Rigidbody3FamilyState {
  LIST(Follower) followers;
  bool unsorted; // parents must come before their children
} Rigidbody3FamilyState;

void follower_set(Scene *scene, Rigidbody3 *rigidbody, bool follows);
void followers_before_step(Scene *scene, double dt);
void followers_after_step(Scene *scene);
