// The solver bounces two bodies as if they were alone, so a crate on the floor would take a ball's bounce and lose it
// to the floor. If an impact would only press a resting body on to what holds it, that body is immovable for that
// contact.
#pragma once

#include "3d/world/world.h"

// Whether support_judge has anything to decide for it.
static inline bool support_may_matter(const World3 *world, const Pair3 *pair, const Contact3 *contact) {
  return (contact->restitution > 0 &&
          vec3_dot(vec3_load(contact->approach), vec3_load(contact->normal)) < -MIN_BOUNCE_SPEED &&
          body3_is_dynamic(pair3_body(world, pair, 0))) ||
         contact->immovable_sides;
}

// Sets the contact's `immovable_sides` for a step of that length.
void support_judge(World3 *world, int index, double dt);
