// What Particles2D and Fluid2D share: a nozzle that lies across `velocity` at its object's origin.
#pragma once

#include "verlet_state.h"

#define EMITTER_MAX_RATE 1e7
#define EMITTER_MAX_LIFETIME 1e9

typedef struct Emitter {
  VerletComponent verlet;
  double rate, width, spread, max_particles;
  double lifetime; // NaN if particles never expire
  Vec2 velocity;
  double accumulated; // the fraction of a particle that has accumulated and not been emitted yet
  int64_t emitted;
} Emitter;

void emitter_emit_at_rate(Scene *scene, VerletComponent *verlet, double dt);

#define EMITTER_FIELD(name) .field = offsetof(Emitter, name)

// clang-format off
#define EMITTER_PROPERTIES                                                                                             \
  {"rate", PROPERTY_NUMBER, .initial = {.number = 0}, .min = 0, .max = EMITTER_MAX_RATE, EMITTER_FIELD(rate)},         \
  {"velocity", PROPERTY_VECTOR, .initial = {.vector = {0, 0}}, VERLET_NEARBY, EMITTER_FIELD(velocity)},                \
  {"spread", PROPERTY_NUMBER, .initial = {.number = 0}, .min = 0, .max = 2 * PI, EMITTER_FIELD(spread)},               \
  {"width", PROPERTY_NUMBER, .initial = {.number = 0}, .min = 0, .max = PHYSICS_MAX_SIZE, EMITTER_FIELD(width)},       \
  {"lifetime", PROPERTY_NUMBER, PROPERTY_OPTIONAL, .initial = {.is_nil = true}, .min = 0,                              \
   .max = EMITTER_MAX_LIFETIME, EMITTER_FIELD(lifetime)},                                                              \
  {"maxParticles", PROPERTY_INTEGER, .initial = {.number = PHYSICS_MAX_PARTICLES}, .min = 0,                           \
   .max = PHYSICS_MAX_PARTICLES, EMITTER_FIELD(max_particles)}
// clang-format on
