// For how much of a step a contact stays right. It is found for the paths that the bodies have as the step begins, and
// those are taken as straight.
#pragma once

#include "3d/world/world.h"

// Radians by which a collider that has a contact may turn in one part.
#define MAX_CONTACT_TURN 0.35

bool contact_expires_in_crowd(const World3 *world, const Pair3 *pair, const Contact3 *contact, double dt);

// Whether contact_valid_share can be below 1. The first tests are a cheap way to rule out most.
static inline bool contact_may_expire(const World3 *world, const Pair3 *pair, const Contact3 *contact, double dt) {
  bool may_be = -vec3_dot(vec3_load(contact->approach), vec3_load(contact->normal)) * dt > contact->margin / 16;
  for (int side = 0; side < 2; side++)
    may_be |= vec3_size(vec3_load(world->colliders.items[pair->collider[side]].expected.turn)) > MAX_CONTACT_TURN;
  return may_be && contact_expires_in_crowd(world, pair, contact, dt);
}

// The share of `dt` that ends just after its impact, or in which its colliders turn only a little.
double contact_valid_share(const World3 *world, const Contact3 *contact, double dt);
