// What a 3D world keeps of its Verlet bodies between steps.
#pragma once

#include "3d/world/body.h"
#include "physics3_verlet.h"

typedef struct Verlet3 {
  VerletSettings3 settings;
  ARRAY(Particle3) particles;
  ARRAY(ParticleLink) links;
  ARRAY(ParticlePin3) pins;
  float strain;        // how far its links would stretch, over their length and the square of a substep
  float substep;       // in seconds: how finely its last step was divided
  uint32_t generation; // 0 while the slot is vacant
} Verlet3;

// What particles have lately done to a rigid body. The rigid solver gets this as a force, so that a steady load is held
// by friction and lets the body sleep. The particles then have to supply only the difference.
typedef struct ParticleLoad {
  BodyId body;
  Vec3 force, torque;
} ParticleLoad;

void verlets3_free(World3 *world);
// Gives a shallow copy of a world arrays of its own.
void verlets3_detach(World3 *copy);
uint64_t verlets3_hash(const World3 *world, uint64_t hash);
