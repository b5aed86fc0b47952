// Keeps the broad phase's pairs up to date with the bodies' motion.
#pragma once

#include "3d/stepper/stepper.h"

// Before a step: works out how each awake body is expected to move, and gives a pair to whatever it may then meet.
// Returns false if the arena had no room for some.
bool pairs3_update(Stepper3 *stepper);
// Whether the fat AABBs of a pair still overlap.
bool pair3_is_near(const World3 *world, const Pair3 *pair);
// After a step: brings the awake bodies' colliders up to date.
void pairs3_follow_bodies(Stepper3 *stepper);
