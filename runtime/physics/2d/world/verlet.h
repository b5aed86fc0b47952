// Verlet bodies as a world keeps them.
#pragma once

#include "physics_verlet.h"
#include "pool.h"

typedef struct VerletBody {
  VerletSettings settings;
  ARRAY(Particle) particles;
  ARRAY(ParticleLink) links;
  ARRAY(ParticlePin) pins;
  float constraint_error;  // the recent peak at the coarse rate, as a relative stretch of rigid links
  float settled_stiffness; // the square of the subdivision that its links have adjusted to; 0 before its first step
  float sound_speed;       // that a fluid needs for its recent load
  bool is_influenced;      // some particle is, in the next step
  uint32_t generation;     // odd while it lives
} VerletBody;

typedef POOL(VerletBody) VerletBodies;

uint64_t verlet_hash(const VerletBodies *bodies, uint64_t hash);
void verlet_free(Arena *arena, VerletBodies *bodies);
