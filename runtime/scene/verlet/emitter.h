// What loose particles and liquid come from: a nozzle that lies across `velocity` at its object's origin.
#pragma once

#include "verlet_state.h"

#define EMITTER_MAX_RATE 1e7
#define EMITTER_MAX_LIFETIME 1e9

typedef struct Emitter {
  VerletComponent verlet;
  double rate, width, spread, max_particles;
  double lifetime; // NaN if particles never expire
  Vec3 velocity;
  double accumulated; // the fraction of a particle that has accumulated and not been emitted yet
  int64_t emitted;
} Emitter;

void emitter_emit_at_rate(Scene *scene, VerletComponent *verlet, double dt);
bool emitter_always_lets_go(const VerletComponent *verlet);
// Successive particles take successive lanes of the nozzle, so that they do not start inside each other. This is how
// far from its middle the next one's lane is, across the first or the second way.
double emitter_lane_offset(const Emitter *emitter, int way);

#define EMITTER_FIELD(name) .field = offsetof(Emitter, name)

// clang-format off
#define EMITTER_PROPERTIES(VECTOR)                                                                                     \
  {"rate", PROPERTY_NUMBER, .initial = {.number = 0}, .min = 0, .max = EMITTER_MAX_RATE, EMITTER_FIELD(rate)},         \
  {"velocity", VECTOR, .initial = {.vector3 = {0, 0, 0}}, VERLET_NEARBY, EMITTER_FIELD(velocity)},                     \
  {"spread", PROPERTY_NUMBER, .initial = {.number = 0}, .min = 0, .max = 2 * PI, EMITTER_FIELD(spread)},               \
  {"width", PROPERTY_NUMBER, .initial = {.number = 0}, .min = 0, .max = PHYSICS_MAX_SIZE, EMITTER_FIELD(width)},       \
  {"lifetime", PROPERTY_NUMBER, PROPERTY_OPTIONAL, .initial = {.is_nil = true}, .min = 0,                              \
   .max = EMITTER_MAX_LIFETIME, EMITTER_FIELD(lifetime)},                                                              \
  {"maxParticles", PROPERTY_INTEGER, .initial = {.number = PHYSICS_MAX_PARTICLES}, .min = 0,                           \
   .max = PHYSICS_MAX_PARTICLES, EMITTER_FIELD(max_particles)}
// clang-format on

// clang-format off
#define PARTICLES_PROPERTIES(VECTOR)                                                                                   \
  ENABLED_PROPERTY,                                                                                                    \
  EMITTER_PROPERTIES(VECTOR),                                                                                          \
  {"particleMass", PROPERTY_NUMBER, .initial = {.number = 0.01}, .min = PHYSICS_MIN_MASS, .max = PHYSICS_MAX_MASS,     \
   EMITTER_FIELD(verlet.mass)},                                                                                        \
  {"radius", PROPERTY_NUMBER, .initial = {.number = 0.05}, VERLET_SIZED, EMITTER_FIELD(verlet.radius)},                \
  {"color", PROPERTY_COLOR, .initial = {.color = {0.29F, 0.76F, 0.85F, 1}}, EMITTER_FIELD(verlet.color)},              \
  VERLET_PROPERTIES(VECTOR, true)
// clang-format on
