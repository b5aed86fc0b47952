// A Rigidbody2D, and how its body follows the hierarchy.
#pragma once

#include "state.h"

enum { DETECTION_CONTINUOUS, DETECTION_DISCRETE };

struct Rigidbody {
  Component base;
  BodyId body; // only while it runs

  int type;          // a BodyType
  double mass;       // NaN: from the colliders
  Vec2 local_center; // in the object's space; NaN: from the colliders
  double gravity_scale, linear_damping, angular_damping;
  int collision_detection;
  bool freeze_rotation, can_sleep;

  // While there is a body, it has the current values of these.
  bool sleeping;
  Vec2 velocity;
  double angular_velocity;
  BodyMass last_mass; // zero if there has never been one

  bool follows_parent; // its body is not dynamic
  Pose placed;         // where the hierarchy last put the body
  int carried_slot;    // its index in the scene's `carried` plus one, or 0
  Pose parent_before_step;
  bool riding; // this step takes it along with its parent

  Pose goal;         // where a step is to take it,
  int64_t goal_step; // and which; they count from 1
};

// Makes, moves or retires the body to agree with its object. A dynamic body is moved only if `displace` is set. A
// retired body lasts until rigidbodies_destroy_retired, so that its colliders can move to another and keep their
// touches.
void rigidbody_sync(Scene *scene, Rigidbody *rigidbody, bool displace);
void rigidbodies_destroy_retired(Scene *scene);
// Puts the body where its object's placement says.
void rigidbody_place(Scene *scene, Rigidbody *rigidbody);
void rigidbody_configure(Scene *scene, Rigidbody *rigidbody);
BodyMass rigidbody_mass(Scene *scene, const Rigidbody *rigidbody);
// Has the next step take its body there.
void rigidbody_set_goal(Scene *scene, Rigidbody *rigidbody, Pose goal);

static inline bool rigidbody_has_goal(const Scene *scene, const Rigidbody *rigidbody) {
  return rigidbody->goal_step == scene->clock.finished_steps + 1;
}

// carry.c: static and kinematic bodies below a body that moves are carried along with it.
void carry_enlist(Scene *scene, Rigidbody *rigidbody, bool carried);
void carry_before_step(Scene *scene);
void carry_after_step(Scene *scene);
