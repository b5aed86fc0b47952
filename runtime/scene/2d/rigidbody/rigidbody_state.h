// A Rigidbody2D, and how its body follows the hierarchy.
#pragma once

#include "2d/transform/transform.h"
#include "core/fields.h"
#include "limits/ranges.h"
#include "rigidbody.h"

enum { DETECTION_CONTINUOUS, DETECTION_DISCRETE };

typedef struct RigidbodyProperties {
  double mass;       // NaN: from the colliders
  Vec2 local_center; // in the object's space; NaN: from the colliders
  double gravity_scale, linear_damping, angular_damping;
  int collision_detection;
  bool freeze_rotation, can_sleep;
} RigidbodyProperties;

_Static_assert(sizeof(RigidbodyProperties) <= SHARED_PART_MAX_SIZE, "too large to share");

// See RigidbodyHooks.
void rigidbody_sync(Scene *scene, Rigidbody *rigidbody, bool moves);
// Moves the body to the pose that its object's local transform gives.
void rigidbody_place(Scene *scene, Rigidbody *rigidbody);
void rigidbody_configure(Scene *scene, Rigidbody *rigidbody);
BodyMass rigidbody_mass(Scene *scene, const Rigidbody *rigidbody);
// Allocates the state on first use.
KinematicState *rigidbody_kinematic_state(Scene *scene, Rigidbody *rigidbody);
// Makes the next step move the body to `goal`.
void rigidbody_set_goal(Scene *scene, Rigidbody *rigidbody, Pose goal);

static inline bool rigidbody_has_goal(const Scene *scene, const Rigidbody *rigidbody) {
  return rigidbody->kinematic && rigidbody->kinematic->goal_step == scene->clock.finished_steps + 1;
}

typedef struct RigidbodyFamilyState {
  ARRAY(Rigidbody *) parent_bodies;
  bool parents_unsorted;
} RigidbodyFamilyState;

static inline RigidbodyFamilyState *rigidbody_family_state(const Scene *scene) {
  return FAMILY_STATE(scene, rigidbody);
}

// child_bodies.c
// Sets the body that `rigidbody` moves with, or none if `parent_body` is NULL.
void child_bodies_set_parent(Scene *scene, Rigidbody *rigidbody, Rigidbody *parent_body);
void child_bodies_before_step(Scene *scene, double dt);
void child_bodies_after_step(Scene *scene);
