// The rules of the touches that have been decided before they began; see physics_pre_solve.h.
#pragma once

#include "key_map.h"
#include "physics_pre_solve.h"

typedef struct RuledTouch {
  ColliderId collider[2]; // the lower index first
  TouchRule rule;
} RuledTouch;

typedef struct PendingTouch {
  ColliderId collider[2];
  Touch touch;
} PendingTouch;

typedef struct TouchRules {
  int listeners; // colliders with REPORT_PRE_SOLVE
  ARRAY(RuledTouch) list;
  KeyMap positions; // by pair of colliders
  // For the step under way.
  ARRAY(PendingTouch) pending;
  int taken;           // from `pending`
  int undone;          // how often it has been
  ARRAY(BodyId) woken; // by its new contacts
} TouchRules;

// NULL if the pair of colliders has none.
const TouchRule *touch_rule_find(const PhysicsWorld *world, int a, int b);
void touch_rule_set(PhysicsWorld *world, RuledTouch ruled);
// The last rule takes its position.
void touch_rule_remove(PhysicsWorld *world, int position);
// One of the pair's colliders that is on a dynamic body, since scenery may have a great many shapes.
int ruled_touch_mover(const PhysicsWorld *world, const RuledTouch *ruled);
void touch_rules_free(Arena *arena, TouchRules *rules);
