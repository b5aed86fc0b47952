// A contact is wrong once an impact has sent a body far from its path, or a body has turned far; see
// collision/contact_validity.h. So such bodies take the step in parts, each with its own collision detection.
//
// This is subcycling. The subcycled bodies are the bodies of such a contact, and all that they reach by pairs and
// joints. The rest wait, and then take the step whole, so a bullet changes nothing about a tower elsewhere. If the
// subcycled bodies come near a body that has waited, it first catches up, and is then one of them. The budget for all
// this is counted, and never timed.
#pragma once

#include "3d/stepper/stepper.h"

// After the whole world's narrow phase. Returns whether any bodies are to take the step in parts.
bool subcycling_begin(Stepper3 *stepper);
// Adds the bodies that the subcycled bodies have come to reach. Returns whether some have yet to catch up, which are
// then the stepper's scope.
bool subcycling_extend(Stepper3 *stepper);
// These make the subcycled bodies, or all the other awake bodies, the stepper's scope.
void scope_of_subcycled(Stepper3 *stepper);
void scope_of_others(Stepper3 *stepper);

// After the subcycled bodies' narrow phase: the share of `dt` that their next part should take.
double partial_step_share(Stepper3 *stepper);
// Runs the solver on subcycled bodies, which have already taken that share of the step.
void partial_step_solve(Stepper3 *stepper, double taken);
// Exchanges the subcycled bodies' last motion and that of their whole step. The particle solver sees the second.
void subcycling_show_whole_step(World3 *world, bool shows);
// After the last part has been reported.
void subcycling_finish(Stepper3 *stepper);
