#include "world.h"

static Link make_link(const PhysicsWorld *world, int index) {
  const Contact *contact = &world->contacts.items[index];
  Link link = {.constraint = index,
               .flags = (contact->restitution > 0 ? LINK_BOUNCY : 0) | (contact->reported ? LINK_REPORTED : 0)};
  for (int side = 0; side < 2; side++) {
    const Shape *shape = &world->shapes.items[contact->shape[side]];
    link.body[side] = shape->dynamic ? shape->body : NONE;
    if (!shape->dynamic && world->bodies.items[shape->body].type == BODY_KINEMATIC) link.flags |= LINK_DRIVEN;
  }
  return link;
}

void contact_set_awake(PhysicsWorld *world, int index, bool awake) {
  Contact *contact = &world->contacts.items[index];
  if (awake == (contact->awake_index != NONE)) return;
  if (awake) {
    contact->awake_index = world->awake_contacts.count;
    array_push(world->arena, world->awake_contacts, make_link(world, index));
    return;
  }
  Link last = array_pop(world->awake_contacts);
  world->awake_contacts.items[contact->awake_index] = last;
  world->contacts.items[last.constraint].awake_index = contact->awake_index;
  contact->awake_index = NONE;
}

void contact_mix_materials(PhysicsWorld *world, int index) {
  Contact *contact = &world->contacts.items[index];
  const Collider *a = &world->colliders.items[world->shapes.items[contact->shape[0]].collider];
  const Collider *b = &world->colliders.items[world->shapes.items[contact->shape[1]].collider];
  contact->friction = (float)sqrt(a->settings.friction * b->settings.friction);
  contact->restitution = (float)MAX(a->settings.restitution, b->settings.restitution);
  contact->reported = a->reports || b->reports || contact->touch != NONE;
  if (contact->awake_index != NONE) world->awake_contacts.items[contact->awake_index] = make_link(world, index);
}

int contact_create(PhysicsWorld *world, int shape_a, int shape_b, const Manifold *manifold) {
  int index = pool_acquire(world->arena, world->contacts);
  Contact *contacts = world->contacts.items, *contact = &contacts[index];
  *contact =
      (Contact){.manifold = *manifold,
                .margin = MIN(world->shapes.items[shape_a].hull.margin, world->shapes.items[shape_b].hull.margin),
                .shape = {shape_a, shape_b},
                .awake_index = NONE,
                .touch = NONE,
                .previous = {NONE, NONE}};
  for (int side = 0; side < 2; side++) {
    int *first = &world->shapes.items[contact->shape[side]].first_contact;
    contact->next[side] = *first;
    if (*first != NONE) contacts[*first / 2].previous[*first % 2] = index * 2 + side;
    *first = index * 2 + side;
  }
  key_map_set(world->arena, &world->contact_of_pair, key_of_pair(shape_a, shape_b), index);
  contact_mix_materials(world, index);
  contact_set_awake(world, index, true);
  return index;
}

void contact_destroy(PhysicsWorld *world, int index) {
  Contact *contacts = world->contacts.items, *contact = &contacts[index];
  touches_release(world, &contact->touch);
  contact_set_awake(world, index, false);
  for (int side = 0; side < 2; side++) {
    int previous = contact->previous[side], next = contact->next[side];
    *(previous == NONE ? &world->shapes.items[contact->shape[side]].first_contact
                       : &contacts[previous / 2].next[previous % 2]) = next;
    if (next != NONE) contacts[next / 2].previous[next % 2] = previous;
  }
  key_map_remove(&world->contact_of_pair, key_of_pair(contact->shape[0], contact->shape[1]));
  contact->shape[0] = contact->shape[1] = NONE;
  pool_release(world->arena, world->contacts, index);
}
