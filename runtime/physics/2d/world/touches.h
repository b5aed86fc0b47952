// Collision and trigger events: feeds the touch table from contacts, and queues its enters, stays and exits with their
// points, normals and impulses. Only pairs that a collider listens to are tracked.
#pragma once

#include "2d/world/contact.h"
#include "core/touch_table.h"
#include "physics_events.h"

// What the next event of a touching pair will say.
typedef struct TouchRecord {
  Touch latest;           // `a` is the collider with the lower index
  uint64_t enter_number;  // of its enter among all events, from 1; 0 if none was queued
  uint32_t measured_step; // when `latest` was written
} TouchRecord;

typedef struct Touches {
  TouchTable table;
  ARRAY(TouchRecord) records; // beside the table's pairs
  ARRAY(Touch) queue;
  uint64_t queued_in_all; // events, since the world was made
  int taken;              // from the queue
  int stay_listeners;     // colliders with REPORT_STAY
  uint32_t step;
  bool collider_died; // since the table was last flushed
} Touches;

// Counts the contact towards its pair of colliders if it now touches, and stops counting it otherwise.
void touches_follow(PhysicsWorld *world, Contact *contact);
// Stops counting a contact towards the pair that `*touch` names, if any, and sets that to NONE.
void touches_release(PhysicsWorld *world, int *touch);
// Starts a pair, as already entered, between one side of the pair `index` and another collider. Returns false and does
// nothing if the enter of `index` has not been taken from the queue yet.
bool touches_copy(PhysicsWorld *world, int index, int kept_side, int collider);
// The enter that this contact alone would send.
Touch touch_of_contact(const PhysicsWorld *world, const Contact *contact);
// Whether two colliders, one of which listens, collided in the last step.
bool touches_has_pair(const PhysicsWorld *world, int a, int b);
void touches_forget_collider(PhysicsWorld *world, int collider);
// Queues the events of the step that was just solved.
void touches_report(PhysicsWorld *world, Sorter *sorter);
void touches_free(Arena *arena, Touches *touches);
