// The inner loops of a step. Each instruction set has its own table of them, and all give the same bits.
#pragma once

#include "2d/stepper/liquid.h"
#include "2d/stepper/pair_input.h"
#include "2d/stepper/solver_context.h"
#include "workers.h"

enum { PAIR_BATCH = 128 };

// Works on bundles `begin` to `end` - 1 of a batch. Returns whether anything bounced.
typedef bool PassKernel(const SolverContext *solver, const Batch *batch, int begin, int end);
// Lists the positions of up to PAIR_BATCH candidates whose AABBs meet, returns how many, and advances `*begin`.
typedef int FilterKernel(const PhysicsStepper *stepper, int *begin, int end, int *near);
typedef void CollideKernel(const PairInput *inputs, ManifoldResult *results, int count, bool at_start, float dt);

// A bundle holds one constraint in each lane.
typedef struct ConstraintKernels {
  size_t bundle_size;
  PassKernel *passes[PASS_COUNT]; // NULL where there is nothing to do
} ConstraintKernels;

struct Kernels {
  int lanes;
  ListedWork *pose_shapes;  // over awake bodies; the context is the stepper
  WorkFunction *find_pairs; // likewise over the leaves of the awake tree
  FilterKernel *filter_candidates;
  CollideKernel *collide;
  WorkFunction *integrate_velocities, *integrate_positions; // over ROW_ALIGNMENT rows at a time, of a SolverContext
  const ConstraintKernels *constraints[KIND_COUNT];
  FluidKernel *list_fluid_neighbours, *sum_fluid_densities, *sum_fluid_pressures;
};
