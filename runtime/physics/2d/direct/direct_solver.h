// The direct solver takes a small island through a step again, when the soft step's result for it was rejected. It is
// many times slower, and exact where that one is not: under any mass ratio, along chains, and in impacts on bodies that
// something else holds. substep.c describes the method.
#pragma once

#include "2d/direct/direct_island.h"

// An island that the soft step got only slightly wrong is solved only while the step has had little else to do.
typedef enum DirectPriority { DIRECT_REQUIRED, DIRECT_OPTIONAL } DirectPriority;

// Returns whether the body's island was solved, now or earlier in this step. If the island is too large or the step's
// budget is spent, the soft step's result stays.
bool direct_solve(PhysicsStepper *stepper, int body, DirectPriority priority);
// Solves the islands of the bodies in each thread's `rejected`.
void direct_solve_rejected(PhysicsStepper *stepper);
void direct_island_tally(ScratchTally *tally, DirectIsland *island);

// A row whose bodies are indices in the world, and whose bounds are forces.
typedef struct LinearRow {
  LcpRow row;
  double force; // as the rigid step ended
  double gap;   // that must close before it acts
  bool drives;  // it holds a speed, as friction and motors do
} LinearRow;

typedef ARRAY(LinearRow) LinearRows;

// Appends the bodies of a body's island, and its rows halfway through the step that has just been taken, without its
// springs. Returns false, with no rows, if the island is too large.
bool direct_linearize(PhysicsStepper *stepper, int body, IntArray *members, LinearRows *rows);
// Moves the bodies of an island so that its joints are closed. Their velocities do not change.
// Returns whether it has any.
bool direct_close_joints(PhysicsStepper *stepper, int body);
