// Solves all the constraints of a few bodies at once, as a regularised linear complementarity problem (LCP):
//
//   v = v₀ + M⁻¹ Jᵀ λ,    λᵢ = clamp((targetᵢ - Jᵢ v) / complianceᵢ, lowerᵢ, upperᵢ)
//
// Once it is known which rows are at a bound, that is a linear system, so the answer does not suffer from mass ratios
// or long chains as an iterative solver's does. Sweeps of projected Gauss-Seidel, which guess those rows, alternate
// with exact solves for the others (projected Gauss-Seidel with subspace minimisation, after Morales, Nocedal and
// Smelyanskiy).
//
// With no targets, and bounds that include zero, the bodies' kinetic energy cannot rise.
#pragma once

#include "core/sparse_cholesky.h"

typedef enum LcpState { LCP_FREE, LCP_AT_LOWER, LCP_AT_UPPER } LcpState;

// A row has two sides, or for a gear up to this many.
enum { LCP_MAX_SIDES = 4 };

typedef struct LcpRow {
  int bodies[LCP_MAX_SIDES]; // all different, or negative for a side that impulses do not move
  BodyVector jacobian[LCP_MAX_SIDES];
  double target, compliance;
  double lower, upper;
  // Coulomb friction: the bounds widen by `friction` times the sum of the impulses of `normals` rows, which come just
  // before it or before the `skipped` rows that do.
  double friction;
  int normals, skipped;
  int extra_sides; // beyond the first two
  double impulse;  // a guess, which the solution replaces

  // The solver's own.
  LcpState state;
  double low, high;                   // the bounds as friction has widened them
  double initial, change;             // target - J v₀, and J (v - v₀)
  BodyVector response[LCP_MAX_SIDES]; // M⁻¹ Jᵀ
  double mass;                        // 1 / (J M⁻¹ Jᵀ + compliance)
  double scale;                       // the row's speed when its bodies move at about 1 m/s
  double tolerance;                   // a speed too small to matter
} LcpRow;

typedef struct Lcp {
  int body_count;
  BodyVector masses[MATRIX_MAX_BODIES];
  BodyVector velocities[MATRIX_MAX_BODIES]; // v₀, which the solution replaces
  ARRAY(LcpRow) rows;
  int64_t work;       // rows visited and blocks multiplied, summed over all solves
  int64_t work_limit; // solves give up once `work` is past it
  SparseMatrix matrix;
} Lcp;

// Returns false if it ran out of iterations or work, which leaves some rows unmet.
bool lcp_solve(Lcp *lcp);
void lcp_tally(ScratchTally *tally, Lcp *lcp);
