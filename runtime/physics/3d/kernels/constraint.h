// What the kernels of 3D contacts and joints share.
#pragma once

#include "3d/kernels/declarations.h"

// The two bodies of the constraint in each lane.
typedef struct BodyPair3 {
  RowOffset rows[2][LANES];
  Wide3 inverse_mass[2];
  WideSymmetric inverse_inertia[2];
} BodyPair3;

// Their velocities, or their displacements.
typedef struct PairMotion {
  Wide3 linear[2], angular[2];
  bool is_one_sided; // the first body is static in every lane, and is left out. It is known when compiling.
} PairMotion;

#define GATHER(solver, pair, side, column) quad_gather(&(solver)->rows->column, (pair)->rows[side])
#define SCATTER(solver, pair, side, column, quad) quad_scatter(&(solver)->rows->column, (pair)->rows[side], quad)

// `linear` is a column of the first row, and the angular part is the next column.
SIMD_INLINE PairMotion sided_motion_gather(const Float4 *linear, const BodyPair3 *pair, bool is_one_sided) {
  Quad first[2] = {0}, second[2];
  if (!is_one_sided) quads_gather(linear, pair->rows[0], 2, first);
  quads_gather(linear, pair->rows[1], 2, second);
  return (PairMotion){
      {quad_xyz(first[0]), quad_xyz(second[0])}, {quad_xyz(first[1]), quad_xyz(second[1])}, is_one_sided};
}

SIMD_INLINE PairMotion motion_gather(const Float4 *linear, const BodyPair3 *pair) {
  return sided_motion_gather(linear, pair, false);
}

SIMD_INLINE void motion_scatter(Float4 *linear, const BodyPair3 *pair, const PairMotion *motion) {
  if (!motion->is_one_sided)
    quads_scatter(linear, pair->rows[0], 2,
                  (const Quad[]){quad_of(motion->linear[0], wide(0)), quad_of(motion->angular[0], wide(0))});
  quads_scatter(linear, pair->rows[1], 2,
                (const Quad[]){quad_of(motion->linear[1], wide(0)), quad_of(motion->angular[1], wide(0))});
}

// Of the second body's point at its arm, relative to the first's at its own.
SIMD_INLINE Wide3 relative_motion(const PairMotion *motion, const Wide3 arms[2]) {
  if (motion->is_one_sided) return wide3_add(motion->linear[1], wide3_cross(motion->angular[1], arms[1]));
  return wide3_add(wide3_sub(motion->linear[1], motion->linear[0]),
                   wide3_sub(wide3_cross(motion->angular[1], arms[1]), wide3_cross(motion->angular[0], arms[0])));
}

SIMD_INLINE Wide3 relative_turn(const PairMotion *motion) {
  return motion->is_one_sided ? motion->angular[1] : wide3_sub(motion->angular[1], motion->angular[0]);
}

// The second body gets the impulse at its arm, and the angular impulse. The first gets their opposites.
SIMD_INLINE void apply_impulses(PairMotion *motion, const BodyPair3 *pair, const Wide3 arms[2], Wide3 impulse,
                                Wide3 angular) {
  motion->linear[1] = wide3_add(motion->linear[1], wide3_times(pair->inverse_mass[1], impulse));
  motion->angular[1] =
      wide3_add(motion->angular[1],
                symmetric_times(&pair->inverse_inertia[1], wide3_add(wide3_cross(arms[1], impulse), angular)));
  if (motion->is_one_sided) return;
  motion->linear[0] = wide3_sub(motion->linear[0], wide3_times(pair->inverse_mass[0], impulse));
  motion->angular[0] =
      wide3_sub(motion->angular[0],
                symmetric_times(&pair->inverse_inertia[0], wide3_add(wide3_cross(arms[0], impulse), angular)));
}

// Adding a negative zero changes no number, so the compiler leaves those sums out.
SIMD_INLINE void apply_at_arms(PairMotion *motion, const BodyPair3 *pair, const Wide3 arms[2], Wide3 impulse) {
  apply_impulses(motion, pair, arms, impulse, wide3(-0.0F, -0.0F, -0.0F));
}

SIMD_INLINE void gather_inertia(BodyPair3 *pair, const SolverContext3 *solver, int side) {
  Quad parts[2];
  quads_gather(&solver->rows->inverse_diagonal, pair->rows[side], 2, parts);
  pair->inverse_inertia[side] = (WideSymmetric){quad_xyz(parts[0]), parts[1].x, parts[1].y, parts[1].z};
}

SIMD_INLINE void gather_inertias(BodyPair3 *pair, const SolverContext3 *solver) {
  for (int side = 0; side < 2; side++) gather_inertia(pair, solver, side);
}

// Lanes past the batch's end get the idle row, which nothing can move.
SIMD_INLINE void body_pair3_prepare(BodyPair3 *pair, const SolverContext3 *solver, const Batch *batch, int bundle) {
  for (int side = 0; side < 2; side++) {
    for (int lane = 0, index = bundle * LANES; lane < LANES; lane++, index++)
      pair->rows[side][lane] = (RowOffset)sizeof(BodyRow) *
                               (RowOffset)(index < batch->count ? batch->edges[index].body[side] : batch->idle_row);
    pair->inverse_mass[side] = quad_xyz(GATHER(solver, pair, side, inverse_mass));
  }
}

// `error` is in contact margins, at the usual number of substeps; see core/adaptive_substeps.h.
SIMD_INLINE void record_error3(const SolverContext3 *solver, const BodyPair3 *pair, Wide error) {
  Mask counts = wide_less(wide(solver->scaling.stiffness_scale > 1 ? ERROR_RELEASE : ERROR_ONSET), error);
  for (int side = 0; side < 2 && mask_bits(counts); side++) {
    Quad row = GATHER(solver, pair, side, inverse_mass);
    row.w = wide_max(row.w, wide_if(counts, error));
    SCATTER(solver, pair, side, inverse_mass, row);
  }
}
