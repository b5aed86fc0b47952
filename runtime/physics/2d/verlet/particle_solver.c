// The particle step, as the list of its phases. It runs after the rigid step. A substep of h seconds is
//
//   v += a h,   x' = x + v h,   x' += M^-1 J^T lambda for each constraint in turn,   v = (x' - x) / h
//
// which is position-based dynamics with one iteration in each of many substeps (Jakobsen, "Advanced Character Physics";
// Macklin et al., "Small Steps in Physics Simulation"). Loose particles take the coarse substeps. Bodies with links or
// pins take the fine ones, which are shorter under load or at speed, and so do loose particles near a solid link.
#include "2d/verlet/particle_solver.h"
#include "2d/stepper/stepper.h"
#include "2d/verlet/fluid_solver.h"
#include "2d/world/integration.h"
#include "2d/world/world.h"

// Subdivision is limited so that a step solves at most LINK_BUDGET links. Most candidate contacts with colliders are
// rejected at once, so CONTACTS_PER_LINK of them count as one link.
enum { LINK_BUDGET = 300000, CONTACTS_PER_LINK = 8, PARTICLES_PER_BLOCK = 2048 };

// Two particles are listed as neighbours while the gap between them is below this fraction of the largest radius.
#define SKIN 0.5
// Metres per second by which a substep may leave a loose particle faster than all that it touched. Overlaps are then
// removed without an explosion.
#define SPEED_GAIN 0.1

static void drop_orphaned_pins(const PhysicsWorld *world, VerletBody *body) {
  for (int i = body->pins.count - 1; i >= 0; i--) {
    BodyId held = body->pins.items[i].body;
    if (held.generation && !physics_body_valid(world, held)) body->pins.items[i] = array_pop(body->pins);
  }
}

// Returns the number of particles.
static int prepare_groups(ParticleSolver *solver, PhysicsWorld *world) {
  int count = 0;
  double largest = PHYSICS_MIN_SIZE;
  solver->groups.count = 0;
  array_each (body, world->verlet) {
    if (body->particles.count == 0 || body->settings.disabled) continue;
    drop_orphaned_pins(world, body);
    bool is_linked = body->links.count || body->pins.count || body->settings.ring;
    int ring = MIN(body->settings.ring, body->particles.count);
    array_push(
        HEAP, solver->groups,
        (ParticleGroup){
            .body = body, .first = count, .ring = ring >= 3 ? ring : 0, .rate = is_linked ? RATE_FINE : RATE_COARSE});
    array_each (particle, body->particles) largest = MAX(largest, particle->radius);
    array_each (link, body->links) link->force = 0;
    count += body->particles.count;
  }
  solver->skin = SKIN * largest;
  solver->cell_size = 2 * largest + solver->skin;
  return count;
}

// Returns the number of fine substeps in each coarse one.
static int choose_substeps(ParticleSolver *solver, const PhysicsWorld *world) {
  int subdivision = 1, substeps = solver->substeps / world->substep_factor;
  int64_t contacts = solver->contacts[RATE_FINE].count;
  // Any loose particle may come near a solid link in this step, and its contacts then take the fine substeps too.
  if (solver->solid_links.count > 0) contacts += solver->contacts[RATE_COARSE].count;
  int64_t cost = 1 + substeps * contacts / CONTACTS_PER_LINK;
  array_each (group, solver->groups) {
    if (group->rate != RATE_FINE) continue;
    int wanted = subdivision_required(world, group->body, solver->h[RATE_COARSE] / solver->pace);
    subdivision = MAX(subdivision, wanted);
    cost += (int64_t)substeps * MAX(group->body->links.count, group->body->particles.count);
  }
  subdivision = (int)CLAMP(LINK_BUDGET / cost, 1, subdivision);
  solver->h[RATE_FINE] = solver->h[RATE_COARSE] / subdivision;
  return subdivision;
}

static Drive drive_of(const ParticleSolver *solver, const ParticleGroup *group, Vec2 gravity, const Particle *stored) {
  const VerletSettings *settings = &group->body->settings;
  Decay decay = decay_over(solver->h[group->rate], settings->damping + stored->influence_drag);
  Vec2 acceleration = vec2_add(settings->acceleration, vec2_scale(gravity, settings->gravity_scale));
  return (Drive){vec2_scale(vec2_add(acceleration, (Vec2){stored->influence_x, stored->influence_y}), decay.gain),
                 decay.kept};
}

static void prepare_drives(ParticleSolver *solver, Vec2 gravity) {
  bool is_influenced = false;
  array_each (group, solver->groups) {
    group->drive = drive_of(solver, group, gravity, &(Particle){0});
    is_influenced |= group->body->is_influenced;
    group->body->is_influenced = false;
  }
  array_resize(HEAP, solver->drives, is_influenced ? solver->particles.count : 0);
  if (!is_influenced) return;
  array_each (group, solver->groups) {
    const int *index = solver->solver_indices.items + group->first;
    array_each (stored, group->body->particles) {
      bool has_own = stored->influence_x != 0 || stored->influence_y != 0 || stored->influence_drag != 0;
      solver->drives.items[*index++] = has_own ? drive_of(solver, group, gravity, stored) : group->drive;
      stored->influence_x = stored->influence_y = stored->influence_drag = 0;
    }
  }
}

// Whether the next substep takes a particle farther from its reference position than that fraction of the skin.
static inline bool leaves_skin(const ParticleSolver *solver, Vec2 reference, Vec2 position, Vec2 velocity,
                               double fraction) {
  Vec2 away = vec2_add(vec2_sub(position, reference), vec2_scale(velocity, solver->h[RATE_COARSE]));
  return !(vec2_dot(away, away) <= fraction * fraction * solver->skin * solver->skin);
}

// The reference position moves at half the distance that makes the list stale, so that a new list lasts a while.
static inline void update_reference(const ParticleSolver *solver, Vec2 *reference, Vec2 position, Vec2 velocity) {
  if (leaves_skin(solver, *reference, position, velocity, 0.25)) *reference = position;
}

static void load_particles(PhysicsStepper *stepper, int count) {
  ParticleSolver *solver = stepper->verlet;
  array_resize(HEAP, solver->reference_positions, count);
  array_resize(HEAP, solver->particles, count);
  array_resize(HEAP, solver->solver_indices, count);
  array_resize(HEAP, solver->source_indices, count);
  sorter_clear(&solver->cells);
  array_each (group, solver->groups) {
    if (!solver->has_discs) {
      fluid_grid_add(solver, stepper->fluids->liquids.items, group);
      continue;
    }
    array_each (stored, group->body->particles)
      update_reference(solver, &stored->home, stored->position, stored->velocity);
    neighbour_grid_add(solver, &group->body->particles.items->home, sizeof(Particle), group->first,
                       group->body->particles.count);
  }
  sorter_sort(&solver->cells);
  for (int i = 0; i < count; i++) {
    int *entry = &solver->cells.entries.items[i].value;
    solver->source_indices.items[i] = *entry;
    solver->solver_indices.items[*entry] = i;
    *entry = i;
  }
  array_each (group, solver->groups) {
    const int *index = solver->solver_indices.items + group->first;
    array_each (stored, group->body->particles) {
      solver->reference_positions.items[*index] = stored->home;
      solver->particles.items[*index++] =
          (SolverParticle){stored->position, stored->velocity, .radius = stored->radius,
                           .inverse_mass = 1 / stored->mass, .group = (int)(group - solver->groups.items)};
    }
  }
}

static void assign_rates(ParticleSolver *solver) {
  array_fill_zeros(HEAP, solver->flags, solver->particles.count);
  solver->fine_particles.count = 0;
  array_each (group, solver->groups) {
    group->first_fine = solver->fine_particles.count;
    for (int i = 0; group->rate == RATE_FINE && i < group->body->particles.count; i++) {
      int index = solver->solver_indices.items[group->first + i];
      solver->flags.items[index].rate = RATE_FINE;
      array_push(HEAP, solver->fine_particles, index);
    }
  }
}

static void store_particles(const ParticleSolver *solver) {
  array_each (group, solver->groups) {
    const int *index = solver->solver_indices.items + group->first;
    array_each (stored, group->body->particles) {
      stored->home = solver->reference_positions.items[*index];
      const SolverParticle *particle = &solver->particles.items[*index++];
      if (isfinite(particle->position.x + particle->position.y))
        stored->position = (Vec2){CLAMP(particle->position.x, -PHYSICS_MAX_POSITION, PHYSICS_MAX_POSITION),
                                  CLAMP(particle->position.y, -PHYSICS_MAX_POSITION, PHYSICS_MAX_POSITION)};
      stored->velocity = vec2_clamp_finite(particle->velocity, PHYSICS_MAX_SPEED);
    }
  }
}

static inline void integrate_velocity(const ParticleSolver *solver, int index, const ParticleGroup *group) {
  const Drive *drive = solver->drives.count ? &solver->drives.items[index] : &group->drive;
  SolverParticle *particle = &solver->particles.items[index];
  particle->velocity = vec2_add(vec2_scale(particle->velocity, drive->damping_factor), drive->velocity_delta);
}

static inline void integrate_position(SolverParticle *particle, double h) {
  particle->previous = particle->position;
  if (particle->inverse_mass > 0) particle->position = vec2_add(particle->position, vec2_scale(particle->velocity, h));
}

static inline void derive_velocity(SolverParticle *particle, double per_h) {
  particle->velocity = vec2_scale(vec2_sub(particle->position, particle->previous), per_h);
}

static void begin_substep(void *context, int begin, int end, int thread) {
  PhysicsStepper *stepper = context;
  const ParticleSolver *solver = stepper->verlet;
  bool neighbours_stale = false;
  for (SolverParticle *particle = solver->particles.items + begin; begin < end; begin++, particle++) {
    const ParticleGroup *group = &solver->groups.items[particle->group];
    if (group->rate == RATE_COARSE) integrate_velocity(solver, begin, group);
    if (!solver->has_discs) continue;
    particle->previous = particle->velocity;
    particle->max_speed_squared = (float)vec2_dot(particle->velocity, particle->velocity);
    neighbours_stale |=
        leaves_skin(solver, solver->reference_positions.items[begin], particle->position, particle->velocity, 0.5);
  }
  stepper->scratch[thread].neighbours_stale |= neighbours_stale;
}

static void integrate_coarse_positions(void *context, int begin, int end, int thread) {
  (void)thread;
  const ParticleSolver *solver = context;
  for (SolverParticle *particle = solver->particles.items + begin; begin < end; begin++, particle++)
    if (solver->flags.items[begin].rate == RATE_COARSE) integrate_position(particle, solver->h[RATE_COARSE]);
}

static void end_substep(void *context, int begin, int end, int thread) {
  (void)thread;
  const ParticleSolver *solver = context;
  double per_h = 1 / solver->h[RATE_COARSE];
  for (SolverParticle *particle = solver->particles.items + begin; begin < end; begin++, particle++) {
    if (solver->flags.items[begin].rate == RATE_COARSE) {
      derive_velocity(particle, per_h);
    } else if (solver->groups.items[particle->group].rate == RATE_FINE) {
      continue;
    }
    double squared = vec2_dot(particle->velocity, particle->velocity),
           allowed = sqrtf(particle->max_speed_squared) + SPEED_GAIN;
    if (squared > allowed * allowed) particle->velocity = vec2_scale(particle->velocity, allowed / sqrt(squared));
  }
}

// `fraction` is how much of the step will have passed.
static void fine_substep(PhysicsStepper *stepper, double fraction) {
  ParticleSolver *solver = stepper->verlet;
  double h = solver->h[RATE_FINE];
  proxies_advance(solver, fraction * stepper->dt, h);
  array_each (index, solver->fine_particles) {
    SolverParticle *particle = &solver->particles.items[*index];
    const ParticleGroup *group = &solver->groups.items[particle->group];
    if (group->rate == RATE_FINE) integrate_velocity(solver, *index, group);
    integrate_position(particle, h);
  }
  attachments_solve(solver, fraction);
  array_each (group, solver->groups) {
    if (group->rate == RATE_FINE) links_solve(solver, group, fraction);
    if (group->ring) ring_area_solve(solver, group);
  }
  ring_overlaps_solve(solver);
  fine_contacts_solve(stepper);
  dampers_react(solver);
  array_each (index, solver->fine_particles) derive_velocity(&solver->particles.items[*index], 1 / h);
}

static void update_neighbour_list(PhysicsStepper *stepper, bool just_listed) {
  ParticleSolver *solver = stepper->verlet;
  bool neighbours_stale = false;
  for (int thread = 0; thread < stepper->threads; thread++) {
    neighbours_stale |= stepper->scratch[thread].neighbours_stale;
    stepper->scratch[thread].neighbours_stale = false;
  }
  if (just_listed || !neighbours_stale) return;
  for (int i = 0; i < solver->particles.count; i++)
    update_reference(solver, &solver->reference_positions.items[i], solver->particles.items[i].position,
                     solver->particles.items[i].velocity);
  sorter_clear(&solver->cells);
  neighbour_grid_add(solver, solver->reference_positions.items, sizeof(Vec2), 0, solver->particles.count);
  sorter_sort(&solver->cells);
  neighbour_grid_find_pairs(stepper);
}

static void run_substeps(PhysicsWorld *world, PhysicsStepper *stepper, int subdivision) {
  ParticleSolver *solver = stepper->verlet;
  int substeps = solver->substeps;
  if (solver->has_discs) neighbour_grid_find_pairs(stepper);
  for (int substep = 0; substep < substeps; substep++) {
    workers_run(stepper->workers, solver->particles.count, PARTICLES_PER_BLOCK, begin_substep, stepper);
    fluids_solve(stepper, substep);
    collider_pairs_update_coarse(stepper);
    update_neighbour_list(stepper, substep == 0);
    if (solver->has_discs) particle_pairs_solve(stepper);
    link_pairs_begin_substep(stepper, substep == 0);
    workers_run(stepper->workers, solver->particles.count, PARTICLES_PER_BLOCK, integrate_coarse_positions, solver);
    array_each (proxy, solver->proxies) proxy->before[RATE_COARSE] = proxy->now;
    for (int part = 1; part <= subdivision; part++)
      fine_substep(stepper, (double)(substep * subdivision + part) / (substeps * subdivision));
    if (particle_contacts_solve(solver, world, RATE_COARSE)) {
      collider_pairs_follow_knocks(stepper);
      particle_contacts_solve(solver, world, RATE_COARSE);
    }
    workers_run(stepper->workers, solver->particles.count, PARTICLES_PER_BLOCK, end_substep, solver);
  }
  for (int thread = 0; thread < stepper->threads; thread++) stepper->scratch[thread].pairs.count = 0;
}

static void clear_step(ParticleSolver *solver) {
  solver->time = 0;
  solver->repeated_contacts = 0;
  solver->supports.rows.count = solver->supports.members.count = solver->supports.islands.count = 0;
  solver->proxies.count = solver->attachments.count = solver->damped_proxies.count = 0;
  solver->link_slack.count = solver->overlaps.count = solver->overlap_gradients.count = 0;
  key_map_free(HEAP, &solver->proxy_of_body);
  key_map_free(HEAP, &solver->tangled_pairs);
  tree_free(HEAP, &solver->link_tree);
}

void verlet_step(PhysicsWorld *world, PhysicsStepper *stepper) {
  ParticleSolver *solver = stepper->verlet;
  int count = prepare_groups(solver, world);
  if (count == 0) {
    loads_clear(world);
    return;
  }
  solver->substeps = fluids_prepare(stepper, world->settings.verlet_substeps) * world->substep_factor;
  array_resize(HEAP, solver->fluid_aabbs, stepper->fluids->liquid_count ? count : 0);
  solver->h[RATE_COARSE] = solver->h[RATE_FINE] = stepper->dt / solver->substeps;
  solver->pace = world->time_scale / world->substep_factor;
  load_particles(stepper, count);
  assign_rates(solver);
  attachments_prepare(solver, world, stepper->dt);
  collider_pairs_find(stepper);
  if (stepper->fluids->liquid_count > 0) supports_prepare(stepper);
  link_pairs_prepare(solver);
  int subdivision = choose_substeps(solver, world);
  prepare_drives(solver, world->settings.gravity);
  array_each (group, solver->groups) {
    subdivision_prepare_slack(solver, group, subdivision, stepper->dt);
    ring_area_prepare(group);
  }
  run_substeps(world, stepper, subdivision);
  int64_t fine_work =
      (int64_t)solver->fine_particles.count + solver->contacts[RATE_FINE].count + solver->link_contacts.count;
  stepper->work += solver->substeps * (count + solver->contacts[RATE_COARSE].count + subdivision * fine_work) +
                   solver->repeated_contacts;
  fluid_free_buried(stepper);
  store_particles(solver);
  fluids_finish(stepper);
  link_contacts_finish(solver);
  array_each (group, solver->groups) {
    subdivision_measure_error(solver, group, stepper->dt);
    links_finish(group->body, stepper->dt);
  }
  supports_finish(stepper);
  proxies_write_back(solver, world, stepper->dt);
  supports_mend(stepper);
  clear_step(solver);
}

void particle_solver_tally(ScratchTally *tally, ParticleSolver *solver) {
  array_tally(tally, solver->particles);
  array_tally(tally, solver->reference_positions);
  array_tally(tally, solver->solver_indices);
  array_tally(tally, solver->source_indices);
  array_tally(tally, solver->groups);
  array_tally(tally, solver->proxies);
  for (SubstepRate rate = 0; rate < RATE_COUNT; rate++) array_tally(tally, solver->contacts[rate]);
  array_tally(tally, solver->attachments);
  array_tally(tally, solver->flags);
  array_tally(tally, solver->drives);
  array_tally(tally, solver->fine_particles);
  array_tally(tally, solver->collider_aabbs);
  array_tally(tally, solver->fluid_aabbs);
  array_tally(tally, solver->supports.rows);
  array_tally(tally, solver->supports.members);
  array_tally(tally, solver->supports.islands);
  array_tally(tally, solver->link_slack);
  array_tally(tally, solver->solid_links);
  array_tally(tally, solver->link_aabbs);
  array_tally(tally, solver->link_contacts);
  array_tally(tally, solver->zone_particles);
  array_tally(tally, solver->overlaps);
  array_tally(tally, solver->overlap_gradients);
  array_tally(tally, solver->damped_proxies);
  array_tally(tally, solver->contact_impulses);
  array_tally(tally, solver->strips);
  sorter_tally(tally, &solver->cells);
}
