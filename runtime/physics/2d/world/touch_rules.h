// The rules of the touches that have been decided before they began; see physics_pre_solve.h.
#pragma once

#include "key_map.h"
#include "physics_pre_solve.h"

// How two bodies were closing when their touch was foreseen. A script may slow them, and the rule must then wait.
typedef struct Approach {
  Vec2 direction;  // from the first towards the second; zero once they have met
  double distance; // between their centres along it, when they meet
} Approach;

typedef struct RuledTouch {
  ColliderId collider[2]; // the lower index first
  TouchRule rule;
  Approach approach;
} RuledTouch;

typedef struct PendingTouch {
  ColliderId collider[2];
  Touch touch;
  double time; // seconds into the step
  Approach approach;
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
void touch_rule_set_pending(PhysicsWorld *world, const PendingTouch *pending, TouchRule rule);
// The last rule takes its position.
void touch_rule_remove(PhysicsWorld *world, int position);
// One of the pair's colliders that is on a dynamic body, since scenery may have a great many shapes.
int ruled_touch_mover(const PhysicsWorld *world, const RuledTouch *ruled);
void touch_rules_free(Arena *arena, TouchRules *rules);
