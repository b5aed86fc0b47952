// What the solver changes in the islands whose step may be rejected; see dynamics/rejection.h.
#pragma once

#include "3d/world/world.h"

// The solver writes a contact from `force` up to `pair`, and a body up to `acceleration`.
#define CONTACT_RESULTS (offsetof(Contact3, pair) - offsetof(Contact3, force))

typedef struct SavedBody {
  int index;
  float free_fraction; // of its move, before it enters something static
  char bytes[offsetof(Body3, acceleration)];
} SavedBody;

typedef struct SavedContact {
  ConstraintEdge edge;
  char bytes[CONTACT_RESULTS];
} SavedContact;

typedef struct SavedJoint {
  ConstraintEdge edge;
  JointForces forces;
  double angle, steered;
  float error;
} SavedJoint;

// How an island is to be solved again.
typedef struct Attempt {
  int substeps; // 0 if it is not
  float skipped;
} Attempt;

typedef struct Checkpoint {
  ARRAY(SavedBody) bodies;
  ARRAY(SavedContact) contacts;
  ARRAY(SavedJoint) joints;
  ARRAY(Attempt) attempts;  // by island
  ConstraintGraph rejected; // the part of the world's graph that is to be solved again
  int budget;
} Checkpoint;
