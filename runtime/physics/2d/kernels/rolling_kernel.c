// Rolling resistance in the soft step. It is Coulomb's law for the relative spin of a contact's bodies:
//
//   J v = ω₂ - ω₁,    |λ| ≤ coefficient * radius * (λ₁ + λ₂)
//
// Few contacts have it, so it takes a pass of its own, one lane at a time, and the others pay nothing.
#include "2d/kernels/contact_bundle.h"
#include "2d/world/world.h"

#define EACH_ROLLING_EDGE(edge)                                                                                        \
  for (const ConstraintEdge *edge = batch->edges + (ptrdiff_t)begin * LANES;                                           \
       (edge) < batch->edges + MIN(end * LANES, batch->count); (edge)++)                                               \
    if ((edge)->flags & EDGE_ROLLING)

static void apply_torque(const SolverContext *solver, const ConstraintEdge *edge, float impulse) {
  solver->velocity[edge->body[0]][2] -= solver->inverse[edge->body[0]][1] * impulse;
  solver->velocity[edge->body[1]][2] += solver->inverse[edge->body[1]][1] * impulse;
}

bool KERNEL(prepare_rolling)(const SolverContext *solver, const Batch *batch, int begin, int end) {
  const Rolling *rolling = solver->world->rolling.items;
  EACH_ROLLING_EDGE(edge) apply_torque(solver, edge, rolling[edge->constraint].torque * solver->h);
  return false;
}

static void resist(const SolverContext *solver, const ConstraintEdge *edge, float load) {
  Rolling *rolling = &solver->world->rolling.items[edge->constraint];
  float inverse_inertia = solver->inverse[edge->body[0]][1] + solver->inverse[edge->body[1]][1];
  float spin = solver->velocity[edge->body[1]][2] - solver->velocity[edge->body[0]][2];
  float before = rolling->torque * solver->h, most = rolling->resistance * load;
  float impulse = inverse_inertia > 0 ? CLAMP(before - spin / inverse_inertia, -most, most) : 0;
  apply_torque(solver, edge, impulse - before);
  rolling->torque = fabsf(impulse) > 1e-20F ? impulse * solver->per_h : 0;
}

bool KERNEL(resist_rolling)(const SolverContext *solver, const Batch *batch, int begin, int end) {
  EACH_ROLLING_EDGE(edge) {
    const BundlePoint *points = ((const ContactBundle *)batch->bundles)[(edge - batch->edges) / LANES].points;
    float loads[LANES];
    wide_store(loads, points[0].impulse + points[1].impulse);
    resist(solver, edge, loads[(edge - batch->edges) % LANES]);
  }
  return false;
}
