// Joints as the 3D solver holds them through a step.
//
// A joint has six coordinates, along and about the axes of its first frame. Those that it locks are solved together, by
// a factorisation of their inverse effective mass K = J M⁻¹ Jᵀ. A spring, motor or limit is one more row, whose impulse
// comes with the impulses that keep the locked coordinates still. So one joint is solved exactly, however long its
// arms.
#pragma once

#include "3d/kernels/joint_support.h"

enum { COORDINATES = 6, TRAVEL = 1, TWIST = 3 };
#define TRIANGLE(row, column) ((row) * ((row) + 1) / 2 + (column))

typedef struct JointRow {
  Wide direction[COORDINATES]; // J, in the joint's coordinates
  Wide reaction[COORDINATES];  // what the locked coordinates add to a unit impulse
  Wide response[COORDINATES];  // the speeds that both give
  Wide mass;                   // 0 in a lane that has no such row
  Wide value;                  // of the coordinate; for a spring, from its target
  Wide impulse;
} JointRow;

// JointInput, with one joint in each lane.
typedef struct JointSetup {
  Quad first_arm, second_arm, gap, frames[2], spring_rotation, locks_travel, locks_turn, softness, spring, limit, motor;
} JointSetup;

_Static_assert(sizeof(JointSetup) / sizeof(Quad) == sizeof(JointInput) / sizeof(Float4),
               "the two must have the same layout");

typedef struct JointBundle3 {
  BodyPair3 pair;
  int size;          // 3 if no lane has anything to do with the turns, and otherwise 6
  unsigned has_rows; // a bit for each row that some lane has
  Wide3 axes[3], arms[2];
  Wide locks[COORDINATES], errors[COORDINATES];
  Wide allowed[COORDINATES];   // the part of each error that is not corrected yet
  Wide curvature[COORDINATES]; // the speed at which each coordinate would drift, on average, if the bodies coasted
  Wide impulses[COORDINATES];  // of the locked coordinates
  Wide factor[TRIANGLE(COORDINATES, 0)]; // L below the diagonal, and the inverse of D on it, in K = L D Lᵀ
  Wide3 total_impulse, total_angular;
  Wide worst_error, spring_mass, stiffness;
  JointSetup setup;
  Wide matrix[TRIANGLE(COORDINATES, 0)]; // K; only if it has rows
  JointRow rows[JOINT_ROWS];
} JointBundle3;

#define EACH_COORDINATE(i, size) _Pragma("GCC unroll 6") for (int i = 0; (i) < (size); (i)++)
#define EACH_JOINT_ROW(bundle, row)                                                                                    \
  for (int row = 0; (row) < JOINT_ROWS; (row)++)                                                                       \
    if ((bundle)->has_rows >> (row)&1)

SIMD_INLINE Mask acts_on(Wide on, float what) { return wide_less(wide_abs(on - what), wide(0.5F)); }
SIMD_INLINE Wide3 coordinates_from(const Wide *values) { return (Wide3){values[0], values[1], values[2]}; }
SIMD_INLINE void coordinates_set(Wide *values, Wide3 v) { values[0] = v.x, values[1] = v.y, values[2] = v.z; }

// Replaces speeds with the impulses of the locked coordinates that give them.
SIMD_INLINE void solve_locked(const JointBundle3 *bundle, int size, Wide *values) {
  EACH_COORDINATE(i, size) EACH_COORDINATE(j, i) values[i] -= bundle->factor[TRIANGLE(i, j)] * values[j];
  EACH_COORDINATE(back, size) {
    int i = size - 1 - back;
    values[i] *= bundle->factor[TRIANGLE(i, i)];
    EACH_COORDINATE(j, back) values[i] -= bundle->factor[TRIANGLE(i + 1 + j, i)] * values[i + 1 + j];
  }
}

SIMD_INLINE void add_speeds_of(const JointBundle3 *bundle, int size, const Wide *impulses, Wide *speeds) {
  EACH_COORDINATE(i, size)
  EACH_COORDINATE(j, size) speeds[i] += bundle->matrix[TRIANGLE(MAX(i, j), MIN(i, j))] * impulses[j];
}

// Brings the axes, arms, errors and masses up to date with the bodies' rows.
void KERNEL(measure_joints)(const SolverContext3 *solver, JointBundle3 *bundle);
