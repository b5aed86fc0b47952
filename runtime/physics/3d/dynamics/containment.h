// Keeps bodies out of static colliders, even if an impact sends them off the path that their contacts were found for,
// or a heavy load presses on them. A ball inside each of a body's shapes is cast along the way that the shape really
// went, and the body is put back where the first ball is stopped. It keeps its velocity, for the next step's contact.
#pragma once

#include "3d/world/world.h"

// For a body that has been moved, while its colliders still have their old poses. It changes nothing but the body.
void containment3_enforce(const World3 *world, int index);
// The fraction of its move that containment3_enforce would leave it.
double containment3_fraction(const World3 *world, int index);
