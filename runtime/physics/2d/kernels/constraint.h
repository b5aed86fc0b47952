// What the kernels of all constraints share.
#pragma once

#include "2d/kernels/declarations.h"
#include "core/adaptive_substeps.h"

// The two bodies of the constraint in each lane.
typedef struct BodyPair {
  RowOffset rows[2][LANES];
  Wide inverse_mass[2], inverse_inertia[2];
} BodyPair;

// Their rows of one table: x, y, and in z the angular part.
typedef struct PairState {
  Quad a, b;
} PairState;

// One row of a Jacobian, J = [-direction, -lever_a, direction, lever_b]. A lever is how far to the side of a centre of
// mass the constraint acts.
typedef struct JacobianRow {
  Wide2 direction;
  Wide lever_a, lever_b;
} JacobianRow;

SIMD_INLINE PairState pair_gather(const Float4 *table, const BodyPair *pair) {
  return (PairState){quad_gather(table, pair->rows[0]), quad_gather(table, pair->rows[1])};
}

SIMD_INLINE void pair_scatter(Float4 *table, const BodyPair *pair, PairState motion) {
  quad_scatter(table, pair->rows[0], motion.a);
  quad_scatter(table, pair->rows[1], motion.b);
}

// J v or J Δx: how fast, or how far, the second body moves away from the first along the row.
SIMD_INLINE Wide jacobian_times(PairState m, JacobianRow jacobian) {
  return ((m.b.x - m.a.x) * jacobian.direction.x + (m.b.y - m.a.y) * jacobian.direction.y) +
         (m.b.z * jacobian.lever_b - m.a.z * jacobian.lever_a);
}

SIMD_INLINE void apply_impulse(PairState *m, const BodyPair *pair, JacobianRow jacobian, Wide impulse) {
  m->a.x -= pair->inverse_mass[0] * jacobian.direction.x * impulse;
  m->a.y -= pair->inverse_mass[0] * jacobian.direction.y * impulse;
  m->a.z -= pair->inverse_inertia[0] * jacobian.lever_a * impulse;
  m->b.x += pair->inverse_mass[1] * jacobian.direction.x * impulse;
  m->b.y += pair->inverse_mass[1] * jacobian.direction.y * impulse;
  m->b.z += pair->inverse_inertia[1] * jacobian.lever_b * impulse;
}

// J₁ M⁻¹ J₂ᵀ: the speed along one row that a unit impulse along another gives.
SIMD_INLINE Wide inverse_effective_mass(const BodyPair *pair, JacobianRow one, JacobianRow other) {
  return (pair->inverse_mass[0] + pair->inverse_mass[1]) * wide2_dot(one.direction, other.direction) +
         pair->inverse_inertia[0] * one.lever_a * other.lever_a +
         pair->inverse_inertia[1] * one.lever_b * other.lever_b;
}

SIMD_INLINE Wide effective_mass(const BodyPair *pair, JacobianRow jacobian) {
  return wide_inverse_or_zero(inverse_effective_mass(pair, jacobian, jacobian));
}

// Returns the bodies' rows of the inverse table. Lanes past the batch's end get the idle row, which nothing can move.
SIMD_INLINE PairState body_pair_prepare(BodyPair *pair, const SolverContext *solver, const Batch *batch, int bundle) {
  for (int lane = 0; lane < LANES; lane++) {
    int index = bundle * LANES + lane;
    for (int side = 0; side < 2; side++)
      pair->rows[side][lane] = (RowOffset)sizeof(Float4) *
                               (RowOffset)(index < batch->count ? batch->edges[index].body[side] : batch->idle_row);
  }
  PairState inverse = pair_gather(solver->inverse, pair);
  pair->inverse_mass[0] = inverse.a.x;
  pair->inverse_mass[1] = inverse.b.x;
  pair->inverse_inertia[0] = inverse.a.y;
  pair->inverse_inertia[1] = inverse.b.y;
  return inverse;
}

// `deflection` is how far the constraint has yielded, in contact margins.
SIMD_INLINE void record_constraint_error(const SolverContext *solver, const BodyPair *pair, Wide deflection) {
  Wide constraint_error = deflection * solver->scaling.stiffness_scale;
  Mask counts = wide_less(wide(solver->scaling.stiffness_scale > 1 ? ERROR_RELEASE : ERROR_ONSET), constraint_error);
  if (!mask_bits(counts)) return;
  PairState rows = pair_gather(solver->inverse, pair);
  rows.a.w = wide_max(rows.a.w, wide_if(counts, constraint_error));
  rows.b.w = wide_max(rows.b.w, wide_if(counts, constraint_error));
  pair_scatter(solver->inverse, pair, rows);
}

SIMD_INLINE void raise_alarm(PairState *position_delta, Mask lanes, Alarm alarm) {
  position_delta->a.w = wide_max(position_delta->a.w, wide_if(lanes, wide((float)alarm)));
  position_delta->b.w = wide_max(position_delta->b.w, wide_if(lanes, wide((float)alarm)));
}

SIMD_INLINE void record_alarm(const SolverContext *solver, const BodyPair *pair, Mask lanes, Alarm alarm) {
  if (!mask_bits(lanes)) return;
  PairState position_delta = pair_gather(solver->position_delta, pair);
  raise_alarm(&position_delta, lanes, alarm);
  pair_scatter(solver->position_delta, pair, position_delta);
}

// The record of each lane's constraint, or `spare` for lanes past the batch's end.
SIMD_INLINE void bundle_records(const Batch *batch, int bundle, void *records, size_t size, void *spare,
                                void *lanes[LANES]) {
  EACH_LANE(lane) {
    int index = bundle * LANES + lane;
    if (index + 2 * LANES < batch->prefetchable)
      prefetch_bytes((char *)records + (size_t)batch->edges[index + 2 * LANES].constraint * size, size);
    lanes[lane] = index < batch->count ? (char *)records + (size_t)batch->edges[index].constraint * size : spare;
  }
}
