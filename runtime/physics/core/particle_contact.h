// A contact between two particles, as a speculative contact on velocities. For a gap g along the normal n, it is
//
//   n . (v_b - v_a) + g / h >= 0,   with |friction impulse| <= mu * normal impulse
//
// and each pair gets one under-relaxed sequential impulse in each substep (Catto, "Iterative Dynamics with Temporal
// Coherence"), without warm starting.
#pragma once

// The fractions of an overlap and of a slide that one substep corrects. Each particle has several contacts, and at full
// strength they overshoot together, so that a deep pile never comes to rest.
#define PARTICLE_NORMAL_RELAXATION 0.75
#define PARTICLE_FRICTION_RELAXATION 0.5
// The fraction of the separating speed of two overlapping particles that is taken off their impulse, to damp a rebound.
#define PARTICLE_REBOUND_DAMPING 0.3

// The change of separating speed to apply to particles that overlap, where `needed` would part them in one substep.
static inline double particle_overlap_response(double needed, double normal_speed) {
  double response =
      PARTICLE_NORMAL_RELAXATION * needed - PARTICLE_REBOUND_DAMPING * (normal_speed > 0 ? normal_speed : 0);
  return response > 0 ? response : 0;
}
