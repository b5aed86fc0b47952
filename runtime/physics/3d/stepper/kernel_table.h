// The inner loops of a 3D step. Each instruction set has its own table of them, and all give the same bits.
#pragma once

#include "3d/stepper/solver_context.h"
#include "workers.h"

// Works on bundles `begin` to `end` - 1 of a batch. Returns whether anything bounced.
typedef bool PassKernel3(const SolverContext3 *solver, const Batch *batch, int begin, int end);

typedef struct ConstraintKernels3 {
  size_t bundle_size;
  PassKernel3 *passes[PASS3_COUNT]; // NULL where there is nothing to do
} ConstraintKernels3;

// Takes a point in one polyhedron's frame to another's. Both frames are at the polyhedra's centres.
typedef struct FloatTransform {
  float axes[3][3], origin[3];
} FloatTransform;

// The best axis of one kind, and the gap along it.
typedef struct SeparatingAxis {
  float gap;
  int features[2]; // a face; or an edge of each
  float normal[3]; // only for edges: in the second's frame, and out of it
} SeparatingAxis;

// The first is over the faces of `own`, and the second over all pairs of edges. `transform` is from `other` to `own`.
typedef SeparatingAxis AxisKernel(const PackedPolyhedron *other, const PackedPolyhedron *own,
                                  const FloatTransform *transform);

// Appends the items that overlap the AABB to a list on the heap, and returns how many those are.
typedef int SearchKernel(const Tree *tree, const Aabb3 *aabb, IntArray *list);

typedef struct Kernels3 {
  int lanes;
  SearchKernel *search_tree;
  AxisKernel *best_face, *best_edges;
  WorkFunction *integrate_velocities, *integrate_positions; // over ROW_ALIGNMENT rows at a time
  const ConstraintKernels3 *joints, *points, *contacts;
} Kernels3;

static inline const ConstraintKernels3 *constraint_kernels3(const Kernels3 *kernels, ConstraintKind kind) {
  return kind >= KIND_CONTACT ? kernels->contacts : kind == KIND_POINT ? kernels->points : kernels->joints;
}
