// Runs the soft step on every island; see stepper/solver_context.h.
#include "3d/dynamics/solver.h"

#include "3d/dynamics/containment.h"
#include "3d/dynamics/momentum.h"
#include "3d/dynamics/rejection.h"
#include "core/settling.h"

enum { CONSTRAINTS_PER_BLOCK = 128, BODIES_PER_BLOCK = 256, ITEMS_PER_BLOCK = 32, LOOK_AHEAD = 4 };

// A part of a step has an impact, whose impulse the next substep starts with. What is not taken back is a rebound.
enum { IMPACT_ITERATIONS = 6 };

// An inertia that is out of date by an angle a can add (a² times the ratio of its moments) to an impulse's energy. This
// is the square root of what is allowed.
#define INERTIA_TOLERANCE 0.03

// The most bodies in a subdomain, whose contacts then take about 500 KB.
enum { LEAF_SIZE = 512 };

typedef struct GroupRun {
  SolverContext3 solver;
  Stepper3 *stepper;
  const Group *group;
  const Batches *batches; // by node, from 0, as are the solver's inertia_changed
} GroupRun;

// The work on one subdomain.
typedef struct SubdomainRun {
  SolverContext3 solver;
  Stepper3 *stepper;
  const Group *group;
  const Subdomain *subdomain;
  const Batches *batches;
  const int *bodies;
  BodyRow *rows;    // its own
  Workers *workers; // NULL if it has one thread to itself
} SubdomainRun;

typedef struct PassRun {
  const SolverContext3 *solver;
  const Batch *batch;
  PassKernel3 *kernel;
  atomic_bool bounced;
} PassRun;

static SubdomainRun subdomain_run(const GroupRun *run, int node, Workers *workers) {
  const Islands *islands = &run->stepper->solving->islands;
  const Subdomain *subdomain = group_subdomain(islands, run->group, node);
  SubdomainRun part = {run->solver,
                       run->stepper,
                       run->group,
                       subdomain,
                       &run->batches[node - 1],
                       islands->bodies.items + subdomain->bodies.first,
                       run->solver.rows + subdomain->first_row,
                       workers};
  part.solver.inertia_changed += node - 1;
  return part;
}

static void remember_start(Body3 *body, double share) {
  body->last_share = (float)share;
  body->start_rotation = body->pose.rotation;
  body->start_velocity = body->velocity;
  body->start_angular_velocity = body->angular_velocity;
  body->is_stirred = false;
}

static void load_inertia(BodyRow *row, const Body3 *body) {
  if (body3_is_isotropic(body) && !body->settings.frozen_rotation) {
    float inverse = (float)(1 / body->moments.x);
    row->inverse_diagonal = (Float4){inverse, inverse, inverse, 0};
    row->inverse_rest = (Float4){0, 0, 0, 0};
    row->principal = (Float4){0, 0, 0, 1};
    row->inverse_moments = (Float4){inverse, inverse, inverse, body->is_falling};
    return;
  }
  Mat3 inverse = body3_inverse_inertia(body);
  double lasts = body->settings.frozen_rotation
                     ? 0
                     : INERTIA_TOLERANCE * sqrt(vec3_smallest(body->moments) / vec3_largest(body->moments));
  Quat principal = quat_compose(body->pose.rotation, body->principal);
  row->inverse_diagonal = float4_of((Vec3){inverse.x.x, inverse.y.y, inverse.z.z}, 0);
  row->inverse_rest = float4_of((Vec3){inverse.x.y, inverse.x.z, inverse.y.z}, lasts);
  row->principal = float4_of(quat_vector(principal), principal.w);
  row->inverse_moments =
      float4_of((Vec3){1 / body->moments.x, 1 / body->moments.y, 1 / body->moments.z}, body->is_falling);
}

static void load_row(BodyRow *row, const Body3 *body, Vec3 gravity, double h, bool is_anchored) {
  Decay linear = decay_over(h, body->settings.linear_damping), angular = decay_over(h, body->settings.angular_damping);
  row->velocity = float4_of(body->velocity, 0);
  row->spin = float4_of(body->angular_velocity, 0);
  row->shift = row->turn = row->turned = (Float4){0, 0, 0, 0};
  row->inverse_mass = float4_of(body3_inverse_mass(body), 0);
  row->rotation = (Float4){0, 0, 0, 1};
  row->kick = float4_of(vec3_scale(body3_total_acceleration(body, gravity), linear.gain), linear.kept);
  row->twist = float4_of(vec3_scale(body->torque, angular.gain), angular.kept);
  row->free_velocity = (Float4){0, 0, 0, is_anchored && body->first_joint == NONE};
  load_inertia(row, body);
}

// Column by column, which is quicker than the string instruction that the compiler would use for the whole.
static void clear_row(BodyRow *row) {
  const Float4 zero = {0, 0, 0, 0};
  row->velocity = row->spin = row->shift = row->turn = row->turned = row->kick = row->twist = row->free_velocity = zero;
  row->inverse_mass = row->inverse_diagonal = row->inverse_rest = row->inverse_moments = row->principal = zero;
  row->rotation = (Float4){0, 0, 0, 1};
}

static void load_bodies(void *context, int begin, int end, int thread) {
  (void)thread;
  const SubdomainRun *run = context;
  const World3 *world = run->solver.world;
  const Islands *islands = &run->stepper->solving->islands;
  for (int row = begin; row < end; row++) {
    if (row >= run->subdomain->bodies.count) {
      clear_row(&run->rows[row]);
      continue;
    }
    if (row + LOOK_AHEAD < MIN(end, run->subdomain->bodies.count))
      PREFETCH(&world->bodies.items[run->bodies[row + LOOK_AHEAD]]);
    Body3 *body = &world->bodies.items[run->bodies[row]];
    remember_start(body, run->stepper->share);
    bool is_anchored = islands->islands.items[islands->labels.items[run->bodies[row]]].flags & EDGE_ANCHORED;
    load_row(&run->rows[row], body, world->settings.gravity, run->solver.tuning.h, is_anchored);
  }
}

static Body3 *body_at(const World3 *world, ConstraintKind kind, int constraint, int side) {
  if (kind < KIND_CONTACT) return &world->bodies.items[world->joints.items[constraint].body[side]];
  return pair3_body(world, &world->pairs.items[world->contacts.items[constraint].pair], side);
}

// Copies a kinematic body's velocity to its row. A body that is driven, however slowly, is kept awake.
static void load_driver(const SubdomainRun *run, ConstraintKind kind, const ConstraintEdge *edge) {
  World3 *world = run->solver.world;
  int own = edge->body[0] >= run->subdomain->first_row + run->subdomain->bodies.count;
  const Body3 *driver = edge->flags & EDGE_KINEMATIC ? body_at(world, kind, edge->constraint, !own) : NULL;
  bool moves = driver && body3_moves(driver);
  if (moves || edge->flags & EDGE_DRIVEN) body_at(world, kind, edge->constraint, own)->is_stirred = true;
  if (!moves) return;
  BodyRow *row = &run->solver.rows[edge->body[!own]];
  row->velocity = float4_of(driver->velocity, 0);
  row->spin = float4_of(driver->angular_velocity, 0);
  row->kick = row->twist = (Float4){0, 0, 0, 1};
}

static void load_drivers(const SubdomainRun *run) {
  array_each (batch, run->batches->list) {
    for (const ConstraintEdge *edge = batch->edges; edge < batch->edges + batch->count; edge++)
      if (edge->flags & (EDGE_KINEMATIC | EDGE_DRIVEN)) load_driver(run, batch->kind, edge);
  }
}

// A gyroscope precesses too slowly if it turns far in a substep, and a roller begins to wobble. As an error, this asks
// for more substeps from about 0.35 rad.
static float spin_error(const World3 *world, const Body3 *body, double dt) {
  if (body3_is_isotropic(body)) return 0;
  double h = dt / (world->settings.substeps * world->substep_factor);
  float error = (float)MIN(1.2 * vec3_dot(body->angular_velocity, body->angular_velocity) * h * h, 1);
  return error > ERROR_ONSET ? error : 0;
}

static void store_bodies(void *context, int begin, int end, int thread) {
  (void)thread;
  const SubdomainRun *run = context;
  const World3 *world = run->solver.world;
  for (int index = begin; index < end; index++) {
    if (index + LOOK_AHEAD < end) PREFETCH(&world->bodies.items[run->bodies[index + LOOK_AHEAD]]);
    Body3 *body = &world->bodies.items[run->bodies[index]];
    const BodyRow *row = &run->rows[index];
    Vec3 axis = vec3_clamp_finite(float4_xyz(row->rotation), 1);
    body3_advance(body, float4_xyz(row->shift), float4_xyz(row->turn),
                  (Quat){axis.x, axis.y, axis.z, row->rotation[3]});
    body3_set_velocities(body, float4_xyz(row->velocity), float4_xyz(row->spin));
    body->constrained = true;
    Vec3 change = vec3_sub(body->velocity, body->start_velocity);
    Vec3 fall = vec3_scale(body3_total_acceleration(body, world->settings.gravity), run->solver.tuning.dt);
    body->is_falling = 4 * vec3_dot(change, change) > vec3_dot(fall, fall);
    // Joints need no long memory here, because a step that opens one is taken again.
    double share = run->stepper->share;
    float error = MAX(row->inverse_mass[3] * (float)share, spin_error(world, body, run->solver.tuning.dt / share));
    body->constraint_error = constraint_error_decayed(
        body->constraint_error, run->stepper->ends_step ? error : MAX(error, body->constraint_error), false);
  }
}

static void run_bundles(void *context, int begin, int end, int thread) {
  (void)thread;
  PassRun *pass = context;
  if (pass->kernel(pass->solver, pass->batch, begin, end))
    atomic_store_explicit(&pass->bounced, true, memory_order_relaxed);
}

// Covers the kinds from `first` up to but not including `end`.
static bool run_pass_on(const SubdomainRun *run, Pass3 pass, ConstraintKind first, ConstraintKind end) {
  PassRun shared = {.solver = &run->solver};
  array_each (batch, run->batches->list) {
    const Kernels3 *kernels = run->stepper->kernels[batch->layout];
    shared.batch = batch;
    shared.kernel = constraint_kernels3(kernels, batch->kind)->passes[pass];
    if (shared.kernel && batch->kind >= first && batch->kind < end)
      workers_run(batch->serial ? NULL : run->workers, batch->bundle_count, CONSTRAINTS_PER_BLOCK / kernels->lanes,
                  run_bundles, &shared);
  }
  return shared.bounced;
}

static bool run_pass(const SubdomainRun *run, Pass3 pass) { return run_pass_on(run, pass, 0, KIND_COUNT); }

// The rows that stand in for static bodies never change.
static void run_on_rows(SubdomainRun *part, WorkFunction *kernel) {
  int count =
      part->subdomain->flags & EDGE_KINEMATIC ? subdomain_row_count(part->subdomain) : part->subdomain->bodies.count;
  SolverContext3 own = part->solver;
  own.rows = part->rows;
  workers_run(part->workers, (count + ROW_ALIGNMENT - 1) / ROW_ALIGNMENT, ITEMS_PER_BLOCK, kernel, &own);
}

static void warm_start(void *context, int node, Workers *workers, int thread) {
  (void)thread;
  SubdomainRun part = subdomain_run(context, node, workers);
  run_pass(&part, PASS3_WARM_START);
}

// Restitution needs the velocities without any warm start, so a group that bounces gets that in a visit of its own.
static void accelerate(void *context, int node, Workers *workers, int thread) {
  (void)thread;
  SubdomainRun part = subdomain_run(context, node, workers);
  run_on_rows(&part, part.stepper->kernels[0]->integrate_velocities);
  for (int round = 0; round < part.group->restitution_rounds; round++)
    if (!run_pass(&part, PASS3_RESTITUTION)) break;
  if (!part.solver.has_bounces) run_pass(&part, PASS3_WARM_START);
}

static void load_subdomain(void *context, int node, Workers *workers, int thread) {
  SubdomainRun part = subdomain_run(context, node, workers);
  workers_run(workers, subdomain_row_count(part.subdomain), BODIES_PER_BLOCK, load_bodies, &part);
  if (part.subdomain->flags & (EDGE_KINEMATIC | EDGE_DRIVEN)) load_drivers(&part);
  run_pass(&part, PASS3_PREPARE);
  accelerate(context, node, workers, thread);
}

static void solve_joints(void *context, int node, Workers *workers, int thread) {
  (void)thread;
  SubdomainRun part = subdomain_run(context, node, workers);
  run_pass_on(&part, PASS3_SOLVE, 0, KIND_CONTACT);
}

static void solve_and_advance(void *context, int node, Workers *workers, int thread) {
  (void)thread;
  SubdomainRun part = subdomain_run(context, node, workers);
  run_pass_on(&part, PASS3_SOLVE, group_needs_strict_order(part.group) ? KIND_CONTACT : 0, KIND_COUNT);
  for (int i = 1; part.stepper->share < 1 && i < IMPACT_ITERATIONS; i++) run_pass(&part, PASS3_SOLVE);
  *part.solver.inertia_changed = false;
  run_on_rows(&part, part.stepper->kernels[0]->integrate_positions);
}

// Leaves the contacts to relax_contacts if the order is strict.
static void relax(void *context, int node, Workers *workers, int thread) {
  (void)thread;
  SubdomainRun part = subdomain_run(context, node, workers);
  atomic_bool *changed = part.solver.inertia_changed;
  if (node < 1 << part.group->depth) *changed = changed[node] || changed[node + 1]; // its children's
  run_pass_on(&part, PASS3_RELAX, 0, group_needs_strict_order(part.group) ? KIND_CONTACT : KIND_COUNT);
}

static void relax_contacts(void *context, int node, Workers *workers, int thread) {
  (void)thread;
  SubdomainRun part = subdomain_run(context, node, workers);
  run_pass_on(&part, PASS3_RELAX, KIND_CONTACT, KIND_COUNT);
}

static void store_subdomain(void *context, int node, Workers *workers, int thread) {
  (void)thread;
  SubdomainRun part = subdomain_run(context, node, workers);
  workers_run(workers, part.subdomain->bodies.count, BODIES_PER_BLOCK, store_bodies, &part);
}

// The order of the visits lets a leaf be solved and relaxed while it is in the cache.
static void run_substeps(GroupRun *run, int substeps, Workers *workers, int thread) {
  SolverContext3 *solver = &run->solver;
  int depth = run->group->depth;
  for (int substep = 0; substep < substeps; substep++) {
    solver->elapsed = (float)substep * solver->h;
    solver->is_first = substep == 0;
    solver->is_last = substep + 1 == substeps;
    dissection_visit(workers, thread, depth, NULL, solver->is_first ? load_subdomain : accelerate, run);
    if (solver->has_bounces) dissection_visit(workers, thread, depth, NULL, warm_start, run);
    if (group_needs_strict_order(run->group)) dissection_visit(workers, thread, depth, solve_joints, NULL, run);
    dissection_visit(workers, thread, depth, solve_and_advance, relax, run);
    if (group_needs_strict_order(run->group)) dissection_visit(workers, thread, depth, relax_contacts, NULL, run);
  }
  dissection_visit(workers, thread, depth, NULL, store_subdomain, run);
}

static void finish_island(Stepper3 *stepper, int thread, const int *bodies, int count, bool is_anchored) {
  if (!sleep3_consider(stepper->world, bodies, count, is_anchored, stepper->dt) || !stepper->ends_step) return;
  for (int i = 0; i < count; i++) stepper3_note(&stepper->scratch[thread], FOUND_STILL, bodies[i]);
}

static void solve_group(Stepper3 *stepper, const Group *group, int thread, Workers *workers) {
  World3 *world = stepper->world;
  Islands *islands = &stepper->solving->islands;
  ThreadScratch3 *scratch = &stepper->scratch[thread];
  // A part of a step takes its share of the substeps, but no fewer than usual. Then they are shorter.
  double share = stepper->share;
  int own = MAX((int)ceil(group->substeps * share), world->settings.substeps), substeps = own * world->substep_factor;
  double dt = stepper->dt * (1 - group->skipped), h = dt / substeps;
  // Constraints are tuned in cycles per substep, so a scaled step changes that number to keep their frequency.
  SubstepScaling scaling = substep_scaling((int)MIN(round(own / share), 1 << 20), world->settings.substeps);
  scaling.frequency_scale *= (float)(world->time_scale / world->substep_factor);
  GroupRun run = {
      .solver = {.world = world,
                 .tuning = {dt, h, scaling.frequency_scale},
                 .h = (float)h,
                 .per_h = (float)(1 / h),
                 .scaling = scaling,
                 .has_bounces = group->restitution_rounds > 0,
                 .settling_speed = MIN_BOUNCE_SPEED + SETTLING_TIME * (float)vec3_length(world->settings.gravity)},
      .stepper = stepper,
      .group = group};
  for (int index = 0; group->whole.edges[KIND_AXIS].count > 0 && index < group->islands.count; index++) {
    const Island *island = &islands->islands.items[group->islands.first + index];
    if (island_may_settle(island))
      sleep3_damp_limbs(world, islands->bodies.items + island->bodies.first, island->bodies.count, dt);
  }
  run.batches = batches_prepare(&stepper->solving->batches, islands, group, stepper->layouts, stepper->batching.items,
                                workers, thread);
  array_reserve(HEAP, scratch->rows, group_row_count(islands, group));
  array_reserve(HEAP, scratch->inertia_changes, subdomain_count(group->depth));
  run.solver.rows = scratch->rows.items;
  run.solver.inertia_changed = scratch->inertia_changes.items;
  run_substeps(&run, substeps, workers, thread);
  for (int index = 0; index < group->islands.count; index++) {
    const Island *island = &islands->islands.items[group->islands.first + index];
    const int *bodies = islands->bodies.items + island->bodies.first;
    if (!(island->flags & EDGE_ANCHORED))
      momentum3_restore(world, bodies, island->bodies.count, dt, h,
                        island->flags & EDGE_BOUNCY && island_joint_count(island) == 0);
    finish_island(stepper, thread, bodies, island->bodies.count, island->flags & EDGE_ANCHORED);
  }
}

static void solve_groups(void *context, int begin, int end, int thread) {
  Stepper3 *stepper = context;
  for (int index = begin; index < end; index++)
    solve_group(stepper, &stepper->solving->islands.groups.items[index], thread, NULL);
}

static void integrate_free_bodies(void *context, int begin, int end, int thread) {
  Stepper3 *stepper = context;
  World3 *world = stepper->world;
  for (const int *index = stepper3_partition(stepper)->islands.free_bodies.items + begin; begin < end;
       begin++, index++) {
    if (begin + LOOK_AHEAD < end) PREFETCH(&world->bodies.items[index[LOOK_AHEAD]]);
    remember_start(&world->bodies.items[*index], stepper->share);
    body3_integrate_free(&world->bodies.items[*index], world->settings.gravity, stepper->dt);
    finish_island(stepper, thread, index, 1, false);
  }
}

static void contain_bodies(void *context, int begin, int end, int thread) {
  (void)thread;
  const Stepper3 *stepper = context;
  for (; begin < end; begin++) containment3_enforce(stepper->world, stepper3_bodies(stepper).items[begin]);
}

static uint64_t allot_substeps(const World3 *world, Stepper3 *stepper) {
  Islands *islands = &stepper3_partition(stepper)->islands;
  if (world->bodies.count)
    islands_measure_errors(islands, &world->bodies.items->constraint_error, sizeof(Body3), stepper->workers);
  return substeps_allot(islands, world->settings.substeps, &stepper->sorter);
}

static void make_groups(Partition *partition, int threads) {
  islands_group(&partition->islands, threads);
  batches_reset(&partition->batches, &partition->islands);
}

static Vec3 position_of(const void *world, int body) { return ((const World3 *)world)->bodies.items[body].center; }

// The last step's groups and batches serve again if nothing that they follow from has changed.
static void update_groups(const World3 *world, Stepper3 *stepper, const Dissector *dissector) {
  Partition *partition = stepper3_partition(stepper);
  if (!stepper->scope && islands_are_current(&partition->islands, dissector) &&
      allot_substeps(world, stepper) == stepper->substep_hash)
    return;
  islands_build(&partition->islands, stepper3_graph(stepper), world->bodies.count, dissector);
  uint64_t hash = allot_substeps(world, stepper);
  if (!stepper->scope) stepper->substep_hash = hash;
  make_groups(partition, stepper->threads);
}

static void solve_partition(Stepper3 *stepper, Partition *partition) {
  const Islands *islands = &partition->islands;
  stepper->solving = partition;
  array_each (group, islands->large_groups) solve_group(stepper, group, 0, stepper->workers);
  workers_run(stepper->workers, islands->groups.count, 1, solve_groups, stepper);
  array_each (island, islands->islands) stepper->work += (int64_t)island->substeps * substep_cost(island);
}

void solver3_step(Stepper3 *stepper) {
  World3 *world = stepper->world;
  const Islands *islands = &stepper3_partition(stepper)->islands;
  Dissector dissector = {&world->dissection, world->arena, &world->graph.layout, world->step, LEAF_SIZE,
                         position_of,        world};
  update_groups(world, stepper, &dissector);
  dissector.position = NULL; // A retry keeps the cuts.
  rejection_prepare(stepper);
  solve_partition(stepper, stepper3_partition(stepper));
  for (int turn = 0; rejection_undo(stepper, &dissector, &stepper->solving->islands, &stepper->retries[turn].islands);
       turn = !turn) {
    make_groups(&stepper->retries[turn], stepper->threads);
    solve_partition(stepper, &stepper->retries[turn]);
  }
  // After the groups, which read the kinematic bodies among these.
  workers_run(stepper->workers, islands->free_bodies.count, BODIES_PER_BLOCK, integrate_free_bodies, stepper);
  workers_run(stepper->workers, stepper3_bodies(stepper).count, stepper3_bodies_with(stepper, BODIES_PER_BLOCK),
              contain_bodies, stepper);
  stepper->work += stepper3_bodies(stepper).count;
}
