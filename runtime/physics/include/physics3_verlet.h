// 3D Verlet bodies; see physics_verlet.h. Their solid links hit colliders, but not the particles of other bodies.
#pragma once

#include "physics3_body.h"
#include "physics_verlet.h"

typedef struct VerletSettings3 {
  double friction, damping, gravity_scale;
  Vec3 acceleration;
  int layer;
  uint64_t ignored_layers;
  bool self_collision, solid_links, disabled;
} VerletSettings3;

typedef struct Particle3 {
  Vec3 position, velocity;
  float radius, mass;
} Particle3;

typedef struct ParticlePin3 {
  int particle;
  BodyId body;
  Vec3 anchor;
} ParticlePin3;

typedef struct VerletParts3 {
  Particle3 *particles;
  ParticleLink *links;
  ParticlePin3 *pins;
  int particle_count, link_count, pin_count;
} VerletParts3;

VerletId physics3_verlet_create(World3 *world, const VerletSettings3 *settings);
void physics3_verlet_destroy(World3 *world, VerletId id);
void physics3_verlet_configure(World3 *world, VerletId id, const VerletSettings3 *settings);
VerletParts3 physics3_verlet_parts(const World3 *world, VerletId id);

void physics3_verlet_add_particle(World3 *world, VerletId id, Particle3 particle);
void physics3_verlet_add_link(World3 *world, VerletId id, ParticleLink link);
void physics3_verlet_add_pin(World3 *world, VerletId id, ParticlePin3 pin);
// The last one takes its index. The caller must first remove a particle's links and pins, and change those of the last
// particle to refer to `index`.
void physics3_verlet_remove_particle(World3 *world, VerletId id, int index);
void physics3_verlet_remove_link(World3 *world, VerletId id, int index);
void physics3_verlet_remove_pin(World3 *world, VerletId id, int index);
