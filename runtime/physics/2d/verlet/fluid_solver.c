// Weakly compressible smoothed particle hydrodynamics (Monaghan, "Smoothed Particle Hydrodynamics", 2005). With W as in
// kernels/fluid_kernel.c, c the speed of sound and m the least mass, each substep of h seconds is
//
//   density = Σ W + walls,    strain = max(1 - 1 / density, 0),    Δv_i = -h c² (m / m_i) Σ (strain_i + strain_j) ∇W
//
// The density counts particles rather than mass, so liquids of different weights meet cleanly (Solenthaler and
// Pajarola, "Density Contrast SPH Interfaces"). Forces come in opposite pairs, which keeps both momenta.
//
// A particle that was put on top of others has a strain that no motion caused. So between steps its strain may rise
// only slowly. The rest is its overlap, which gives no pressure, and the liquid swells instead of bursting.
#include "2d/verlet/fluid_solver.h"

#include "2d/stepper/stepper.h"

// Per second, at a spacing of one metre: how fast an overlap turns into strain. Like any rate under gravity, it goes as
// the inverse square root of the size.
#define RELEASE_RATE 0.125
// Close particles repel each other with this acceleration, in metres per second squared, within the strain after it.
#define CROWDING_ACCELERATION 65
#define MAX_CROWDING 0.003
// An unloaded liquid needs this fraction of the substeps that discs are given.
#define SUBSTEP_SHARE 0.75
// But its speed of sound is at most this many metres per second at a spacing of one metre. A far stiffer liquid than
// gravity calls for would turn the smallest error into a jolt.
#define MAX_UNLOADED_SPEED 250
// A liquid is stiffened until its mean strain is this. That takes more substeps, of which a step has only so many.
#define TARGET_STRAIN 0.01
enum { MAX_SUBSTEPS = 32, PARTICLE_SUBSTEP_BUDGET = 120000, BLOCKS_PER_TASK = 16 };
// The viscosity that a substep can apply without overshooting, times its length over the squared spacing. It is less in
// one that is as long as the speed of sound allows.
#define DIFFUSION 0.16
#define SHARED_DIFFUSION 0.05
// Seconds in which the stiffness follows the load. It must be slower than the liquid's own vibrations, or it would
// pump them.
#define STIFFENING_TIME 1.0
// Spacings that the fastest particle may travel before neighbours are listed again.
#define TRAVEL_PER_LIST 4.0

static bool is_fluid(const VerletSettings *settings) { return settings->fluid_spacing > 0 && settings->self_collision; }

static int liquid_for(FluidSolver *fluids, const ParticleSolver *solver, const ParticleGroup *group) {
  for (int index = 0; index < fluids->liquid_count; index++) {
    const Liquid *liquid = &fluids->liquids.items[index];
    if (liquid->spacing == group->body->settings.fluid_spacing &&
        groups_may_collide(group, &solver->groups.items[liquid->first_group]))
      return index;
  }
  if (fluids->liquid_count == fluids->liquids.count) array_push(HEAP, fluids->liquids, (Liquid){0});
  Liquid *added = &fluids->liquids.items[fluids->liquid_count];
  added->first_group = (int)(group - solver->groups.items);
  added->spacing = group->body->settings.fluid_spacing;
  added->sound_speed = added->max_viscosity = 0;
  added->least_mass = INFINITY;
  sorter_clear(&added->cells);
  return fluids->liquid_count++;
}

static void follow_load(VerletBody *body, Liquid *liquid, double dt) {
  double sum = 0;
  array_each (particle, body->particles) {
    sum += particle->pressure;
    liquid->least_mass = MIN(liquid->least_mass, particle->mass);
  }
  double wanted = sqrt(sum / body->particles.count / TARGET_STRAIN);
  body->sound_speed += (float)((wanted - body->sound_speed) * MIN(dt / STIFFENING_TIME, 1));
  liquid->max_viscosity = MAX(liquid->max_viscosity, body->settings.viscosity);
  liquid->sound_speed = MAX(liquid->sound_speed, body->sound_speed);
}

int fluids_prepare(PhysicsStepper *stepper, int substeps) {
  FluidSolver *fluids = stepper->fluids;
  ParticleSolver *solver = stepper->verlet;
  int count = 0;
  fluids->liquid_count = 0;
  solver->has_discs = false;
  array_each (group, solver->groups) {
    group->liquid = is_fluid(&group->body->settings) ? liquid_for(fluids, solver, group) : NONE;
    if (group->liquid != NONE) follow_load(group->body, &fluids->liquids.items[group->liquid], stepper->dt);
    solver->has_discs |= group->liquid != 0;
    count += group->body->particles.count;
  }
  // The stiffness is that of a time scale of 1, so that slow motion does not change it.
  double tick = stepper->dt / stepper->world->time_scale;
  int least = (int)ceil(SUBSTEP_SHARE * substeps),
      most = MAX(MIN(PARTICLE_SUBSTEP_BUDGET / count, MAX_SUBSTEPS), least);
  int needed = solver->has_discs ? substeps : MIN(least, 2);
  for (Liquid *liquid = fluids->liquids.items; liquid < fluids->liquids.items + fluids->liquid_count; liquid++) {
    double speed_per_substep = FLUID_COURANT * liquid->spacing / tick;
    double unloaded = MIN(least, MAX_UNLOADED_SPEED * sqrt(liquid->spacing) / speed_per_substep);
    double own = CLAMP(liquid->sound_speed / speed_per_substep, unloaded, most);
    liquid->sound_speed = own * speed_per_substep;
    double per_viscosity = tick / (liquid->spacing * liquid->spacing);
    double extra = CLAMP((liquid->max_viscosity * per_viscosity - SHARED_DIFFUSION * own) / DIFFUSION, 0, most - own);
    liquid->max_viscosity = (SHARED_DIFFUSION * own + DIFFUSION * (ceil(own + extra) - own)) / per_viscosity;
    needed = MAX(needed, (int)ceil(own + extra));
  }
  return needed;
}

static void size_arrays(Liquid *liquid) {
  int blocks = (liquid->cells.entries.count + FLUID_BLOCK - 1) / FLUID_BLOCK, padded = blocks * FLUID_BLOCK;
  FloatArray *arrays[] = LIQUID_FLOAT_ARRAYS(liquid);
  // The search reads one vector past the last particle.
  for (size_t i = 0; i < COUNT_OF(arrays); i++) array_fill_zeros(HEAP, *arrays[i], padded + FLUID_BLOCK);
  array_resize(HEAP, liquid->neighbours, blocks);
  array_fill_zeros(HEAP, liquid->motions, padded);
  array_resize(HEAP, liquid->stresses, padded);
}

static const Particle *stored_particle(const ParticleSolver *solver, int particle) {
  const ParticleGroup *group = &solver->groups.items[solver->particles.items[particle].group];
  return &group->body->particles.items[solver->source_indices.items[particle] - group->first];
}

// Returns the spacings per second of its fastest particle.
static double load_liquid(PhysicsStepper *stepper, Liquid *liquid) {
  const ParticleSolver *solver = stepper->verlet;
  const Keyed *entries = liquid->cells.entries.items;
  size_arrays(liquid);
  double fastest = 0, per_stiffness = 1 / (liquid->sound_speed * liquid->sound_speed);
  liquid->viscosity = fluid_viscosity(solver, liquid, &solver->particles.items[entries[0].value]);
  liquid->crowding = (float)MIN(CROWDING_ACCELERATION * liquid->spacing * per_stiffness, MAX_CROWDING);
  double release = RELEASE_RATE * stepper->dt / sqrt(liquid->spacing);
  bool is_mixed = false;
  for (int place = 0; place < liquid->cells.entries.count; place++) {
    const SolverParticle *particle = &solver->particles.items[entries[place].value];
    const Particle *stored = stored_particle(solver, entries[place].value);
    stepper->fluids->places.items[entries[place].value] = place;
    liquid->overlaps.items[place] = (float)(stored->pressure * per_stiffness + release);
    is_mixed |= fluid_viscosity(solver, liquid, particle) != liquid->viscosity;
    fastest = MAX(fastest, vec2_dot(particle->velocity, particle->velocity));
  }
  if (is_mixed) liquid->viscosity = 1;
  if (!is_mixed) liquid->viscosities.count = 0;
  return sqrt(fastest) / liquid->spacing;
}

static void load_liquids(PhysicsStepper *stepper) {
  FluidSolver *fluids = stepper->fluids;
  const ParticleSolver *solver = stepper->verlet;
  array_resize(HEAP, fluids->places, solver->particles.count);
  for (int i = 0; i < solver->particles.count; i++) {
    int liquid = solver->groups.items[solver->particles.items[i].group].liquid;
    if (liquid != NONE) sorter_add(&fluids->liquids.items[liquid].cells, 0, i);
  }
  for (Liquid *liquid = fluids->liquids.items; liquid < fluids->liquids.items + fluids->liquid_count; liquid++) {
    double lists = ceil(load_liquid(stepper, liquid) * stepper->dt / TRAVEL_PER_LIST);
    liquid->substeps_per_list = (int)ceil(solver->substeps / CLAMP(lists, 1, solver->substeps / 2.0));
  }
}

typedef struct Task {
  PhysicsStepper *stepper;
  Liquid *liquid;
} Task;

static void pack_motions(void *context, int begin, int end, int thread) {
  (void)thread;
  const Task *task = context;
  Liquid *liquid = task->liquid;
  const ParticleSolver *solver = task->stepper->verlet;
  double per_unit = 1 / (liquid->spacing * FLUID_UNIT), per_speed = 1 / liquid->sound_speed;
  for (int place = begin; place < end; place++) {
    int index = liquid->cells.entries.items[place].value;
    const SolverParticle *particle = &solver->particles.items[index];
    // Particles that coincide would never part, so each is seen up to 256 units from where it is.
    uint32_t jitter = (uint32_t)solver->source_indices.items[index] * 0x9E3779B9U;
    liquid->motions.items[place] =
        (Float4){fluid_coordinate(particle->position.x * per_unit, jitter >> 24),
                 fluid_coordinate(particle->position.y * per_unit, (jitter >> 16) & 0xFF),
                 (float)(particle->velocity.x * per_speed), (float)(particle->velocity.y * per_speed)};
    liquid->wall_densities.items[place] = 0;
  }
}

static void sum_densities(void *context, int begin, int end, int thread) {
  (void)thread;
  const Task *task = context;
  task->stepper->kernels->sum_fluid_densities(task->liquid, begin, end);
}

static void apply_forces(void *context, int begin, int end, int thread) {
  const Task *task = context;
  const ParticleSolver *solver = task->stepper->verlet;
  Liquid *liquid = task->liquid;
  task->stepper->kernels->sum_fluid_pressures(liquid, begin, end);
  double scale = solver->h[RATE_COARSE] * liquid->sound_speed / liquid->spacing;
  double pressure = scale * liquid->sound_speed * liquid->least_mass,
         shear = scale * liquid->viscosity / liquid->spacing;
  bool is_stale = false;
  for (int place = begin * FLUID_BLOCK; place < MIN(end * FLUID_BLOCK, liquid->cells.entries.count); place++) {
    int index = liquid->cells.entries.items[place].value;
    SolverParticle *particle = &solver->particles.items[index];
    Vec2 impulse = {pressure * liquid->pressure_x.items[place] + shear * liquid->shear_x.items[place],
                    pressure * liquid->pressure_y.items[place] + shear * liquid->shear_y.items[place]};
    fluid_particle_accelerate(particle, vec2_scale(impulse, particle->inverse_mass));
    is_stale |= outruns_contacts(solver, index);
  }
  task->stepper->scratch[thread].contacts_stale |= is_stale;
}

static void run_on_blocks(PhysicsStepper *stepper, WorkFunction *function) {
  FluidSolver *fluids = stepper->fluids;
  for (Liquid *liquid = fluids->liquids.items; liquid < fluids->liquids.items + fluids->liquid_count; liquid++)
    workers_run(fluid_workers(stepper, liquid), liquid->neighbours.count, BLOCKS_PER_TASK, function,
                &(Task){stepper, liquid});
}

void fluids_solve(PhysicsStepper *stepper, int substep) {
  FluidSolver *fluids = stepper->fluids;
  if (fluids->liquid_count == 0) return;
  if (substep == 0) load_liquids(stepper);
  for (Liquid *liquid = fluids->liquids.items; liquid < fluids->liquids.items + fluids->liquid_count; liquid++) {
    liquid->is_first_substep = substep == 0;
    if (substep % liquid->substeps_per_list == 0) fluid_list_neighbours(stepper, liquid);
    workers_run(fluid_workers(stepper, liquid), liquid->cells.entries.count, BLOCKS_PER_TASK * FLUID_BLOCK,
                pack_motions, &(Task){stepper, liquid});
  }
  fluid_walls_add_densities(stepper);
  run_on_blocks(stepper, sum_densities);
  fluid_walls_push(stepper);
  run_on_blocks(stepper, apply_forces);
}

void fluids_finish(PhysicsStepper *stepper) {
  const ParticleSolver *solver = stepper->verlet;
  const FluidSolver *fluids = stepper->fluids;
  array_each (group, solver->groups) {
    if (group->liquid == NONE) continue;
    const Liquid *liquid = &fluids->liquids.items[group->liquid];
    const int *index = solver->solver_indices.items + group->first;
    float stiffness = (float)(liquid->sound_speed * liquid->sound_speed);
    array_each (stored, group->body->particles) {
      Float4 stress = liquid->stresses.items[fluids->places.items[*index++]];
      stored->pressure = stiffness * (stress[2] + stress[3]);
    }
  }
}

void fluid_solver_tally(ScratchTally *tally, FluidSolver *fluids) {
  array_each (liquid, fluids->liquids) {
    FloatArray *arrays[] = LIQUID_FLOAT_ARRAYS(liquid);
    for (size_t i = 0; i < COUNT_OF(arrays); i++) array_tally(tally, *arrays[i]);
    sorter_tally(tally, &liquid->cells);
    array_tally(tally, liquid->neighbours);
    array_tally(tally, liquid->motions);
    array_tally(tally, liquid->stresses);
  }
  array_tally(tally, fluids->liquids);
  array_tally(tally, fluids->places);
  array_tally(tally, fluids->walls);
  array_tally(tally, fluids->buried);
  array_tally(tally, fluids->responses);
}
