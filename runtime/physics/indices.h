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
  LINK_BOUNCY = 1,    // has restitution
  LINK_REPORTED = 2,  // somebody listens to a contact's events, or a joint can break
  LINK_KINEMATIC = 4, // one side is
  LINK_DRIVEN = 8,    // a motor or a conveyor runs, however slowly, so it never sleeps
};

typedef ARRAY(Link) LinkArray;

// Fills the hole with the last link, and returns that one's constraint.
static inline int links_remove(LinkArray *links, int index) {
  return (links->items[index] = array_pop(*links)).constraint;
}
