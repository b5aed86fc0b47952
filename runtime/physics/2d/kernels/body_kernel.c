// The semi-implicit Euler integration in each substep of the soft step (see stepper/solver_context.h):
//
//   v = v * drag + h M⁻¹ f + warm start,    Δx += h v
//
// Every column of a row is treated alike, so these run over the tables as plain arrays of floats.
#include "2d/kernels/declarations.h"

#define EACH_COLUMN(at)                                                                                                \
  for (size_t at = (size_t)begin * ROW_ALIGNMENT * 4; (at) < (size_t)end * ROW_ALIGNMENT * 4; (at) += LANES)

// What the constraints added in the last substep is the sum of their impulses, so repeating them takes no pass over
// the constraints.
void KERNEL(integrate_velocities)(void *context, int begin, int end, int thread) {
  (void)thread;
  const SolverContext *solver = context;
  float *velocity = (float *)solver->velocity, *free_velocity = (float *)solver->free_velocity;
  const float *velocity_delta = (const float *)solver->velocity_delta, *drag = (const float *)solver->drag;
  EACH_COLUMN(at) {
    Wide before = wide_load(velocity + at), from_constraints = before - wide_load(free_velocity + at);
    Wide after = before * wide_load(drag + at) + wide_load(velocity_delta + at);
    wide_store(free_velocity + at, after);
    wide_store(velocity + at, after + from_constraints);
  }
}

void KERNEL(integrate_positions)(void *context, int begin, int end, int thread) {
  (void)thread;
  const SolverContext *solver = context;
  float *position_delta = (float *)solver->position_delta, h = solver->h;
  const float *velocity = (const float *)solver->velocity;
  EACH_COLUMN(at) wide_store(position_delta + at, wide_load(position_delta + at) + wide_load(velocity + at) * h);
}
