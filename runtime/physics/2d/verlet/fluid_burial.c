// Liquid gets inside scenery when it is created there, when ground is filled in, or when a kinematic body crushes it.
// The nearest way out may lead through the floor, so it is not pushed out. It joins the nearest free particle of its
// fluid instead, and the liquid swells there.
#include <stdlib.h>

#include "2d/stepper/stepper.h"
#include "2d/verlet/fluid_solver.h"
#include "heap.h"

// The distances that one step may measure. Other buried particles wait where they are.
enum { SEARCH_BUDGET = 4000000 };

static const SolverParticle *nearest_free(const ParticleSolver *solver, const SolverParticle *buried,
                                          const bool *is_buried) {
  const ParticleGroup *group = &solver->groups.items[buried->group];
  const SolverParticle *nearest = NULL;
  double least = INFINITY;
  for (int i = 0; i < group->body->particles.count; i++) {
    int index = solver->solver_indices.items[group->first + i];
    Vec2 apart = vec2_sub(solver->particles.items[index].position, buried->position);
    if (is_buried[index] || !(vec2_dot(apart, apart) < least)) continue;
    least = vec2_dot(apart, apart);
    nearest = &solver->particles.items[index];
  }
  return nearest;
}

void fluid_free_buried(PhysicsStepper *stepper) {
  ParticleSolver *solver = stepper->verlet;
  IntArray *buried = &stepper->fluids->buried;
  if (buried->count == 0) return;
  bool *is_buried = heap_alloc((size_t)solver->particles.count * sizeof *is_buried);
  array_each (index, *buried) is_buried[*index] = true;
  int64_t work = 0;
  array_each (index, *buried) {
    SolverParticle *particle = &solver->particles.items[*index];
    const SolverParticle *host = work < SEARCH_BUDGET ? nearest_free(solver, particle, is_buried) : NULL;
    work += solver->groups.items[particle->group].body->particles.count;
    particle->velocity = host ? host->velocity : (Vec2){0, 0};
    if (host) particle->position = host->position;
  }
  free(is_buried);
  buried->count = 0;
}
