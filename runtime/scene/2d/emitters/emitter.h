// An emitter keeps only how each particle was born. The vertex shader works out the rest from the particle's age.
#pragma once

#include "2d/presenter/presenter.h"
#include "core/running_list.h"
#include "particle_emitter.h"
#include "random.h"

// The particles are in the order of their births. They hold floats, so their places and times are relative.
typedef struct ParticleQueue {
  ARRAY(ParticleBirth) births; // those before `first` are dead
  int first;
  Vec2 origin;
  double epoch;
  // These bound every particle that is alive, for culling.
  Bounds birthplaces;
  double max_speed, max_lifetime, max_size;
} ParticleQueue;

typedef struct Emitter {
  ListedComponent listed;
  double rate; // NaN unless it has been set
  double burst, max_particles;
  Vec2 lifetime, speed, size, rotation, spin; // ranges
  double direction, spread;
  Vec2 offset, area, gravity, grid;
  double drag, end_scale, fade_in;
  Color color, end_color;
  int shape;
  const char *image;
  bool pixelated, auto_destroy, unscaled;
  RendererPaint paint;

  ParticleQueue queue;
  Random random; // its own, so that it never disturbs the game's
  double owed;   // the fraction of a particle that `rate` has built up
  Vec2 last_position;
  bool has_started, has_emitted;
} Emitter;

// Adds a particle that is born at that place and time, and drops the oldest if there are then too many.
void particle_queue_add(Arena *arena, ParticleQueue *queue, Vec2 position, double time, ParticleBirth birth, int most);
// Drops the oldest particles as long as they are dead at that time.
void particle_queue_expire(ParticleQueue *queue, double time);
int particle_queue_count_alive(const ParticleQueue *queue, double time);
void particle_queue_free(Arena *arena, ParticleQueue *queue);

static inline int particle_queue_length(const ParticleQueue *queue) { return queue->births.count - queue->first; }
