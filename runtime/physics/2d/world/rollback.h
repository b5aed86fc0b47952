// Undoes the solver's part of a step. It keeps copies of what is awake, and of what wakes meanwhile, so it costs
// nothing for what sleeps. It lives on the heap, and the world points to it only while it may be needed.
#pragma once

#include "2d/world/body.h"
#include "2d/world/contact.h"
#include "2d/world/joint.h"

typedef struct SavedContact {
  Contact contact;
  float rolling_torque;
} SavedContact;

typedef struct Rollback {
  // Beside the graph's lists, which only grow while the solver runs.
  ARRAY(Body) bodies;
  ARRAY(SavedContact) contacts;
  ARRAY(JointPart) parts[KIND_CONTACT];
  int first_woken;  // in the awake list
  IntArray created; // contacts
} Rollback;

void rollback_begin(PhysicsWorld *world, Rollback *rollback);
// Saves what has woken since.
void rollback_extend(PhysicsWorld *world);
// One of these ends it.
void rollback_commit(PhysicsWorld *world);
void rollback_undo(PhysicsWorld *world);
void rollback_tally(ScratchTally *tally, Rollback *rollback);
