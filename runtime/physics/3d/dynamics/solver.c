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

typedef struct GroupRun {
  SolverContext3 solver;
  Stepper3 *stepper;
  Workers *workers; // NULL if the group has one thread to itself
  const Group *group;
  Batches *batches;
  const int *bodies;
  int row_items;
} GroupRun;

typedef struct PassRun {
  const SolverContext3 *solver;
  const Batch *batch;
  PassKernel3 *kernel;
  atomic_bool bounced;
} PassRun;

static Float4 float4_of(Vec3 v, double w) { return (Float4){(float)v.x, (float)v.y, (float)v.z, (float)w}; }
static Vec3 float4_xyz(Float4 v) { return (Vec3){v[0], v[1], v[2]}; }

static void remember_start(Body3 *body, double share) {
  body->last_share = (float)share;
  body->start_rotation = body->pose.rotation;
  body->start_velocity = body->velocity;
  body->start_angular_velocity = body->angular_velocity;
  body->is_stirred = false;
}

static BodyRow row_of(const Body3 *body, Vec3 gravity, double h, bool is_anchored) {
  Decay linear = decay_over(h, body->settings.linear_damping), angular = decay_over(h, body->settings.angular_damping);
  Mat3 inverse = body3_inverse_inertia(body);
  bool tumbles = !body->settings.frozen_rotation && !body3_is_isotropic(body);
  double lasts = tumbles ? INERTIA_TOLERANCE * sqrt(vec3_smallest(body->moments) / vec3_largest(body->moments)) : 0;
  Quat principal = quat_compose(body->pose.rotation, body->principal);
  return (BodyRow){.velocity = float4_of(body->velocity, 0),
                   .spin = float4_of(body->angular_velocity, 0),
                   .inverse_mass = float4_of(body3_inverse_mass(body), 0),
                   .inverse_diagonal = float4_of((Vec3){inverse.x.x, inverse.y.y, inverse.z.z}, 0),
                   .inverse_rest = float4_of((Vec3){inverse.x.y, inverse.x.z, inverse.y.z}, lasts),
                   .rotation = {0, 0, 0, 1},
                   .principal = float4_of(quat_vector(principal), principal.w),
                   .inverse_moments = float4_of((Vec3){1 / body->moments.x, 1 / body->moments.y, 1 / body->moments.z},
                                                body->is_falling),
                   .kick = float4_of(vec3_scale(body3_total_acceleration(body, gravity), linear.gain), linear.kept),
                   .twist = float4_of(vec3_scale(body->torque, angular.gain), angular.kept),
                   .free_velocity = {0, 0, 0, is_anchored && body->first_joint == NONE}};
}

static void load_bodies(void *context, int begin, int end, int thread) {
  (void)thread;
  const GroupRun *run = context;
  const World3 *world = run->solver.world;
  const Islands *islands = &run->stepper->solving->islands;
  for (int row = begin; row < end; row++) {
    if (row >= run->group->bodies.count) {
      run->solver.rows[row] = (BodyRow){.rotation = {0, 0, 0, 1}};
      continue;
    }
    if (row + LOOK_AHEAD < MIN(end, run->group->bodies.count))
      PREFETCH(&world->bodies.items[run->bodies[row + LOOK_AHEAD]]);
    Body3 *body = &world->bodies.items[run->bodies[row]];
    remember_start(body, run->stepper->share);
    bool is_anchored = islands->islands.items[islands->labels.items[run->bodies[row]]].flags & EDGE_ANCHORED;
    run->solver.rows[row] = row_of(body, world->settings.gravity, run->solver.tuning.h, is_anchored);
  }
}

static const Body3 *body_at(const World3 *world, ConstraintKind kind, int constraint, int side) {
  if (kind < KIND_CONTACT) return &world->bodies.items[world->joints.items[constraint].body[side]];
  return pair3_body(world, &world->pairs.items[world->contacts.items[constraint].pair], side);
}

// Copies a kinematic body's velocity to its row. A body that is driven, however slowly, is kept awake.
static void load_driver(const GroupRun *run, ConstraintKind kind, const ConstraintEdge *edge) {
  World3 *world = run->solver.world;
  int own = edge->body[0] >= run->group->bodies.count;
  const Body3 *driver = edge->flags & EDGE_KINEMATIC ? body_at(world, kind, edge->constraint, !own) : NULL;
  bool moves = driver && body3_moves(driver);
  if (moves || edge->flags & EDGE_DRIVEN) world->bodies.items[run->bodies[edge->body[own]]].is_stirred = true;
  if (!moves) return;
  BodyRow *row = &run->solver.rows[edge->body[!own]];
  row->velocity = float4_of(driver->velocity, 0);
  row->spin = float4_of(driver->angular_velocity, 0);
  row->kick = row->twist = (Float4){0, 0, 0, 1};
}

static void load_drivers(const GroupRun *run) {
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
  const GroupRun *run = context;
  const World3 *world = run->solver.world;
  for (int index = begin; index < end; index++) {
    if (index + LOOK_AHEAD < end) PREFETCH(&world->bodies.items[run->bodies[index + LOOK_AHEAD]]);
    Body3 *body = &world->bodies.items[run->bodies[index]];
    const BodyRow *row = &run->solver.rows[index];
    Vec3 axis = vec3_clamp_finite(float4_xyz(row->rotation), 1);
    body3_advance(body, (Displacement){float4_xyz(row->shift), float4_xyz(row->turn)},
                  (Quat){axis.x, axis.y, axis.z, row->rotation[3]});
    body3_set_velocities(body, float4_xyz(row->velocity), float4_xyz(row->spin));
    body->constrained = true;
    body->is_falling = 2 * vec3_distance(body->velocity, body->start_velocity) >
                       vec3_length(body3_total_acceleration(body, world->settings.gravity)) * run->solver.tuning.dt;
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

static bool run_pass(const GroupRun *run, Pass3 pass) {
  PassRun shared = {.solver = &run->solver};
  array_each (batch, run->batches->list) {
    const Kernels3 *kernels = run->stepper->kernels[batch->layout];
    shared.batch = batch;
    shared.kernel = constraint_kernels3(kernels, batch->kind)->passes[pass];
    if (shared.kernel)
      workers_run(batch->serial ? NULL : run->workers, batch->bundle_count, CONSTRAINTS_PER_BLOCK / kernels->lanes,
                  run_bundles, &shared);
  }
  return shared.bounced;
}

static void run_substeps(GroupRun *run, int substeps) {
  SolverContext3 *solver = &run->solver;
  const Kernels3 *kernels = run->stepper->kernels[0];
  run_pass(run, PASS3_PREPARE);
  for (int substep = 0; substep < substeps; substep++) {
    solver->elapsed = (float)substep * solver->h;
    solver->is_first = substep == 0;
    solver->is_last = substep + 1 == substeps;
    solver->inertia_changed = false;
    workers_run(run->workers, run->row_items, ITEMS_PER_BLOCK, kernels->integrate_velocities, solver);
    for (int round = 0; round < run->group->restitution_rounds; round++)
      if (!run_pass(run, PASS3_RESTITUTION)) break;
    run_pass(run, PASS3_WARM_START);
    for (int i = 0; i < (run->stepper->share < 1 ? IMPACT_ITERATIONS : 1); i++) run_pass(run, PASS3_SOLVE);
    workers_run(run->workers, run->row_items, ITEMS_PER_BLOCK, kernels->integrate_positions, solver);
    run_pass(run, PASS3_RELAX);
  }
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
      .workers = workers,
      .group = group,
      .batches = &stepper->solving->batches.items[group->number],
      .bodies = islands->bodies.items + group->bodies.first};
  for (int index = 0; group->edges[KIND_AXIS].count > 0 && index < group->islands.count; index++) {
    const Island *island = &islands->islands.items[group->islands.first + index];
    if (island_may_settle(island))
      sleep3_damp_limbs(world, islands->bodies.items + island->bodies.first, island->bodies.count, dt);
  }
  batches_prepare(run.batches, &scratch->batching, islands, group, stepper->layouts);
  run.solver.idle_row = run.batches->rows;
  run.row_items = run.batches->rows / ROWS3_PER_ITEM + 1;
  array_reserve(HEAP, scratch->rows, run.row_items * ROWS3_PER_ITEM);
  run.solver.rows = scratch->rows.items;
  workers_run(workers, run.row_items * ROWS3_PER_ITEM, BODIES_PER_BLOCK, load_bodies, &run);
  if (group->flags & (EDGE_KINEMATIC | EDGE_DRIVEN)) load_drivers(&run);
  run_substeps(&run, substeps);
  workers_run(workers, group->bodies.count, BODIES_PER_BLOCK, store_bodies, &run);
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
  array_each (island, islands->islands) {
    const int *bodies = islands->bodies.items + island->bodies.first;
    island->constraint_error = 0;
    for (int i = 0; i < island->bodies.count; i++)
      island->constraint_error = MAX(island->constraint_error, world->bodies.items[bodies[i]].constraint_error);
  }
  return substeps_allot(islands, world->settings.substeps, &stepper->sorter);
}

static void make_groups(Partition *partition, int threads) {
  islands_group(&partition->islands, threads);
  int groups = partition->islands.groups.count + partition->islands.large_groups.count;
  if (groups > partition->batches.count) array_resize(HEAP, partition->batches, groups);
  for (int group = 0; group < groups; group++) partition->batches.items[group].list.count = 0;
}

// The last step's groups and batches serve again if nothing that they follow from has changed.
static void update_groups(const World3 *world, Stepper3 *stepper) {
  Partition *partition = stepper3_partition(stepper);
  if (!stepper->scope && partition->islands.layout == world->graph.layout &&
      allot_substeps(world, stepper) == stepper->substep_hash)
    return;
  islands_build(&partition->islands, stepper3_graph(stepper), world->bodies.count);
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
  update_groups(world, stepper);
  rejection_prepare(stepper);
  solve_partition(stepper, stepper3_partition(stepper));
  for (int turn = 0; rejection_undo(stepper, &stepper->solving->islands, &stepper->retries[turn].islands);
       turn = !turn) {
    make_groups(&stepper->retries[turn], stepper->threads);
    solve_partition(stepper, &stepper->retries[turn]);
  }
  // After the groups, which read the kinematic bodies among these.
  workers_run(stepper->workers, islands->free_bodies.count, BODIES_PER_BLOCK, integrate_free_bodies, stepper);
  workers_run(stepper->workers, stepper3_bodies(stepper).count, BODIES_PER_BLOCK, contain_bodies, stepper);
  stepper->work += stepper3_bodies(stepper).count;
}
