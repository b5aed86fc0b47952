// Runs the direct solver on an island within a budget. It either writes the result to the world or changes nothing. The
// equations are in substep.c, impacts.c and projection.c.
#include "2d/direct/direct_solver.h"

#include "2d/dynamics/momentum.h"
#include "2d/dynamics/step_rejection.h"
#include "2d/stepper/stepper.h"
#include "2d/world/integration.h"
#include "2d/world/sleep.h"
#include "2d/world/world.h"

// Budgets are in the units of Lcp.work, each of which takes about 15 ns. A small island that is expensive in one step
// is usually cheap again soon, so it gets a large budget. A large island stays expensive, and is better left to the
// soft step. So beyond SMALL_ISLAND bodies, the budget falls in inverse proportion to their number.
enum { ISLAND_BUDGET = 4000000, SMALL_ISLAND = 16, STEP_BUDGET = 2000000 };
// A world with more awake bodies than this is busy, and has only so much to spare for optional islands.
enum { BUSY_WORLD = 512, BUSY_OPTIONAL_BUDGET = 20000, OPTIONAL_BUDGET = 1000000 };
// Steps for which the bodies of an island that it gave up on are left to the soft step.
enum { RETRY_DELAY = 15 };
// The step is divided into this many parts. An island that uses up its budget keeps its partial result if it has
// completed one part for each body beyond SMALL_ISLAND.
enum { STEP_PARTS = 32 };

static int64_t step_budget(const PhysicsWorld *world, DirectPriority priority) {
  if (priority == DIRECT_REQUIRED) return STEP_BUDGET;
  return world->graph.awake_bodies.count > BUSY_WORLD ? BUSY_OPTIONAL_BUDGET : OPTIONAL_BUDGET;
}

// The most expensive island is not counted, so that it cannot use up the budget of all the others.
static bool is_budget_spent(const PhysicsStepper *stepper, DirectPriority priority) {
  const DirectIsland *island = stepper->direct;
  return island->lcp.work - (priority == DIRECT_REQUIRED ? island->largest_work : 0) >
         step_budget(stepper->world, priority);
}

static int64_t island_budget(const DirectIsland *island, DirectPriority priority) {
  int64_t budget = (int64_t)ISLAND_BUDGET * SMALL_ISLAND / MAX(island->member_count, SMALL_ISLAND);
  return priority == DIRECT_REQUIRED ? budget : MIN(budget, step_budget(island->world, priority));
}

DirectIsland *direct_begin(PhysicsStepper *stepper) {
  DirectIsland *island = stepper->direct;
  island->world = stepper->world;
  island->stepper = stepper;
  array_resize(HEAP, island->body_slots, island->world->bodies.count);
  array_resize(HEAP, island->shape_slots, island->world->shapes.count);
  return island;
}

void direct_clear(DirectIsland *island) {
  array_each (body, island->bodies) island->body_slots.items[body->index] = 0;
  array_each (shape, island->shapes) {
    island->shape_slots.items[shape->index] = 0;
    island->world->poses.items[shape->index] = shape->before;
  }
  array_each (pair, island->pairs) key_map_remove(&island->listed_pairs, key_of_pair(pair->shape[0], pair->shape[1]));
  island->bodies.count = island->shapes.count = island->pairs.count = island->joints.count = 0;
  island->rows.count = island->contact_row_count = island->member_count = island->member_shape_count = 0;
  island->time = island->last_substep = island->total_mass = island->size = 0;
  island->touched_obstacle = false;
}

// A contact that the solver made stays, doing nothing, until the next narrow phase removes it.
static void restore_contacts(DirectIsland *island) {
  array_each (pair, island->pairs) {
    if (pair->contact == NONE) continue;
    Contact *contact = &island->world->contacts.items[pair->contact];
    contact->manifold = pair->before.manifold;
    contact->force[0] = pair->before.force[0];
    contact->force[1] = pair->before.force[1];
    contact->friction_force = pair->before.friction_force;
    contact->time_of_impact = pair->before.time_of_impact;
  }
}

static void store_contact(const DirectIsland *island, const DirectPair *pair) {
  Contact *contact = &island->world->contacts.items[pair->contact];
  Manifold *manifold = &contact->manifold;
  contact->force[0] = (float)clamp_finite(pair->history[0].force, PHYSICS_MAX_FORCE);
  contact->force[1] = (float)clamp_finite(pair->history[1].force, PHYSICS_MAX_FORCE);
  contact->friction_force = (float)clamp_finite(pair->history[2].force, PHYSICS_MAX_FORCE);
  if (contact->rolls)
    island->world->rolling.items[pair->contact].torque = (float)clamp_finite(pair->history[3].force, PHYSICS_MAX_FORCE);
  contact->impulse = (float)MAX(pair->total_impulse, 0);
  Vec2 point =
      vec2_add(island->world->poses.items[pair->shape[1]].center, (Vec2){manifold->point_x, manifold->point_y});
  if (pair->greatest_impulse > 0) {
    point = pair->point;
    contact->time_of_impact = (float)pair->first_time;
    manifold->normal_x = (float)pair->normal.x;
    manifold->normal_y = (float)pair->normal.y;
    contact->approach_x = (float)pair->approach.x;
    contact->approach_y = (float)pair->approach.y;
  }
  // Events measure the point from where the shape was when the step began.
  point = vec2_sub(point, island->shapes.items[island->shape_slots.items[pair->shape[1]] - 1].before.center);
  manifold->point_x = (float)point.x;
  manifold->point_y = (float)point.y;
}

static void store_joint(const DirectIsland *island, const DirectJoint *joint) {
  JointPart *part = &island->world->joints.parts.items[joint->part];
  const RowHistory *history = joint->history;
  Vec2 mean = vec2_scale(vec2_add(history[0].impulse, history[1].impulse), 1 / island->stepper->dt);
  Vec2 last = {history[0].force, history[1].force};
  // A soft point's rows are not along x and y, and an axis has one force for both its limits.
  if (part->is_point && (part->frequency > 0 || part->max_force < UNLIMITED)) last = mean;
  if (!part->is_point) last = (Vec2){last.x - last.y, 0};
  last = vec2_clamp_finite(last, PHYSICS_MAX_FORCE);
  mean = vec2_clamp_finite(mean, PHYSICS_MAX_FORCE);
  part->force[0] = (float)last.x;
  part->force[1] = (float)last.y;
  part->mean_force[0] = (float)mean.x;
  part->mean_force[1] = (float)mean.y;
  part->deferred_error[0] = part->deferred_error[1] = 0;
}

static void store_body(const DirectIsland *island, const DirectBody *member) {
  Body *body = &island->world->bodies.items[member->index];
  body->position = member->body.position;
  body->rotation = member->body.rotation;
  body->angle = member->body.angle;
  body->constrained = member->is_held;
  body->dirty = body->solved_directly = true;
  body->still_time = body->last_step.still_time;
  body_record_motion(body, member->position_delta, member->angle_delta);
  body_set_result(body, member->body.velocity, member->body.angular_velocity, island->stepper->dt);
}

static void reconsider_sleep(DirectIsland *island, const int *members) {
  PhysicsStepper *stepper = island->stepper;
  for (int thread = 0; thread < stepper->threads; thread++) {
    IntArray *ready = &stepper->scratch[thread].ready_to_sleep;
    int kept = 0;
    array_each (body, *ready) {
      int slot = island->body_slots.items[*body];
      if (!slot || slot > island->member_count) ready->items[kept++] = *body;
    }
    ready->count = kept;
  }
  sleep_consider(island->world, members, island->member_count, &stepper->scratch[0].ready_to_sleep);
}

static void store(DirectIsland *island) {
  PhysicsWorld *world = island->world;
  array_each (pair, island->pairs)
    if (pair->contact != NONE) store_contact(island, pair);
  array_each (joint, island->joints) store_joint(island, joint);
  int members[MATRIX_MAX_BODIES];
  for (int slot = 0; slot < island->member_count; slot++) {
    store_body(island, &island->bodies.items[slot]);
    members[slot] = island->bodies.items[slot].index;
  }
  if (!island->touched_obstacle) momentum_restore(world, members, island->member_count, island->stepper->dt);
  reconsider_sleep(island, members);
  // Whatever looks for these shapes later in the step must find them all along their new paths.
  for (DirectShape *shape = island->shapes.items; shape < island->shapes.items + island->member_shape_count; shape++) {
    shape->before.aabb = shape->visited;
    broad_phase_cover(world, shape->index, shape->visited);
  }
}

// The soft step is at its worst in the steps that use up a small island's budget. So such an island stays where the
// direct solver left it for the rest of the step, and keeps its velocities: it loses time, but breaks no law. A large
// island would run out in every step, and play in slow motion.
static bool may_stop_short(const DirectIsland *island, DirectPriority priority) {
  return priority == DIRECT_REQUIRED && island->newcomers.count == 0 && island->time > 0 &&
         island->time * STEP_PARTS >= (island->member_count - SMALL_ISLAND) * island->stepper->dt;
}

// When the island runs into other bodies, it starts again with them.
static bool solve_from(DirectIsland *island, int body, DirectPriority priority) {
  IntArray *seeds = &island->seeds;
  seeds->count = 0;
  array_push(HEAP, *seeds, body);
  int64_t work_before = island->lcp.work;
  int crossings_before = island->stepper->crossings.count;
  for (;;) {
    bool fits = true;
    array_each (seed, *seeds) fits = fits && members_add(island, *seed);
    if (!fits) return false;
    array_each (member, island->bodies)
      if (member->body.awake_index == NONE) sleep_wake(island->world, member->index);
    members_list_parts(island);
    island->lcp.work_limit = work_before + island_budget(island, priority);
    island->newcomers.count = 0;
    if (island_simulate(island) || may_stop_short(island, priority)) return true;
    restore_contacts(island);
    island->stepper->crossings.count = crossings_before;
    if (island->newcomers.count == 0) return false;
    array_each (newcomer, island->newcomers) array_push(HEAP, *seeds, *newcomer);
    direct_clear(island);
  }
}

// For a body that the soft step has moved.
static bool is_known_too_large(const Islands *islands, int body) {
  int island = islands->labels.items[body];
  return island != NONE && islands->islands.items[island].bodies.count > MATRIX_MAX_BODIES;
}

bool direct_solve(PhysicsStepper *stepper, int body, DirectPriority priority) {
  PhysicsWorld *world = stepper->world;
  if (world->bodies.items[body].solved_directly) return true;
  if (world->bodies.items[body].direct_delay[priority] > 0 || is_budget_spent(stepper, priority) ||
      arena_exhausted(world->arena) || is_known_too_large(&stepper->islands, body))
    return false;
  DirectIsland *island = direct_begin(stepper);
  int64_t work_before = island->lcp.work;
  bool is_solved = solve_from(island, body, priority);
  island->largest_work = MAX(island->largest_work, island->lcp.work - work_before);
  if (is_solved) store(island);
  array_each (member, island->bodies) {
    Body *real = &world->bodies.items[member->index];
    if (is_solved || real->type != BODY_DYNAMIC) continue;
    real->direct_delay[priority] = real->direct_delay[DIRECT_OPTIONAL] = RETRY_DELAY;
    real->dirty = true;
  }
  for (int slot = 0; slot < island->member_shape_count && slot < island->shapes.count; slot++)
    broad_phase_mark(world, island->shapes.items[slot].index);
  direct_clear(island);
  return is_solved;
}

void direct_island_tally(ScratchTally *tally, DirectIsland *island) {
  array_tally(tally, island->bodies);
  array_tally(tally, island->shapes);
  array_tally(tally, island->pairs);
  array_tally(tally, island->joints);
  array_tally(tally, island->rows);
  array_tally(tally, island->body_slots);
  array_tally(tally, island->shape_slots);
  array_tally(tally, island->listed_pairs.slots);
  array_tally(tally, island->seeds);
  array_tally(tally, island->newcomers);
  lcp_tally(tally, &island->lcp);
}

void direct_solve_rejected(PhysicsStepper *stepper) {
  IntArray *rejected = &stepper->scratch[0].rejected;
  stepper_gather_sorted(stepper, offsetof(ThreadScratch, rejected));
  array_each (entry, stepper->sorter.entries) array_push(HEAP, *rejected, entry->value);
  stepper->direct->lcp.work = stepper->direct->largest_work = 0;
  array_each (entry, *rejected) {
    direct_solve(stepper, *entry % LOW_PRIORITY, *entry < LOW_PRIORITY ? DIRECT_REQUIRED : DIRECT_OPTIONAL);
  }
  stepper->work += stepper->direct->lcp.work;
  rejected->count = 0;
}
