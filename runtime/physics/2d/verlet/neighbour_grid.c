// The neighbour list (a Verlet list, built from a uniform grid). It holds the pairs whose reference positions satisfy
//
//   |x_b - x_a| < r_a + r_b + skin
//
// and is valid until a particle is half the skin from its reference position. A particle that only vibrates keeps its
// reference position, and so its place in the order of the pairs: a deep pile shakes whenever that order changes.
#include "2d/stepper/stepper.h"
#include "2d/verlet/particle_solver.h"

enum { ROWS_PER_STRIP = 2, MAX_NEIGHBOURS = 24, MAX_CELL = 1 << 29, CELL_OFFSET = MAX_CELL + MAX_CELL / 3 };

static uint64_t cell_of(double coordinate, double size) {
  return (uint64_t)(CLAMP(coordinate / size, -MAX_CELL, MAX_CELL) + CELL_OFFSET);
}

void neighbour_grid_add(ParticleSolver *solver, const Vec2 *positions, size_t stride, int first, int count) {
  for (int i = 0; i < count; i++) {
    const Vec2 *position = (const Vec2 *)((const char *)positions + (size_t)i * stride);
    sorter_add(&solver->cells, cell_of(position->y, solver->cell_size) << 32 | cell_of(position->x, solver->cell_size),
               first + i);
  }
}

// Two rings collide only through their link contacts, which are smooth, and are turned off if the rings intersect.
static bool is_on_skin(const ParticleSolver *solver, const ParticleGroup *group, int particle) {
  return group->body->settings.solid_links && group->body->links.count >= group->ring &&
         solver->source_indices.items[particle] - group->first < group->ring;
}

static bool may_collide(const ParticleSolver *solver, int a, int b) {
  const ParticleGroup *first = &solver->groups.items[solver->particles.items[a].group],
                      *second = &solver->groups.items[solver->particles.items[b].group];
  const VerletSettings *one = &first->body->settings;
  if (first->liquid != NONE && first->liquid == second->liquid) return false;
  if (first != second)
    return groups_may_collide(first, second) && !(is_on_skin(solver, first, a) && is_on_skin(solver, second, b));
  if (!one->self_collision || first->body->links.count == 0) return one->self_collision;
  int apart = solver->source_indices.items[a] - solver->source_indices.items[b];
  return apart * (int64_t)apart > 1 && apart * (int64_t)apart != (int64_t)(one->ring - 1) * (one->ring - 1);
}

// Pairs a particle with the entries that start at `from` and end with the cell `last`.
static inline void add_pairs(const ParticleSolver *solver, int particle, const Keyed *from, uint64_t last,
                             PairArray *pairs) {
  const SolverParticle *particles = solver->particles.items, *own = &particles[particle];
  const Keyed *end = solver->cells.entries.items + solver->cells.entries.count;
  for (const Keyed *limit = from + MIN(end - from, MAX_NEIGHBOURS * 16); from < limit && from->key <= last; from++) {
    Vec2 apart = vec2_sub(solver->reference_positions.items[from->value], solver->reference_positions.items[particle]);
    double range = own->radius + particles[from->value].radius + solver->skin;
    if (vec2_dot(apart, apart) < range * range && may_collide(solver, particle, from->value))
      *array_add(HEAP, *pairs) = (Pair){particle, from->value};
  }
}

static void find_in_strips(void *context, int begin, int end, int thread) {
  PhysicsStepper *stepper = context;
  const ParticleSolver *solver = stepper->verlet;
  const Keyed *cells = solver->cells.entries.items, *cells_end = cells + solver->cells.entries.count;
  PairArray *pairs = &stepper->scratch[thread].pairs;
  for (GridStrip *strip = solver->strips.items + begin; begin < end; begin++, strip++) {
    strip->thread = thread;
    strip->first_pair = pairs->count;
    const Keyed *above = cells + strip->first;
    for (const Keyed *own = above; own < cells + strip->end; own++) {
      uint64_t overhead = own->key + (UINT64_C(1) << 32);
      while (above < cells_end && above->key < overhead - 1) above++;
      int most = pairs->count + MAX_NEIGHBOURS;
      add_pairs(solver, own->value, own + 1, own->key + 1, pairs);
      add_pairs(solver, own->value, above, overhead + 1, pairs);
      pairs->count = MIN(pairs->count, most);
    }
    strip->pair_count = pairs->count - strip->first_pair;
  }
}

Workers *neighbour_grid_workers(const PhysicsStepper *stepper) {
  return stepper->verlet->particles.count > 2000 ? stepper->workers : NULL;
}

void neighbour_grid_find_pairs(PhysicsStepper *stepper) {
  ParticleSolver *solver = stepper->verlet;
  solver->strips.count = 0;
  uint64_t current = UINT64_MAX;
  for (int i = 0; i < solver->cells.entries.count; i++) {
    uint64_t number = (solver->cells.entries.items[i].key >> 32) / ROWS_PER_STRIP;
    if (number != current) array_push(HEAP, solver->strips, (GridStrip){.first = i, .parity = (int)(number % 2)});
    current = number;
    array_last(solver->strips).end = i + 1;
  }
  for (int thread = 0; thread < stepper->threads; thread++) stepper->scratch[thread].pairs.count = 0;
  workers_run(neighbour_grid_workers(stepper), solver->strips.count, 1, find_in_strips, stepper);
}
