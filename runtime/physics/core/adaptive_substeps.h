// Adaptive substeps. A soft constraint is a spring whose stiffness follows the lighter body and the square of the
// substep rate, so a heavy load on a light body, a loaded chain or a tall tower deflects it. Its constraint error is
// that deflection at the usual rate, in contact margins. Each body remembers the worst that it has met, and an island
// with a large one gets more substeps.
// Since the error is proportional to h², the substeps needed grow as sqrt(error / target); see Macklin et al., "Small
// Steps in Physics Simulation" (2019).
#pragma once

#include <math.h>

#include "core/islands.h"

// An island gets extra substeps once an error passes the first, and keeps them until all are below the second.
#define ERROR_ONSET 0.15F
#define ERROR_RELEASE 0.075F

// What a body remembers after a step. A peak fades, but not while the load is nearly as great, since each change in the
// number of substeps stirs the island. That takes a few tenths of a second; or, for a jointed body, longer than a
// swing.
static inline float constraint_error_decayed(float before, float measured, bool is_jointed) {
  float constraint_error = MAX(measured, measured > before / 2 ? before : before * (is_jointed ? 0.995F : 0.9F));
  return constraint_error > ERROR_RELEASE ? MIN(constraint_error, 1e4F) : 0;
}

// What a group's extra substeps, if it has any, are spent on.
typedef struct SubstepScaling {
  float frequency_scale; // of the constraints' cycles per substep
  float stiffness_scale; // of the constraints themselves, all in all
} SubstepScaling;

// Up to half of the gain goes into convergence rather than stiffness, without which a heavy body would rebound from a
// light one.
static inline SubstepScaling substep_scaling(int substeps, int usual_substeps) {
  float factor = (float)substeps / (float)usual_substeps, frequency_scale = MAX(0.5F, 1 / sqrtf(factor));
  return (SubstepScaling){frequency_scale, factor * frequency_scale * factor * frequency_scale};
}

// Fast motion takes this many times the substeps. A time scale that is a whole number may have been rounded up.
static inline int substep_factor_for(double time_scale) { return (int)ceil(time_scale - 1e-9); }

// What the extra substeps of one step may cost, and what one substep of an island does.
enum { SUBSTEP_BUDGET = 1 << 17 };
int substep_cost(const Island *island);
int substeps_affordable(const Island *island, int budget);

// Gives each island the worst constraint error of its bodies. That of body `i` lies `i * stride` bytes after `errors`.
void islands_measure_errors(Islands *islands, const float *errors, size_t stride, Workers *workers);

// Sets each island's substeps, within a budget that is counted and never timed. Returns a hash of them all.
uint64_t substeps_allot(Islands *islands, int usual_substeps, Sorter *sorter);
