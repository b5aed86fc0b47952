// The soft step: the solver that every island goes through, and what its kernels work on. It follows Erin Catto's
// "Solver2D" (2024), after Macklin et al., "Small Steps in Physics Simulation" (2019). A step is cut into substeps of h
// seconds, each of which
//   1. integrates the velocities, v += h M⁻¹ f, and warm starts them with the impulses of the substep before;
//   2. applies restitution to what hits, at the moment that it hits;
//   3. solves each constraint once as a stiff, damped spring: J v + rate * error + compliance * λ = 0;
//   4. integrates the positions, x += h v;
//   5. relaxes: solves each again as J v = 0, so that correcting an error leaves no velocity behind.
// One Gauss-Seidel pass does not converge under a high mass ratio. step_rejection.h says what is done then.
#pragma once

#include "2d/world/contact.h"
#include "core/batches.h"
#include "core/soft_step.h"
#include "simd.h"

typedef struct Kernels Kernels;

typedef enum Pass {
  PASS_PREPARE,
  PASS_RESTITUTION,
  PASS_SOLVE,
  PASS_RELAX,
  PASS_PREPARE_ROLLING,
  PASS_ROLLING,
  PASS_COUNT
} Pass;

// What the kernels report about a body's step, in the last column of `position_delta`. Each implies those before it.
typedef enum Alarm {
  ALARM_NONE,
  ALARM_NEAR_STATIC, // if it moved far, it may have passed into a static shape; see containment.h
  ALARM_BOUNCED,     // which is inexact if it has a joint
  ALARM_INEXACT,     // the step of a small island is rejected; see step_rejection.h
  ALARM_IN_STATIC,   // it may be passing into a static shape however little it moved
} Alarm;

// One group of islands, while it is solved. Each table has a row for each body: x, y and the angular part. Each
// immovable side of a constraint has a row of its own, so that no two threads write to one row.
typedef struct SolverContext {
  Float4 *velocity;
  Float4 *position_delta;        // from the pose at the start of the step
  Float4 *free_velocity;         // what the velocity would be without this substep's constraints
  Float4 *velocity_delta, *drag; // each substep, velocity = velocity * drag + velocity_delta
  Float4 *inverse;         // 1 / mass, 1 / inertia, unused, and the worst constraint error; see adaptive_substeps.h
  const BodyPlace *places; // by body
  int row_origin;          // what to subtract from their rows

  PhysicsWorld *world;
  float h, per_h; // the length of a substep
  float per_step;
  SubstepScaling scaling;
  bool has_bounces;     // some contact has restitution
  float settling_speed; // what gravity gives in SETTLING_TIME
  bool is_last;         // substep: the constraints store what they learnt
} SolverContext;
