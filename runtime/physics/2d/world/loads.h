// The steady force of a fluid on a body that something holds, which the rigid step bears. See verlet/supports.c.
#pragma once

#include "physics_body.h"

typedef struct Load {
  BodyId body;
  Vec2 acceleration;
  double angular_acceleration;
} Load;

// Adds each to its body's forces for this step, and drops those whose bodies are gone or no longer dynamic.
void loads_apply(PhysicsWorld *world);
// Call it in every step, after the rigid bodies have moved.
void loads_clear(PhysicsWorld *world);
