// How records of a world refer to each other.
#pragma once

#include "array.h"

enum { NONE = -1 };

// An awake constraint between two bodies. A side that the solver cannot move is NONE.
typedef struct Link {
  int constraint;
  int body[2];
  unsigned flags;
} Link;

enum {
  LINK_BOUNCY = 1,   // has restitution
  LINK_REPORTED = 2, // somebody listens to its events
  LINK_DRIVEN = 4,   // one side is kinematic
};

typedef ARRAY(Link) LinkArray;
