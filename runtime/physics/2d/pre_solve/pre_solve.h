// Finds the touches that need a rule before they begin. Which shapes really meet, after ricochets and with others in
// the way, is known only once the step is solved. So the step is solved, and undone if it began such a touch. The
// caller is then never asked about a near miss, and never runs while the world is half stepped.
#pragma once

#include "physics_world.h"

// Before anything else in a step.
void pre_solve_resume(PhysicsWorld *world);
// After the narrow phase, which found `awake_before` bodies awake.
void pre_solve_begin(PhysicsWorld *world, PhysicsStepper *stepper, int awake_before);
// After the solver. Returns whether it undid the step.
bool pre_solve_check(PhysicsWorld *world, PhysicsStepper *stepper);
// After the step's events: ends the rules of the pairs that have parted.
void pre_solve_end_step(PhysicsWorld *world);
