#include "3d/collision/contact_validity.h"

// As a fraction of the thinner body's inner radius: how far a part may go on past an impact.
#define MAX_OVERSHOOT 0.5
// A step is divided only once it passes one of those by this factor, so that no tiny part is left over.
#define SLACK 1.5

static bool has_dynamic_neighbour(const World3 *world, int collider) {
  if (world->colliders.items[collider].has_trajectory) return true; // It is in a crowd, though it may have no pair.
  EACH_PAIR_END(world, collider, end) {
    const Pair3 *pair = &world->pairs.items[end / 2];
    if (!pair->is_trigger && body3_is_dynamic(pair3_body(world, pair, !(end % 2)))) return true;
  }
  return false;
}

static double own_life(const World3 *world, const Pair3 *pair, const Contact3 *contact, double dt, bool is_crowded) {
  double share = 1, thinner = INFINITY;
  bool is_continuous = false;
  for (int side = 0; side < 2; side++) {
    const Collider3 *collider = &world->colliders.items[pair->collider[side]];
    const Body3 *body = &world->bodies.items[collider->body];
    double turn = vec3_length(vec3_load(collider->expected.turn));
    if (turn * share > SLACK * MAX_CONTACT_TURN) share = MAX_CONTACT_TURN / turn;
    if (body3_is_dynamic(body))
      thinner = MIN(thinner, collider->shape->inner_radius), is_continuous |= body->settings.continuous;
  }
  if (!is_continuous) return 1;
  double closing = -vec3_dot(vec3_load(contact->approach), vec3_load(contact->normal)) * dt;
  double gap = MAX(contact->separation[0], 0), overshoot = MAX_OVERSHOOT * thinner;
  // An overlap costs energy, or adds it, so what is elastic must not get further than the contacts that it has.
  if (contact->restitution > ELASTIC) overshoot = MIN(overshoot, contact->margin);
  if (closing * share <= gap + SLACK * overshoot) return share;
  // What merely stops at scenery, with nothing near it, meets nothing new.
  bool strays = is_crowded || contact->restitution > 0 || pair3_body(world, pair, 0)->settings.type != BODY_STATIC;
  return strays ? (gap + overshoot) / closing : share;
}

bool contact_expires_in_crowd(const World3 *world, const Pair3 *pair, const Contact3 *contact, double dt) {
  return own_life(world, pair, contact, dt, true) < 1;
}

double contact_valid_share(const World3 *world, const Contact3 *contact, double dt) {
  const Pair3 *pair = &world->pairs.items[contact->pair];
  return own_life(world, pair, contact, dt, has_dynamic_neighbour(world, pair->collider[1]));
}
