#include "3d/dynamics/rejection.h"

#include "3d/dynamics/containment.h"
#include "core/sleep.h"

// An island takes at least the first fraction of a step. A body that gets further than the second needs no retry.
#define LEAST_FRACTION 0.05F
#define NEARLY_ALL 0.98F
// The most by which one retry multiplies the substeps.
enum { MAX_GROWTH = 8, ITEMS_PER_BLOCK = 128 };

static int body_of(const ConstraintEdge *edge) { return edge->body[edge->body[0] == NONE]; }

static Attempt *attempt_of(Checkpoint *saved, const Islands *islands, int body) {
  return &saved->attempts.items[islands->labels.items[body]];
}

void rejection_prepare(Stepper3 *stepper) {
  const World3 *world = stepper->world;
  const Islands *islands = &stepper3_partition(stepper)->islands;
  const ConstraintGraph *graph = stepper3_graph(stepper);
  Checkpoint *saved = &stepper->checkpoint;
  saved->bodies.count = saved->contacts.count = saved->joints.count = 0;
  saved->budget = SUBSTEP_BUDGET;
  if (graph->edges[KIND_AXIS].count == 0) return;
  array_resize(HEAP, saved->attempts, islands->islands.count);
  for (int index = 0; index < islands->islands.count; index++) {
    const Island *island = &islands->islands.items[index];
    saved->attempts.items[index].substeps =
        island_joint_count(island) > 0 && substeps_affordable(island, SUBSTEP_BUDGET) >= island->substeps;
    for (int i = 0; i < island->bodies.count && saved->attempts.items[index].substeps; i++) {
      SavedBody *body = array_add(HEAP, saved->bodies);
      body->index = islands->bodies.items[island->bodies.first + i];
      memcpy(body->bytes, &world->bodies.items[body->index], sizeof body->bytes);
    }
  }
  if (saved->bodies.count == 0) return;
  array_each (edge, graph->edges[KIND_AXIS]) {
    const Joint3 *joint = &world->joints.items[edge->constraint];
    if (attempt_of(saved, islands, body_of(edge))->substeps)
      array_push(HEAP, saved->joints, {*edge, joint->forces, joint->angle, joint->steered, joint->error});
  }
  array_each (edge, graph->edges[KIND_CONTACT]) {
    if (!attempt_of(saved, islands, body_of(edge))->substeps) continue;
    SavedContact *contact = array_add(HEAP, saved->contacts);
    contact->edge = *edge;
    memcpy(contact->bytes, (const char *)&world->contacts.items[edge->constraint] + offsetof(Contact3, force),
           CONTACT_RESULTS);
  }
}

static void measure_errors(void *context, int begin, int end, int thread) {
  (void)thread;
  const Stepper3 *stepper = context;
  for (SavedJoint *saved = stepper->checkpoint.joints.items + begin; begin < end; begin++, saved++) {
    Joint3 *joint = &stepper->world->joints.items[saved->edge.constraint];
    joint->error = (float)MIN(joint3_error(stepper->world, joint), 1e9);
  }
}

static void measure_fractions(void *context, int begin, int end, int thread) {
  (void)thread;
  const Stepper3 *stepper = context;
  for (SavedBody *body = stepper->checkpoint.bodies.items + begin; begin < end; begin++, body++)
    body->free_fraction = (float)containment3_fraction(stepper->world, body->index);
}

// More substeps cannot help a joint that was open already, such as one that is jammed. An island that is about to sleep
// has been noted as such, and is left alone.
static void choose_attempts(Stepper3 *stepper, const Islands *solved) {
  const World3 *world = stepper->world;
  Checkpoint *saved = &stepper->checkpoint;
  memset(saved->attempts.items, 0, (size_t)solved->islands.count * sizeof(Attempt));
  array_each (before, saved->joints) {
    float error = world->joints.items[before->edge.constraint].error;
    int *growth = &attempt_of(saved, solved, body_of(&before->edge))->substeps;
    if (error < MAX_JOINT_ERROR || error - before->error < MAX_JOINT_ERROR / 4) continue;
    for (*growth = MAX(*growth, 2); *growth < MAX_GROWTH && (float)*growth * MAX_JOINT_ERROR < 1.5F * error;)
      *growth *= 2;
  }
  array_each (body, saved->bodies) {
    Attempt *attempt = attempt_of(saved, solved, body->index);
    if (body->free_fraction < NEARLY_ALL)
      attempt->skipped = MAX(attempt->skipped, 1 - body->free_fraction * NEARLY_ALL);
  }
  for (int index = 0; index < solved->islands.count; index++) {
    const Island *island = &solved->islands.items[index];
    Attempt *attempt = &saved->attempts.items[index];
    int affordable = substeps_affordable(island, saved->budget),
        finer = MIN(attempt->substeps * island->substeps, affordable);
    float taken = MAX((1 - island->skipped) * (1 - attempt->skipped), LEAST_FRACTION);
    if (sleep_timer_expired(world->bodies.items[solved->bodies.items[island->bodies.first]].still_time))
      affordable = finer = 0;
    if (2 * finer >= 3 * island->substeps) {
      *attempt = (Attempt){finer, island->skipped};
    } else {
      bool is_shorter = taken < NEARLY_ALL * (1 - island->skipped) && island->substeps <= affordable;
      *attempt = (Attempt){is_shorter ? island->substeps : 0, 1 - taken};
    }
    saved->budget -= attempt->substeps * substep_cost(island);
  }
}

// Only what is put back stays in the checkpoint.
static void restore(World3 *world, Checkpoint *saved, const Islands *solved) {
  ConstraintGraph *graph = &saved->rejected;
  graph->awake_bodies.count = graph->edges[KIND_AXIS].count = graph->edges[KIND_CONTACT].count = 0;
  array_each (body, saved->bodies) {
    if (!attempt_of(saved, solved, body->index)->substeps) continue;
    memcpy(&world->bodies.items[body->index], body->bytes, sizeof body->bytes);
    saved->bodies.items[graph->awake_bodies.count] = *body;
    array_push(HEAP, graph->awake_bodies, body->index);
  }
  array_each (before, saved->joints) {
    if (!attempt_of(saved, solved, body_of(&before->edge))->substeps) continue;
    Joint3 *joint = &world->joints.items[before->edge.constraint];
    joint->forces = before->forces, joint->angle = before->angle, joint->steered = before->steered;
    saved->joints.items[graph->edges[KIND_AXIS].count] = *before;
    array_push(HEAP, graph->edges[KIND_AXIS], before->edge);
  }
  array_each (contact, saved->contacts) {
    if (!attempt_of(saved, solved, body_of(&contact->edge))->substeps) continue;
    memcpy((char *)&world->contacts.items[contact->edge.constraint] + offsetof(Contact3, force), contact->bytes,
           CONTACT_RESULTS);
    saved->contacts.items[graph->edges[KIND_CONTACT].count] = *contact;
    array_push(HEAP, graph->edges[KIND_CONTACT], contact->edge);
  }
  saved->bodies.count = graph->awake_bodies.count;
  saved->joints.count = graph->edges[KIND_AXIS].count;
  saved->contacts.count = graph->edges[KIND_CONTACT].count;
}

bool rejection_undo(Stepper3 *stepper, const Dissector *dissector, const Islands *solved, Islands *retried) {
  Checkpoint *saved = &stepper->checkpoint;
  if (saved->joints.count == 0) return false;
  workers_run(stepper->workers, saved->joints.count, ITEMS_PER_BLOCK, measure_errors, stepper);
  workers_run(stepper->workers, saved->bodies.count, ITEMS_PER_BLOCK, measure_fractions, stepper);
  choose_attempts(stepper, solved);
  restore(stepper->world, saved, solved);
  if (saved->bodies.count == 0) return false;
  islands_build(retried, &saved->rejected, stepper->world->bodies.count, dissector);
  array_each (island, retried->islands) {
    const Attempt *attempt = attempt_of(saved, solved, retried->bodies.items[island->bodies.first]);
    island->substeps = attempt->substeps, island->skipped = attempt->skipped;
  }
  return true;
}
