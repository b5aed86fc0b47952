// Deciding a touch before it has any effect. A step in which a collider with REPORT_PRE_SOLVE begins a touch is undone,
// so that the caller can give the touch a rule, and edit the world in any other way, before it steps again:
//
//   do {
//     physics_world_step(world, stepper, dt);
//     while (physics_world_next_pending_touch(world, &touch)) physics_world_rule_touch(world, &rule);
//   } while (physics_world_step_undone(world));
#pragma once

#include "physics_events.h"

// It holds until the two colliders part. A number that is NaN leaves the materials' own.
typedef struct TouchRule {
  bool passes; // through each other, with no events
  double friction, restitution;
  double surface_speed[2]; // of the touch's a and b
} TouchRule;

// A rule that changes nothing, which is what a touch has until it is given another.
TouchRule physics_touch_rule_defaults(void);

bool physics_world_step_undone(const PhysicsWorld *world);
// Takes the next touch that the undone step would have begun, with the impulse that it would have had.
bool physics_world_next_pending_touch(PhysicsWorld *world, Touch *touch);
// For the touch that was taken last. It does nothing if either collider has been destroyed since.
void physics_world_rule_touch(PhysicsWorld *world, const TouchRule *rule);
