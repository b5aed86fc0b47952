#include "2d/world/sleep.h"

void rollback_begin(PhysicsWorld *world, Rollback *rollback) {
  rollback->bodies.count = rollback->contacts.count = rollback->created.count = 0;
  for (ConstraintKind kind = 0; kind < KIND_CONTACT; kind++) rollback->parts[kind].count = 0;
  rollback->first_woken = world->graph.awake_bodies.count;
  world->rollback = rollback;
  rollback_extend(world);
}

void rollback_extend(PhysicsWorld *world) {
  Rollback *rollback = world->rollback;
  const ConstraintGraph *graph = &world->graph;
  for (int i = rollback->bodies.count; i < graph->awake_bodies.count; i++)
    *array_add(HEAP, rollback->bodies) = world->bodies.items[graph->awake_bodies.items[i]];
  for (int i = rollback->contacts.count; i < graph->edges[KIND_CONTACT].count; i++) {
    int index = graph->edges[KIND_CONTACT].items[i].constraint;
    SavedContact *saved = array_add(HEAP, rollback->contacts);
    saved->contact = world->contacts.items[index];
    saved->rolling_torque = saved->contact.rolls ? world->rolling.items[index].torque : 0;
  }
  for (ConstraintKind kind = 0; kind < KIND_CONTACT; kind++)
    for (int i = rollback->parts[kind].count; i < graph->edges[kind].count; i++)
      *array_add(HEAP, rollback->parts[kind]) = world->joints.parts.items[graph->edges[kind].items[i].constraint];
}

void rollback_commit(PhysicsWorld *world) { world->rollback = NULL; }

// Its neighbours in the shapes' lists may have changed.
static void restore_contact(PhysicsWorld *world, int index, const SavedContact *saved) {
  Contact *contact = &world->contacts.items[index], linked = *contact;
  *contact = saved->contact;
  memcpy(contact->previous, linked.previous, sizeof linked.previous);
  memcpy(contact->next, linked.next, sizeof linked.next);
  if (contact->rolls) world->rolling.items[index].torque = saved->rolling_torque;
}

void rollback_undo(PhysicsWorld *world) {
  Rollback *rollback = world->rollback;
  const ConstraintGraph *graph = &world->graph;
  world->rollback = NULL;
  for (int i = 0; i < rollback->bodies.count; i++)
    world->bodies.items[graph->awake_bodies.items[i]] = rollback->bodies.items[i];
  for (int i = 0; i < rollback->contacts.count; i++)
    restore_contact(world, graph->edges[KIND_CONTACT].items[i].constraint, &rollback->contacts.items[i]);
  for (ConstraintKind kind = 0; kind < KIND_CONTACT; kind++)
    for (int i = 0; i < rollback->parts[kind].count; i++)
      world->joints.parts.items[graph->edges[kind].items[i].constraint] = rollback->parts[kind].items[i];
  while (rollback->created.count) {
    int index = array_pop(rollback->created);
    for (int side = 0; side < 2; side++) {
      int shape = world->contacts.items[index].shape[side];
      if (world->shapes.items[shape].dynamic) broad_phase_mark(world, shape); // the pair is a candidate again
    }
    contact_destroy(world, index);
  }
  while (graph->awake_bodies.count > rollback->first_woken) sleep_put(world, array_last(graph->awake_bodies));
}

void rollback_tally(ScratchTally *tally, Rollback *rollback) {
  array_tally(tally, rollback->bodies);
  array_tally(tally, rollback->contacts);
  for (ConstraintKind kind = 0; kind < KIND_CONTACT; kind++) array_tally(tally, rollback->parts[kind]);
  array_tally(tally, rollback->created);
}
