// What the kernels of the 3D soft step work on. The method is that of 2d/stepper/solver_context.h, with three changes.
//   - The velocities first get the gyroscopic term of Euler's equations, and a body's inertia follows its rotation.
//   - The warm start is a pass of its own, because joints and inertias turn from one substep to the next.
//   - Velocities are those of the leapfrog method: each is the mean over a substep. So a joint aims along the chord of
//     its arc, and not the tangent, and loses no energy (SHAKE; Ryckaert, Ciccotti and Berendsen, 1977).
#pragma once

#include <stdatomic.h>

#include "3d/world/world.h"
#include "core/batches.h"
#include "simd.h"

typedef enum Pass3 { PASS3_PREPARE, PASS3_RESTITUTION, PASS3_WARM_START, PASS3_SOLVE, PASS3_RELAX, PASS3_COUNT } Pass3;

static inline Float4 float4_of(Vec3 v, double w) { return (Float4){(float)v.x, (float)v.y, (float)v.z, (float)w}; }
static inline Vec3 float4_xyz(Float4 v) { return (Vec3){v[0], v[1], v[2]}; }

// A body while its group is solved. Vectors are in the world. The comments after a semicolon are about the fourth
// float.
typedef struct BodyRow {
  Float4 velocity, spin;
  Float4 shift, turn;      // the sums of those two times the substep, since the step began
  Float4 inverse_mass;     // along each axis; the worst constraint error
  Float4 inverse_diagonal; // of the inertia; how far the body has turned since that was worked out
  Float4 inverse_rest;     // xy, xz and yz; how far it may turn before it is worked out again, or 0 for ever
  Float4 rotation;         // since the step began
  Float4 turned;           // the part of `turn` that is in `rotation`; 1 if it has bounced in this substep
  Float4 principal;        // its principal axes, as the step began
  Float4 inverse_moments;  // about those; 1 if it is falling
  Float4 kick, twist;   // the change of velocity and the angular impulse of a substep; the fraction that damping leaves
  Float4 free_velocity; // before this substep's constraints; 1 if it follows its parabola whenever they leave it alone
} BodyRow;

// One subdomain, while it is solved. The rows are those of its whole group.
typedef struct SolverContext3 {
  BodyRow *rows;
  World3 *world;
  StepTuning tuning;
  float elapsed; // since the step began, at the start of this substep
  float h, per_h;
  SubstepScaling scaling;
  bool has_bounces;
  float settling_speed;
  bool is_first, is_last;       // substep
  atomic_bool *inertia_changed; // in some row of it or below it, in this substep
} SolverContext3;
