// For how much of a step a contact stays right. It is found for the paths that the bodies have as the step begins, and
// those are taken as straight.
#pragma once

#include "3d/world/world.h"

// Whether contact_valid_share can be below 1.
bool contact_may_expire(const World3 *world, const Pair3 *pair, const Contact3 *contact, double dt);
// The share of `dt` that ends just after its impact, or in which its colliders turn only a little.
double contact_valid_share(const World3 *world, const Contact3 *contact, double dt);
