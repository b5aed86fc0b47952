// Where a body will be, found by stepping a copy of the part of the world that it can reach.
#pragma once

#include "physics_body.h"
#include "physics_verlet.h"

typedef struct PredictedPins {
  VerletId body;
  const ParticlePin *items;
  int count;
} PredictedPins;

typedef struct Prediction {
  BodyId body;
  Vec2 velocity;           // NaN keeps the body's own
  double angular_velocity; // likewise
  int steps;
  double dt;
  // These stand for the pins of those Verlet bodies, if the caller would change them before the next step.
  const PredictedPins *pins;
  int pins_count;
  // These may be NULL, or give influences (physics_zone.h). An id names the same thing in the copy as in the world, and
  // is valid there once the thing has been copied.
  void (*before_step)(void *context, PhysicsWorld *copy);
  void (*after_step)(void *context, PhysicsWorld *copy);
  void *context;
} Prediction;

// Writes the body's pose after each step. Returns false if it ran out of its budget of work. It may be called between
// steps, or while a step is undone.
bool physics_predict(const PhysicsWorld *world, PhysicsStepper *stepper, const Prediction *prediction, Pose *poses);
