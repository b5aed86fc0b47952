// Lights, particles, ribbons and liquids, as a draw list holds them. A pair of times is for the previous tick and this
// one.
#pragma once

#include "assets.h"
#include "color.h"
#include "geometry.h"

// It stands at the origin of its frame, and a cone points along the frame's x axis. Lengths are in metres.
typedef struct DrawLight {
  int frame;
  Color color;
  double intensity, radius;
  double source_radius;               // the larger, the softer the shadows
  double cone;                        // the whole angle, in radians
  int first_occluder, occluder_count; // in the list's occluders
} DrawLight;

// A particle as it was born. Where it is later follows from its age, so nothing is simulated.
typedef struct ParticleBirth {
  float x, y, velocity_x, velocity_y; // relative to its emitter's `origin`
  float time, lifetime;
  float size, rotation, spin;
} ParticleBirth;

typedef enum ParticleShape { PARTICLE_CIRCLE, PARTICLE_SQUARE, PARTICLE_GLOW, PARTICLE_SPARK } ParticleShape;

typedef struct DrawEmitter {
  const ParticleBirth *particles; // borrowed from the scene
  int count;
  Vec2 origin;
  double times[2];
  Vec2 gravity;
  double drag;      // per second
  double end_scale; // of a particle's size
  double fade_in;   // as a fraction of its life
  Color color, end_color;
  ParticleShape shape; // unless it has an image
  const Asset *image;
  int columns, rows; // of the image, whose frames play once in each particle's life
  bool pixelated;
} DrawEmitter;

typedef struct RibbonPoint {
  Vec2 position;
  double time;
  bool follows_gap; // it is not joined to the point before
} RibbonPoint;

// A band along the path that something took in the last `duration` seconds.
typedef struct DrawRibbon {
  const RibbonPoint *points; // the oldest first; borrowed from the scene
  int count;
  double times[2], duration;
  double width, end_width;
  Color color, end_color;
} DrawRibbon;

typedef struct LiquidDrop {
  Vec2 position;
  float velocity_x, velocity_y;
  Color color;
} LiquidDrop;

typedef struct DrawLiquid {
  int first, count;          // in the list's drops
  double spacing;            // metres between its drops at rest
  double step;               // seconds for which they have moved since the previous tick
  int order, blend, options; // of its command
} DrawLiquid;
