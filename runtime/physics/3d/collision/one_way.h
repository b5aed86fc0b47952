// Colliders that are solid only from above.
#pragma once

#include "3d/world/world.h"

// Sets whether a contact whose points have just been found lets its colliders pass.
void one_way_judge(const World3 *world, const Pair3 *pair, Contact3 *contact, bool is_new);
// Whether it is with an edge of a one-way collider from which another goes on, so that nothing should land there.
bool one_way_is_at_seam(const World3 *world, const Pair3 *pair, const Contact3 *contact);
