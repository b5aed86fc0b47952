#include "3d/dynamics/partial_steps.h"

#include "3d/collision/contact_validity.h"
#include "3d/dynamics/solver.h"

// The budget is in the subcycled bodies' pairs, and twice their bodies, summed over the parts.
enum { MAX_PARTS = 64, PART_BUDGET = 1 << 14 };

static Body3 *body_of_entry(const World3 *world, const SubcycledBody *entry) {
  Body3 *body = &world->bodies.items[entry->body.index];
  return body->generation == entry->body.generation && body3_is_awake(body) ? body : NULL;
}

static void enrol(World3 *world, int index) {
  Body3 *body = index == NONE ? NULL : &world->bodies.items[index];
  if (!body || body->is_subcycled || !body3_is_awake(body)) return;
  body->is_subcycled = true;
  array_push(world->arena, world->progress.subcycled,
             {body3_id(world, index), body->center, body->velocity, .rotation = body->pose.rotation});
}

// Enrols what the subcycled bodies from `first` on reach. Returns their cost, and stops once that is above `most`.
static int enrol_neighbours(World3 *world, int first, int most) {
  int cost = 0;
  for (int next = first; next < world->progress.subcycled.count && cost <= most; next++) {
    if (!body_of_entry(world, &world->progress.subcycled.items[next])) continue;
    int body = world->progress.subcycled.items[next].body.index;
    cost += 2;
    EACH_BODY3_COLLIDER(world, body, collider) EACH_PAIR_END(world, collider, end) {
      enrol(world, world->colliders.items[world->pairs.items[end / 2].collider[!(end % 2)]].body);
      cost += end % 2;
    }
    EACH_JOINT3_END(world, body, end) enrol(world, world->joints.items[end / 2].body[!(end % 2)]);
  }
  return cost;
}

static const Contact3 *solved_contact(const World3 *world, int pair) {
  int index = world->pairs.items[pair].contact;
  return index != NONE && world->contacts.items[index].edge != NONE ? &world->contacts.items[index] : NULL;
}

// The forces as the step begins are taken for steady; see kept_share.
static void note_steady_forces(Stepper3 *stepper) {
  World3 *world = stepper->world;
  array_each (edge, stepper->scope->graph.edges[KIND_CONTACT]) {
    Contact3 *contact = &world->contacts.items[edge->constraint];
    contact->steady_force = contact3_load(contact);
  }
  array_each (edge, stepper->scope->graph.edges[KIND_AXIS]) {
    Joint3 *joint = &world->joints.items[edge->constraint];
    joint->steady_force = (float)vec3_length(vec3_load(joint->forces.force));
  }
}

bool subcycling_begin(Stepper3 *stepper) {
  World3 *world = stepper->world;
  IntArray pairs = stepper3_gather(stepper, FOUND_EXPIRING);
  int room = PART_BUDGET / 2;
  for (const int *pair = pairs.items; pair && pair < pairs.items + pairs.count && room > 0; pair++) {
    const Contact3 *contact = solved_contact(world, *pair);
    if (!contact || pair3_body(world, &world->pairs.items[*pair], 1)->is_subcycled ||
        contact_valid_share(world, contact, stepper->dt) == 1)
      continue;
    int first = world->progress.subcycled.count;
    enrol(world, world->colliders.items[world->pairs.items[*pair].collider[1]].body);
    room -= enrol_neighbours(world, first, room);
    while (room < 0 && world->progress.subcycled.count > first)
      world->bodies.items[array_pop(world->progress.subcycled).body.index].is_subcycled = false;
  }
  return world->progress.subcycled.count > 0;
}

static Scope *empty_scope(Stepper3 *stepper) {
  Scope *scope = stepper->scope = &stepper->some;
  scope->graph.awake_bodies.count = scope->graph.edges[KIND_AXIS].count = scope->graph.edges[KIND_CONTACT].count =
      scope->pairs.count = 0;
  return scope;
}

static bool is_inside(const World3 *world, int body) { return body == NONE || world->bodies.items[body].is_in_scope; }

static void add_edge(const World3 *world, Scope *scope, ConstraintKind kind, int index) {
  const ConstraintEdge *edge = index == NONE ? NULL : &world->graph.edges[kind].items[index];
  if (edge && is_inside(world, edge->body[0]) && is_inside(world, edge->body[1]))
    array_push(HEAP, scope->graph.edges[kind], *edge);
}

// Gives the scope the pairs and constraints of its bodies. What two of them share is listed by the second.
static void fill_scope(World3 *world, Scope *scope) {
  array_each (body, scope->graph.awake_bodies) world->bodies.items[*body].is_in_scope = true;
  array_each (body, scope->graph.awake_bodies) {
    EACH_BODY3_COLLIDER(world, *body, collider) EACH_PAIR_END(world, collider, end) {
      const Pair3 *pair = &world->pairs.items[end / 2];
      if ((end % 2 == 0 && pair3_body(world, pair, 1)->is_in_scope) || pair->active_index == NONE) continue;
      array_push(HEAP, scope->pairs, end / 2);
      if (pair->contact != NONE) add_edge(world, scope, KIND_CONTACT, world->contacts.items[pair->contact].edge);
    }
    EACH_JOINT3_END(world, *body, end) {
      const Joint3 *joint = &world->joints.items[end / 2];
      if (end % 2 == 1 || !is_inside(world, joint->body[1])) add_edge(world, scope, KIND_AXIS, joint->edge);
    }
  }
  array_each (body, scope->graph.awake_bodies) world->bodies.items[*body].is_in_scope = false;
}

bool subcycling_extend(Stepper3 *stepper) {
  World3 *world = stepper->world;
  StepProgress *progress = &world->progress;
  int first = progress->subcycled.count;
  enrol_neighbours(world, 0, INT32_MAX);
  Scope *scope = empty_scope(stepper);
  // What was woken since the step began was at rest until then.
  for (const SubcycledBody *entry = progress->subcycled.items + first;
       entry < progress->subcycled.items + progress->subcycled.count; entry++)
    if (progress->serial - world->bodies.items[entry->body.index].woke_in_part >= (uint32_t)progress->parts &&
        progress->parts > 0)
      array_push(HEAP, scope->graph.awake_bodies, entry->body.index);
  fill_scope(world, scope);
  return scope->graph.awake_bodies.count > 0;
}

void scope_of_subcycled(Stepper3 *stepper) {
  Scope *scope = empty_scope(stepper);
  array_each (entry, stepper->world->progress.subcycled)
    if (body_of_entry(stepper->world, entry)) array_push(HEAP, scope->graph.awake_bodies, entry->body.index);
  fill_scope(stepper->world, scope);
}

// They keep the world's order, so that they get the results that they would have had with no subcycling.
void scope_of_others(Stepper3 *stepper) {
  const World3 *world = stepper->world;
  Scope *scope = empty_scope(stepper);
  array_each (body, world->graph.awake_bodies)
    if (!world->bodies.items[*body].is_subcycled) array_push(HEAP, scope->graph.awake_bodies, *body);
  for (ConstraintKind kind = 0; kind <= KIND_CONTACT; kind++)
    array_each (edge, world->graph.edges[kind])
      if (!world->bodies.items[edge->body[edge->body[0] == NONE]].is_subcycled)
        array_push(HEAP, scope->graph.edges[kind], *edge);
}

double partial_step_share(Stepper3 *stepper) {
  World3 *world = stepper->world;
  int cost = 1 + stepper->scope->pairs.count + 2 * stepper->scope->graph.awake_bodies.count;
  int left = MIN(MAX_PARTS - world->progress.parts, (PART_BUDGET - world->progress.work) / cost);
  world->progress.work += cost;
  double share = 1;
  IntArray pairs = stepper3_gather(stepper, FOUND_EXPIRING);
  array_each (pair, pairs) {
    double own =
        solved_contact(world, *pair) ? contact_valid_share(world, solved_contact(world, *pair), stepper->dt) : 1;
    share = MIN(share, own);
  }
  return share == 1 || left < 2 ? 1 : MAX(share, 0.5 / left);
}

// An impact at the end of a short part was a large force. A longer part must not be warm started with more than its
// impulse.
static float kept_share(const World3 *world, const ConstraintEdge *edge, float force, float steady, double share) {
  double shrinkage = MIN(world->bodies.items[edge->body[edge->body[0] == NONE]].last_share / share, 1);
  return force > steady && shrinkage < 1 ? (float)((steady + (force - steady) * shrinkage) / force) : 1;
}

static void fit_forces_to(const Stepper3 *stepper, double share) {
  World3 *world = stepper->world;
  array_each (edge, stepper->scope->graph.edges[KIND_CONTACT]) {
    Contact3 *contact = &world->contacts.items[edge->constraint];
    float kept = kept_share(world, edge, contact3_load(contact), contact->steady_force, share);
    for (int i = 0; i < 4; i++) contact->force[i] *= kept;
    for (int i = 0; i < 3; i++) contact->friction_force[i] *= kept, contact->rolling_torque[i] *= kept;
    contact->twist_torque *= kept;
  }
  array_each (edge, stepper->scope->graph.edges[KIND_AXIS]) {
    Joint3 *joint = &world->joints.items[edge->constraint];
    JointForces *forces = &joint->forces;
    float kept = kept_share(world, edge, (float)vec3_length(vec3_load(forces->force)), joint->steady_force, share);
    for (int i = 0; i < 3; i++) forces->force[i] *= kept, forces->torque[i] *= kept;
    for (int row = 0; row < JOINT_ROWS; row++) forces->rows[row] *= kept;
  }
}

void partial_step_solve(Stepper3 *stepper, double taken) {
  World3 *world = stepper->world;
  const ConstraintGraph *graph = &stepper->scope->graph;
  taken == 0 ? note_steady_forces(stepper) : fit_forces_to(stepper, stepper->share);
  array_each (edge, graph->edges[KIND_AXIS]) {
    Joint3 *joint = &world->joints.items[edge->constraint];
    joint->earlier_means[0] = vec3_load(joint->forces.mean_force),
    joint->earlier_means[1] = vec3_load(joint->forces.mean_torque);
  }
  array_each (edge, graph->edges[KIND_CONTACT]) {
    Contact3 *contact = &world->contacts.items[edge->constraint];
    contact->earlier_impulse = taken == 0 ? 0 : contact->earlier_impulse + contact->impulse;
  }
  solver3_step(stepper);
  // A joint reports, and breaks by, its mean force over the whole step.
  double weight = taken / (taken + stepper->share);
  array_each (edge, graph->edges[KIND_AXIS]) {
    Joint3 *joint = &world->joints.items[edge->constraint];
    vec3_store(joint->forces.mean_force,
               vec3_lerp(vec3_load(joint->forces.mean_force), joint->earlier_means[0], weight));
    vec3_store(joint->forces.mean_torque,
               vec3_lerp(vec3_load(joint->forces.mean_torque), joint->earlier_means[1], weight));
  }
}

void subcycling_show_whole_step(World3 *world, bool shows) {
  array_each (entry, world->progress.subcycled) {
    Body3 *body = body_of_entry(world, entry);
    if (!body) continue;
    if (shows) {
      entry->earlier = (Displacement){
          vec3_sub(vec3_sub(body->center, entry->center), body->moved.shift),
          vec3_sub(quat_to_vector(quat_compose(body->pose.rotation, quat_inverse(entry->rotation))), body->moved.turn)};
    }
    double sign = shows ? 1 : -1;
    body->moved = (Displacement){vec3_along(body->moved.shift, entry->earlier.shift, sign),
                                 vec3_along(body->moved.turn, entry->earlier.turn, sign)};
    SubcycledBody other = *entry;
    entry->rotation = body->start_rotation, entry->velocity = body->start_velocity;
    body->start_rotation = other.rotation, body->start_velocity = other.velocity;
  }
}

void subcycling_finish(Stepper3 *stepper) {
  World3 *world = stepper->world;
  scope_of_subcycled(stepper);
  fit_forces_to(stepper, 1);
  array_each (edge, stepper->scope->graph.edges[KIND_CONTACT]) {
    Contact3 *contact = &world->contacts.items[edge->constraint];
    contact->impulse += contact->earlier_impulse;
  }
  stepper->scope = NULL;
  progress3_reset(world);
}
