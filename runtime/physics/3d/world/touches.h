// Turns contacts and overlaps into events, and keeps the rules that have been given to touches.
#pragma once

#include "3d/world/pair.h"
#include "core/touch_table.h"

typedef struct TouchRecord3 {
  Touch3 latest;
  uint32_t measured_step, entered_step;
} TouchRecord3;

typedef struct Touches3 {
  TouchTable table;
  ARRAY(TouchRecord3) records; // by pair of the table
  ARRAY(Touch3) queue;
  int taken;
  int listeners, stay_listeners; // colliders that want any event, and stay events
  uint32_t step;
  bool collider_died;
  bool step_goes_on; // after the part that was last reported
} Touches3;

// Counts a pair towards its colliders' touch, or stops counting it, according to how it is now.
void touches3_follow(World3 *world, Pair3 *pair);
void touches3_release(World3 *world, Pair3 *pair);
// Queues the events of the part of a step that has just been taken. Stays wait for its last part.
void touches3_report(World3 *world, IntArray pairs, Sorter *sorter, bool ends_step);
void touches3_forget_collider(World3 *world, int collider);
// With the pair's first collider as `a`.
Touch3 touch3_of(const World3 *world, const Pair3 *pair);

// rules.c
// It lasts as long as any contact between its two colliders.
typedef struct Rule3 {
  TouchRule rule;
  int collider[2]; // the rule's `a` and `b`
  int contacts;
  uint32_t serial;
} Rule3;

typedef struct PendingRule {
  Touch3 touch;
  int rule;
  uint32_t serial;
} PendingRule;

typedef struct Rules3 {
  POOL(Rule3) pool;
  KeyMap of_colliders;
  ARRAY(PendingRule) pending;
  int taken;
  int retries; // how often the step under way has stopped for rules
  uint32_t last_serial;
} Rules3;

// For a new contact. Returns its rule, or NONE if neither collider asks for one.
int rules3_hold(World3 *world, const Pair3 *pair);
void rules3_release(World3 *world, int index);
// Returns whether the step must stop for new rules to be given.
bool rules3_interrupt(World3 *world);
