// A Rigidbody2D, and how its body follows the hierarchy.
#pragma once

#include "fields.h"

#define MAX_GRAVITY_SCALE 1e3

enum { DETECTION_CONTINUOUS, DETECTION_DISCRETE };

typedef struct RigidbodyTraits {
  double mass;       // NaN: from the colliders
  Vec2 local_center; // in the object's space; NaN: from the colliders
  double gravity_scale, linear_damping, angular_damping;
  int collision_detection;
  bool freeze_rotation, can_sleep;
} RigidbodyTraits;

_Static_assert(sizeof(RigidbodyTraits) <= SHARED_PART_MAX_SIZE, "too large to share");

// For a body that is told where to be, by its parent or by a script, or that carries such bodies.
typedef struct Steering {
  Pose placed;        // where the hierarchy last put the body, if it follows its parent
  Rigidbody *carrier; // its parent's anchor, if it is carried
  LINK(Rigidbody) aboard;

  LIST(Rigidbody) passengers;
  int carrier_slot;           // its index in the scene's `carriers` plus one, or 0 with no passengers
  Pose before_step, expected; // in the step under way

  Pose goal;         // where a step is to take it,
  int64_t goal_step; // and which; they count from 1
} Steering;

struct Rigidbody {
  Component base;
  BodyId body; // only while it runs
  const RigidbodyTraits *settings;
  Steering *steering;  // NULL until its body has needed it
  int type;            // a BodyType
  bool follows_parent; // its body is not dynamic

  // While there is a body, it has the current values of these.
  bool sleeping;
  Vec2 velocity;
  double angular_velocity;
  BodyMass *last_mass; // NULL until a body has been retired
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
// Makes it if there is none yet.
Steering *rigidbody_steering(Scene *scene, Rigidbody *rigidbody);
// Has the next step take its body there.
void rigidbody_set_goal(Scene *scene, Rigidbody *rigidbody, Pose goal);

static inline bool rigidbody_has_goal(const Scene *scene, const Rigidbody *rigidbody) {
  return rigidbody->steering && rigidbody->steering->goal_step == scene->clock.finished_steps + 1;
}

// carry.c: static and kinematic bodies below a body that moves are carried along with it.
// `carrier` is NULL for one that is not carried.
void carry_enlist(Scene *scene, Rigidbody *rigidbody, Rigidbody *carrier);
void carry_before_step(Scene *scene);
void carry_after_step(Scene *scene);
