// Damps the limbs of a resting heap. core/settling.h has the method.
#pragma once

#include "core/islands.h"
#include "physics_world.h"

// For an island that is about to be stepped.
void settling_damp_limbs(PhysicsWorld *world, const Island *island, const int *bodies, double dt);
