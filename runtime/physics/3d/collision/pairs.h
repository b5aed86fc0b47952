// Keeps the broad phase's pairs up to date with the bodies' motion.
#pragma once

#include "3d/stepper/stepper.h"

// Before a step: works out how each awake body is expected to move, and gives a pair to whatever it may then meet.
// Returns false if the arena had no room for some.
bool pairs3_update(Stepper3 *stepper);
// Whether the triangle is within the other's fat AABB.
bool triangle_is_near(const Collider3 *mesh, int triangle, const Collider3 *other);
// After a step: brings the awake bodies' colliders up to date.
void pairs3_follow_bodies(Stepper3 *stepper);
