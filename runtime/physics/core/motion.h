// The limits and the damping of a body's motion.
#pragma once

#include "physics_world.h"
#include "portable_math.h"

// Enough to reach the greatest speed within any step.
#define MAX_ACCELERATION (PHYSICS_MAX_SPEED * 1e3)

// Metres per second below which a body counts as still. The first equals Box2D 2.4's linear sleep tolerance. A body
// with no constraints has no jitter to ignore, so it stays awake even in a slow drift.
#define STILL_SPEED 0.01
#define STILL_LIMB_SPEED 0.05
#define STILL_FREE_SPEED 1e-4

// Over some time, velocity becomes velocity * kept + acceleration * gain.
typedef struct Decay {
  double kept, gain;
} Decay;

static inline Decay decay_over(double time, double damping) {
  if (damping * time < 1e-7) return (Decay){1 - damping * time, time};
  double kept = portable_exp(-damping * time);
  return (Decay){kept, (1 - kept) / damping};
}

#define NEGLIGIBLE 1e-12

// Keeps a value within what floats can square, and out of the denormals. NaN becomes zero.
static inline double clamp_finite(double value, double limit) {
  return fabs(value) > NEGLIGIBLE ? CLAMP(value, -limit, limit) : 0;
}

// A spring's force has a second difference of (ω dt)² times the body's acceleration. So this admits springs of up to
// 0.9 radians a step, and rejects a controller that overshoots, for which the ratio is 1 or more.
#define SMOOTHNESS 0.9

// For 2d/world/force_history.h and its like in 3D. The arguments are squares of lengths.
static inline bool force_is_smooth(double second_difference, double difference, double acceleration) {
  return second_difference <= SMOOTHNESS * SMOOTHNESS * MAX(difference, acceleration);
}
