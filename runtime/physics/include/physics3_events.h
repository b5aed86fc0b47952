// What begins, goes on and ends between pairs of 3D colliders; see physics_events.h and physics_pre_solve.h.
#pragma once

#include "physics3_collider.h"
#include "physics_pre_solve.h"

typedef struct Touch3 {
  TouchPhase phase;
  bool is_trigger;
  uint64_t user_a, user_b;
  Vec3 point, normal, relative_velocity;
  double speed, impulse;
} Touch3;

bool physics3_world_next_touch(World3 *world, Touch3 *touch);

typedef void TouchVisitor3(void *context, const Touch3 *touch);
void physics3_body_visit_touches(const World3 *world, BodyId id, TouchVisitor3 *visit, void *context);

// A step stops before anything moves if a collider with REPORT_PRE_SOLVE is about to touch another, so a pending touch
// has no impulse.
bool physics3_world_step_undone(const World3 *world);
bool physics3_world_next_pending_touch(World3 *world, Touch3 *touch);
void physics3_world_rule_touch(World3 *world, const TouchRule *given);

// For a debug view: each point that touched in the last step.
typedef void ContactPointVisitor(void *context, Vec3 point, Vec3 normal);
void physics3_world_visit_contact_points(const World3 *world, ContactPointVisitor *visit, void *context);
