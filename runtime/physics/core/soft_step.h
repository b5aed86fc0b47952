// The tuning of the soft step, which is the same in 2D and 3D. 2d/stepper/solver_context.h describes the method.
#pragma once

#include "core/adaptive_substeps.h"

// Cycles per substep: contacts get stiffer with more substeps. A deep pile rings without end above 0.22,
// where the spring outgrows what warm starting damps. Those against static bodies are few, and can afford more.
#define CONTACT_CYCLES (1.0F / 6)
#define STATIC_CYCLES (1.0F / 3)
#define CONTACT_DAMPING 10.0F // equals Box2D v3's default contact damping ratio
// Margins beyond which a static body stops yielding to a load, so that nothing is squeezed into it.
#define STATIC_DEPTH 0.4F
// Above this restitution a contact keeps energy at the cost of firmness. Below it, a pile has to bear its weight.
#define ELASTIC 0.9F

// A rigid joint is a spring of this many cycles per substep, with the same damping ratio as in Box2D. It works off its
// error no faster than the third, in m/s.
#define JOINT_CYCLES 0.2F
#define JOINT_DAMPING 2.0F
#define MAX_CORRECTION_SPEED 20.0F
// Margins of error beyond which a joint raises an alarm.
#define MAX_JOINT_ERROR 0.5F
// Joined bodies of very different mass count as having an error before they do, because a slack chain comes taut at
// once.
#define HIGH_MASS_RATIO 30.0F
#define ERROR_PER_RATIO 0.005F
// Metres per second at which overlapping bodies part, so that nothing is flung. Box2D has the same.
#define MAX_PARTING_SPEED 3.0F
// A contact bounces only if it closes faster than whatever presses it shut could make it in this many seconds.
#define SETTLING_TIME 0.05F
#define MIN_BOUNCE_SPEED 1e-3F

// The fraction of a velocity that may be left over when an impulse is given and taken back.
#define VELOCITY_ROUNDING 2e-6F

// An implicit spring: the speed that it asks for per unit of error, and the fraction of its own effect that it yields.
typedef struct Softness {
  float rate, compliance;
} Softness;

// `cycles` is the frequency times the length of a substep; `damping` is a ratio.
static inline Softness softness(float cycles, float damping, float per_h) {
  float angle = 2 * (float)PI * cycles, viscous = 2 * damping + angle;
  return (Softness){angle / viscous * per_h, 1 / (angle * viscous)};
}
