// Runs the soft step of Catto, "Solver2D" (2024) on every island. In each substep of h seconds it solves
//
//   M (v₁ - v₀) = h f + Jᵀ λ,    J v₁ + rate * error + compliance * λ = 0,    x₁ = x₀ + h v₁
//
// by one pass of projected Gauss-Seidel. stepper/solver_context.h lists the parts of a substep.
#include "2d/dynamics/solver.h"

#include <stdatomic.h>

#include "2d/collision/time_of_impact.h"
#include "2d/dynamics/momentum.h"
#include "2d/dynamics/settling.h"
#include "2d/dynamics/step_rejection.h"
#include "2d/stepper/stepper.h"
#include "2d/world/integration.h"
#include "2d/world/sleep.h"
#include "2d/world/world.h"
#include "core/adaptive_substeps.h"

enum { CONSTRAINTS_PER_BLOCK = 256, BODIES_PER_BLOCK = 512, LOOK_AHEAD = 8, ROWS_PER_BLOCK = 2048, TABLES = 6 };

// The most bodies in a subdomain, whose contacts then take about 400 KB.
enum { LEAF_SIZE = 1024 };

// Putting a body back on its parabola can open its joints by as much as it moves the body. Beyond this share of the
// body's extent, which takes a tiny body or a low tick rate, the direct solver takes the step instead.
#define MAX_JOINTED_LEAD 0.03F

typedef struct GroupRun {
  SolverContext solver;
  PhysicsStepper *stepper;
  const Group *group;
  const Batches *batches; // by node, from 0
  int substep, substeps;
} GroupRun;

// The work on one subdomain.
typedef struct SubdomainRun {
  GroupRun *run;
  const Subdomain *subdomain;
  const Batches *batches;
  Workers *workers; // NULL if it has one thread to itself
  int thread;       // that one
} SubdomainRun;

typedef struct PassRun {
  const SolverContext *solver;
  const Batch *batch;
  PassKernel *kernel;
  atomic_bool bounced;
} PassRun;

static SubdomainRun subdomain_run(GroupRun *run, int node, Workers *workers, int thread) {
  return (SubdomainRun){run, group_subdomain(&run->stepper->islands, run->group, node), &run->batches[node - 1],
                        workers, thread};
}

static const int *bodies_of(const SubdomainRun *part) {
  return part->run->stepper->islands.bodies.items + part->subdomain->bodies.first;
}

static void lay_out_tables(SolverContext *solver, ThreadScratch *scratch, int rows) {
  array_reserve(HEAP, scratch->rows, TABLES * rows);
  Float4 **tables[TABLES] = {&solver->velocity,       &solver->position_delta, &solver->free_velocity,
                             &solver->velocity_delta, &solver->drag,           &solver->inverse};
  for (int table = 0; table < TABLES; table++) *tables[table] = scratch->rows.items + (ptrdiff_t)table * rows;
}

// The tables follow each other, in the order of lay_out_tables.
static void clear_stand_ins(const SolverContext *solver, const Subdomain *subdomain) {
  Float4 *first = solver->velocity + subdomain->first_row + subdomain->bodies.count;
  for (int table = 0; table < TABLES; table++)
    memset(first + table * (solver->position_delta - solver->velocity), 0,
           (size_t)(subdomain_row_count(subdomain) - subdomain->bodies.count) * sizeof(Float4));
}

static void set_velocity_row(const SolverContext *solver, int row, const Body *body) {
  solver->velocity[row] = solver->free_velocity[row] =
      (Float4){(float)body->velocity.x, (float)body->velocity.y, (float)body->angular_velocity, 0};
}

static void load_bodies(void *context, int begin, int end, int thread) {
  (void)thread;
  const SubdomainRun *part = context;
  const SolverContext *solver = &part->run->solver;
  const int *bodies = bodies_of(part);
  double h = part->run->stepper->dt / part->run->substeps;
  for (int row = part->subdomain->first_row + begin; begin < end; begin++, row++) {
    if (begin + LOOK_AHEAD < end) PREFETCH(&solver->world->bodies.items[bodies[begin + LOOK_AHEAD]]);
    const Body *body = &solver->world->bodies.items[bodies[begin]];
    Decay linear = decay_over(h, body->linear_damping), angular = decay_over(h, body->angular_damping);
    Vec2 velocity_delta = vec2_scale(body_total_acceleration(body, solver->world->settings.gravity), linear.gain);
    set_velocity_row(solver, row, body);
    solver->position_delta[row] = (Float4){0};
    solver->velocity_delta[row] = (Float4){(float)velocity_delta.x, (float)velocity_delta.y,
                                           (float)(body->angular_acceleration * angular.gain), 0};
    solver->drag[row] = (Float4){(float)linear.kept, (float)linear.kept, (float)angular.kept, 0};
    solver->inverse[row] = (Float4){(float)body->inverse_mass, body->inverse_inertia, 0, 0};
  }
}

static int body_at(const PhysicsWorld *world, ConstraintKind kind, const ConstraintEdge *edge, int side) {
  if (kind < KIND_CONTACT) return world->joints.parts.items[edge->constraint].body[side];
  return world->shapes.items[world->contacts.items[edge->constraint].shape[side]].body;
}

// Copies a kinematic body's velocity to its row. A body that is driven, however slowly, is kept awake.
static void load_driver(const SubdomainRun *part, ConstraintKind kind, const ConstraintEdge *edge) {
  const SolverContext *solver = &part->run->solver;
  Body *bodies = solver->world->bodies.items;
  int own = edge->body[0] >= part->subdomain->first_row + part->subdomain->bodies.count, row = edge->body[!own];
  const Body *driver = edge->flags & EDGE_KINEMATIC ? &bodies[body_at(solver->world, kind, edge, !own)] : NULL;
  bool moves = driver && body_moves(driver);
  if (moves || edge->flags & EDGE_DRIVEN) bodies[body_at(solver->world, kind, edge, own)].still_time = 0;
  if (!moves) return;
  set_velocity_row(solver, row, driver);
  solver->drag[row] = (Float4){1, 1, 1, 0};
}

static void load_subdomain(SubdomainRun *part) {
  clear_stand_ins(&part->run->solver, part->subdomain);
  workers_run(part->workers, part->subdomain->bodies.count, BODIES_PER_BLOCK, load_bodies, part);
  if (!(part->subdomain->flags & (EDGE_KINEMATIC | EDGE_DRIVEN))) return;
  array_each (batch, part->batches->list) {
    for (const ConstraintEdge *edge = batch->edges; edge < batch->edges + batch->count; edge++)
      if (edge->flags & (EDGE_KINEMATIC | EDGE_DRIVEN)) load_driver(part, batch->kind, edge);
  }
}

static void store_bodies(void *context, int begin, int end, int thread) {
  const SubdomainRun *part = context;
  const GroupRun *run = part->run;
  const int *bodies = bodies_of(part);
  ThreadScratch *scratch = &run->stepper->scratch[part->workers ? thread : part->thread];
  uint16_t stiffness_scale = (uint16_t)MIN(ceilf(run->solver.scaling.stiffness_scale), UINT16_MAX);
  for (int row = part->subdomain->first_row + begin; begin < end; begin++, row++) {
    if (begin + LOOK_AHEAD < end) PREFETCH(&run->solver.world->bodies.items[bodies[begin + LOOK_AHEAD]]);
    Body *body = &run->solver.world->bodies.items[bodies[begin]];
    Float4 position_delta = run->solver.position_delta[row], velocity = run->solver.velocity[row];
    // Substeps run half a substep ahead of a parabola, so a body that ends in free flight is put back on it.
    Float4 held = velocity - run->solver.free_velocity[row];
    body->ended_free = fabsf(held[0]) + fabsf(held[1]) <= VELOCITY_ROUNDING * (fabsf(velocity[0]) + fabsf(velocity[1]));
    body->alarm = (unsigned)position_delta[3];
    if (body->ended_free) {
      Float4 lead = run->solver.velocity_delta[row] * (float)(run->stepper->dt / 2);
      position_delta -= lead;
      body->dirty |= lead[0] != 0 || lead[1] != 0 || lead[2] != 0; // its contacts know nothing of this
      if (fabsf(lead[0]) + fabsf(lead[1]) > MAX_JOINTED_LEAD * body->max_extent && body->has_joints)
        body->alarm = MAX(body->alarm, ALARM_INEXACT);
    }
    Vec2 travel = vec2_clamp_finite((Vec2){position_delta[0], position_delta[1]}, PHYSICS_MAX_POSITION);
    double angle_delta = clamp_finite(position_delta[2], PHYSICS_MAX_POSITION);
    body_displace(body, travel, angle_delta);
    body_record_motion(body, travel, angle_delta);
    if (body_is_fast(body) || body->alarm == ALARM_IN_STATIC ||
        body_was_expected_fast(body, run->solver.world->settings.gravity, run->stepper->dt))
      array_push(HEAP, scratch->fast, bodies[begin]);
    body->constrained = true;
    body->stiffness_scale = stiffness_scale;
    body->constraint_error =
        constraint_error_decayed(body->constraint_error, run->solver.inverse[row][3], body->has_joints);
    body_end_step(body, (Vec2){velocity[0], velocity[1]}, velocity[2], run->stepper->dt);
  }
}

static void run_bundles(void *context, int begin, int end, int thread) {
  (void)thread;
  PassRun *pass = context;
  if (pass->kernel(pass->solver, pass->batch, begin, end))
    atomic_store_explicit(&pass->bounced, true, memory_order_relaxed);
}

// Covers the kinds from `first` up to but not including `end`.
static bool run_pass_on(const SubdomainRun *part, Pass pass, ConstraintKind first, ConstraintKind end) {
  const PhysicsStepper *stepper = part->run->stepper;
  PassRun shared = {.solver = &part->run->solver};
  array_each (batch, part->batches->list) {
    shared.batch = batch;
    const Kernels *kernels = batch->layout ? stepper->scalar_kernels : stepper->kernels;
    shared.kernel = kernels->constraints[batch->kind]->passes[pass];
    if (!shared.kernel || batch->kind < first || batch->kind >= end) continue;
    workers_run(batch->serial ? NULL : part->workers, batch->bundle_count, CONSTRAINTS_PER_BLOCK / kernels->lanes,
                run_bundles, &shared);
  }
  return shared.bounced;
}

static bool run_pass(const SubdomainRun *part, Pass pass) { return run_pass_on(part, pass, 0, KIND_COUNT); }

static void run_on_rows(const SubdomainRun *part, WorkFunction *kernel) {
  int first = part->subdomain->first_row / ROW_ALIGNMENT, count = subdomain_row_count(part->subdomain) / ROW_ALIGNMENT;
  if (first == 0) {
    workers_run(part->workers, count, ROWS_PER_BLOCK / ROW_ALIGNMENT, kernel, &part->run->solver);
  } else {
    kernel(&part->run->solver, first, first + count, 0);
  }
}

// The next five make up a substep. The order of their visits lets a leaf be solved and relaxed while it is in the
// cache.
static void accelerate(void *context, int node, Workers *workers, int thread) {
  SubdomainRun part = subdomain_run(context, node, workers, thread);
  bool is_first = part.run->substep == 0;
  if (is_first) load_subdomain(&part);
  run_on_rows(&part, part.run->stepper->kernels->integrate_velocities);
  if (is_first) run_pass(&part, PASS_PREPARE);
  if (is_first && part.subdomain->flags & EDGE_ROLLING) run_pass(&part, PASS_PREPARE_ROLLING);
  for (int round = 0; round < part.run->group->restitution_rounds; round++)
    if (!run_pass(&part, PASS_RESTITUTION)) break;
}

static void solve_joints(void *context, int node, Workers *workers, int thread) {
  SubdomainRun part = subdomain_run(context, node, workers, thread);
  run_pass_on(&part, PASS_SOLVE, 0, KIND_CONTACT);
}

static void solve_and_advance(void *context, int node, Workers *workers, int thread) {
  SubdomainRun part = subdomain_run(context, node, workers, thread);
  run_pass_on(&part, PASS_SOLVE, group_needs_strict_order(part.run->group) ? KIND_CONTACT : 0, KIND_COUNT);
  run_on_rows(&part, part.run->stepper->kernels->integrate_positions);
}

static void relax_joints(void *context, int node, Workers *workers, int thread) {
  SubdomainRun part = subdomain_run(context, node, workers, thread);
  run_pass_on(&part, PASS_RELAX, 0, KIND_CONTACT);
}

static void relax(void *context, int node, Workers *workers, int thread) {
  SubdomainRun part = subdomain_run(context, node, workers, thread);
  run_pass_on(&part, PASS_RELAX, group_needs_strict_order(part.run->group) ? KIND_CONTACT : 0, KIND_COUNT);
  if (part.subdomain->flags & EDGE_ROLLING) run_pass(&part, PASS_ROLLING);
}

static void store_subdomain(void *context, int node, Workers *workers, int thread) {
  SubdomainRun part = subdomain_run(context, node, workers, thread);
  workers_run(workers, part.subdomain->bodies.count, BODIES_PER_BLOCK, store_bodies, &part);
}

static void run_substeps(GroupRun *run, Workers *workers, int thread) {
  for (run->substep = 0; run->substep < run->substeps; run->substep++) {
    run->solver.is_last = run->substep + 1 == run->substeps;
    dissection_visit(workers, thread, run->group->depth, NULL, accelerate, run);
    if (group_needs_strict_order(run->group)) {
      dissection_visit(workers, thread, run->group->depth, solve_joints, NULL, run);
      dissection_visit(workers, thread, run->group->depth, solve_and_advance, relax_joints, run);
      dissection_visit(workers, thread, run->group->depth, relax, NULL, run);
    } else {
      dissection_visit(workers, thread, run->group->depth, solve_and_advance, relax, run);
    }
  }
  dissection_visit(workers, thread, run->group->depth, NULL, store_subdomain, run);
}

// Constraints are tuned in cycles per substep, so a scaled step changes that number to keep their frequency.
static SubstepScaling scaling_of(const PhysicsWorld *world, const Group *group) {
  SubstepScaling scaling = substep_scaling(group->substeps, world->settings.substeps);
  scaling.frequency_scale *= (float)(world->time_scale / world->substep_factor);
  return scaling;
}

static void solve_group(PhysicsStepper *stepper, const Group *group, int thread, Workers *workers) {
  Islands *islands = &stepper->islands;
  int substeps = group->substeps * stepper->world->substep_factor;
  double h = stepper->dt / substeps;
  GroupRun run = {.solver = {.world = stepper->world,
                             .places = islands->places.items,
                             .row_origin = group->whole.bodies.first,
                             .h = (float)h,
                             .per_h = (float)(1 / h),
                             .per_step = (float)(1 / stepper->dt),
                             .has_bounces = group->restitution_rounds > 0,
                             .settling_speed = MIN_BOUNCE_SPEED +
                                               SETTLING_TIME * (float)vec2_length(stepper->world->settings.gravity),
                             .scaling = scaling_of(stepper->world, group)},
                  .substeps = substeps,
                  .stepper = stepper,
                  .group = group};
  ThreadScratch *scratch = &stepper->scratch[thread];
  for (int index = 0; group->whole.edges[KIND_AXIS].count > 0 && index < group->islands.count; index++) {
    const Island *island = &islands->islands.items[group->islands.first + index];
    settling_damp_limbs(stepper->world, island, islands->bodies.items + island->bodies.first, stepper->dt);
  }
  run.batches =
      batches_prepare(&stepper->batches, islands, group, stepper->layouts, stepper->batching.items, workers, thread);
  lay_out_tables(&run.solver, scratch, group_row_count(islands, group));
  run_substeps(&run, workers, thread);
  for (int index = 0; index < group->islands.count; index++) {
    const Island *island = &islands->islands.items[group->islands.first + index];
    const int *bodies = islands->bodies.items + island->bodies.first;
    bool kept_momentum = momentum_restore_island(stepper->world, island, bodies, stepper->dt);
    rejection_check_island(stepper, island, bodies, kept_momentum, &scratch->rejected);
    sleep_consider(stepper->world, bodies, island->bodies.count, &scratch->ready_to_sleep);
  }
}

static void solve_groups(void *context, int begin, int end, int thread) {
  PhysicsStepper *stepper = context;
  for (int index = begin; index < end; index++)
    solve_group(stepper, &stepper->islands.groups.items[index], thread, NULL);
}

static void integrate_free_bodies(void *context, int begin, int end, int thread) {
  PhysicsStepper *stepper = context;
  PhysicsWorld *world = stepper->world;
  for (const int *body = stepper->islands.free_bodies.items + begin; begin < end; begin++, body++) {
    if (begin + LOOK_AHEAD < end) PREFETCH(&world->bodies.items[body[LOOK_AHEAD]]);
    Body *own = &world->bodies.items[*body];
    // One that has just lost its support was swept without gravity.
    bool may_have_missed = own->constrained || world->trigger_shapes;
    body_integrate_free(own, world->settings.gravity, stepper->dt);
    if (body_spins_fast(own) || (may_have_missed && body_is_fast(own)))
      array_push(HEAP, stepper->scratch[thread].fast, *body);
    sleep_consider(world, body, 1, &stepper->scratch[thread].ready_to_sleep);
  }
}

static uint64_t allot_substeps(const PhysicsWorld *world, PhysicsStepper *stepper) {
  if (world->bodies.count)
    islands_measure_errors(&stepper->islands, &world->bodies.items->constraint_error, sizeof(Body), stepper->workers);
  return substeps_allot(&stepper->islands, world->settings.substeps, &stepper->sorter);
}

static Vec3 position_of(const void *world, int body) {
  Vec2 center = body_center(&((const PhysicsWorld *)world)->bodies.items[body]);
  return (Vec3){center.x, center.y, 0};
}

// The last step's groups and batches serve again if nothing that they follow from has changed.
static void update_groups(PhysicsWorld *world, PhysicsStepper *stepper) {
  Islands *islands = &stepper->islands;
  Dissector dissector = {&world->dissection, world->arena, &world->graph.layout, world->step, LEAF_SIZE,
                         position_of,        world};
  if (islands_are_current(islands, &dissector) && allot_substeps(world, stepper) == stepper->substep_hash) return;
  islands_build(islands, &world->graph, world->bodies.count, &dissector);
  stepper->substep_hash = allot_substeps(world, stepper);
  islands_group(islands, stepper->threads);
  batches_reset(&stepper->batches, islands);
}

void solver_step(PhysicsWorld *world, PhysicsStepper *stepper) {
  const Islands *islands = &stepper->islands;
  update_groups(world, stepper);
  array_each (group, islands->large_groups) solve_group(stepper, group, 0, stepper->workers);
  workers_run(stepper->workers, islands->groups.count, 1, solve_groups, stepper);
  // Last, because the groups read the kinematic bodies among these.
  workers_run(stepper->workers, islands->free_bodies.count, BODIES_PER_BLOCK, integrate_free_bodies, stepper);
}
