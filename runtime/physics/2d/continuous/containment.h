// Keeps bodies from being pushed through static geometry when the solver has not converged. The centre of each of a
// body's shapes must stay on its own side of every static shape, so that their contact pushes it back the way it came.
#pragma once

#include "2d/world/body.h"

// Where a body was when the step began.
typedef struct StartPose {
  int body;
  Vec2 position, rotation;
  double angle;
  double clearance; // the share of a shape's inner radius that must also stay out, ahead of its middle
} StartPose;

// For a body that has made one move since then.
StartPose containment_start(const PhysicsWorld *world, int body);
// The fraction of the straight way from there to its present pose at which it first enters a static shape, or infinity.
double containment_entry(const PhysicsWorld *world, const StartPose *start);
// Keeps only that fraction of the way.
void containment_take_back(PhysicsWorld *world, const StartPose *start, double kept);
// If it enters one, takes it back to before that. It keeps its velocity.
void containment_enforce(PhysicsWorld *world, const StartPose *start);
