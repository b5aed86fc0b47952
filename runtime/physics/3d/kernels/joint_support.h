// What the two kernels of 3D joints share.
#pragma once

#include "3d/kernels/constraint.h"

// Seconds in which an allowed error shrinks to 1/e.
#define ALLOWANCE_TIME 0.15F
// As a fraction of the diagonal: the least pivot that floats can resolve.
#define LEAST_PIVOT 1e-6F

SIMD_INLINE void forces_of(const SolverContext3 *solver, const Batch *batch, int bundle, JointForces *spare,
                           void *lanes[LANES]) {
  EACH_LANE(lane) {
    int index = bundle * LANES + lane;
    lanes[lane] = index < batch->count ? &solver->world->joints.items[batch->edges[index].constraint].forces : spare;
  }
}

SIMD_INLINE Quad as_force(Wide3 impulse, float rate, Wide w) {
  return quad_of(wide3_snap(wide3_scale(impulse, wide(rate))), w);
}

SIMD_INLINE Wide3 centripetal(Wide3 spin, Wide3 arm) { return wide3_cross(spin, wide3_cross(spin, arm)); }

SIMD_INLINE Wide pivot_inverse(Wide pivot) { return wide_if(wide_less(wide(1e-30F), pivot), 1.0F / pivot); }

// A soft constraint's stiffness, for a unit mass.
SIMD_INLINE Wide stiffness_of(const SolverContext3 *solver, Wide rate, Wide fraction) {
  return rate * fraction * wide_inverse_or_zero(1.0F - fraction) * solver->per_h;
}

// More substeps make a joint stiffer, and a stretched spring that is made stiffer gains energy. So this share of its
// error, which the new stiffness would not have had, is allowed at first, and is then taken back slowly.
SIMD_INLINE Wide share_to_allow(Wide old_stiffness, Wide stiffness) {
  return wide_if(wide_is_positive(old_stiffness * stiffness), wide_positive(1.0F - old_stiffness / stiffness));
}

SIMD_INLINE float allowance_kept(const SolverContext3 *solver) { return 1 / (1 + solver->h / ALLOWANCE_TIME); }
