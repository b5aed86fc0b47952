// Sorts a liquid's particles by grid cell, and lists the neighbours of each.
#include "2d/stepper/stepper.h"
#include "2d/verlet/fluid_solver.h"

enum { MAX_CELL = 1 << 29, CELL_OFFSET = MAX_CELL + MAX_CELL / 3, BLOCKS_PER_TASK = 16, THREADED_PARTICLES = 600 };

Workers *fluid_workers(const PhysicsStepper *stepper, const Liquid *liquid) {
  return liquid->cells.entries.count > THREADED_PARTICLES ? stepper->workers : NULL;
}

static uint64_t cell_of(double coordinate) {
  return (uint64_t)((fabs(coordinate) < MAX_CELL ? coordinate : MAX_CELL) + CELL_OFFSET);
}

typedef struct Listing {
  PhysicsStepper *stepper;
  Liquid *liquid;
  double ahead;
} Listing;

static inline Vec2 position_ahead(Vec2 position, Vec2 velocity, double ahead) {
  return vec2_add(position, vec2_scale(velocity, ahead));
}

static inline double rows_per_metre(const Liquid *liquid) { return 1 / (FLUID_LIST_RADIUS * liquid->spacing); }

static inline uint64_t key_of(Vec2 position, double per_metre) {
  return cell_of(position.y * per_metre) * FLUID_NEXT_ROW + cell_of(position.x * per_metre * FLUID_COLUMNS);
}

// A list is made for the middle of the substeps that use it.
static double time_ahead(const ParticleSolver *solver, int substeps) {
  return solver->h[RATE_COARSE] * (substeps - 1) / 2;
}

void fluid_grid_add(ParticleSolver *solver, const Liquid *liquid, const ParticleGroup *group) {
  double ahead = time_ahead(solver, solver->substeps), per_metre = rows_per_metre(liquid);
  int index = group->first;
  array_each (stored, group->body->particles)
    sorter_add(&solver->cells, key_of(position_ahead(stored->position, stored->velocity, ahead), per_metre), index++);
}

static void find_cells(void *context, int begin, int end, int thread) {
  (void)thread;
  const Listing *listing = context;
  double per_metre = rows_per_metre(listing->liquid);
  for (Keyed *entry = listing->liquid->cells.entries.items + begin; begin < end; begin++, entry++) {
    const SolverParticle *particle = &listing->stepper->verlet->particles.items[entry->value];
    entry->key = key_of(position_ahead(particle->position, particle->velocity, listing->ahead), per_metre);
  }
}

// What a particle keeps through a step moves with it. `places` still has where each was before the sort.
static void take_places(void *context, int begin, int end, int thread) {
  (void)thread;
  const Listing *listing = context;
  const ParticleSolver *solver = listing->stepper->verlet;
  Liquid *liquid = listing->liquid;
  double per_unit = 1 / (liquid->spacing * FLUID_UNIT);
  for (int place = begin; place < end; place++) {
    int particle = liquid->cells.entries.items[place].value, *own = &listing->stepper->fluids->places.items[particle];
    const SolverParticle *source = &solver->particles.items[particle];
    Vec2 position = vec2_scale(position_ahead(source->position, source->velocity, listing->ahead), per_unit);
    liquid->x.items[place] = fluid_coordinate(position.x, 0);
    liquid->y.items[place] = fluid_coordinate(position.y, 0);
    liquid->overlaps.items[place] = liquid->previous_overlaps.items[*own];
    if (liquid->viscosities.count) liquid->viscosities.items[place] = (float)fluid_viscosity(solver, liquid, source);
    *own = place;
  }
}

static void list_blocks(void *context, int begin, int end, int thread) {
  (void)thread;
  const Listing *listing = context;
  listing->stepper->kernels->list_fluid_neighbours(listing->liquid, begin, end);
}

void fluid_list_neighbours(PhysicsStepper *stepper, Liquid *liquid) {
  Listing listing = {stepper, liquid, time_ahead(stepper->verlet, liquid->substeps_per_list)};
  Workers *workers = fluid_workers(stepper, liquid);
  int count = liquid->cells.entries.count;
  const ParticleSolver *solver = stepper->verlet;
  if (!solver->has_discs && liquid->substeps_per_list == solver->substeps) {
    memcpy(liquid->cells.entries.items, solver->cells.entries.items, (size_t)count * sizeof(Keyed));
  } else {
    workers_run(workers, count, BLOCKS_PER_TASK * FLUID_BLOCK, find_cells, &listing);
    sorter_sort(&liquid->cells);
  }
  array_reserve(HEAP, liquid->cells.entries, count + FLUID_SENTINELS);
  for (int i = 0; i < FLUID_SENTINELS; i++) liquid->cells.entries.items[count + i].key = UINT64_MAX;
  memcpy(liquid->previous_overlaps.items, liquid->overlaps.items, (size_t)count * sizeof(float));
  workers_run(workers, count, BLOCKS_PER_TASK * FLUID_BLOCK, take_places, &listing);
  workers_run(workers, liquid->neighbours.count, BLOCKS_PER_TASK, list_blocks, &listing);
}
