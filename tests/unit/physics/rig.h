// A world with its stepper, and short ways to fill it.
#pragma once

#include "physics.h"
#include "unit.h"

#define DT (1.0 / 60)

typedef struct Rig {
  Arena *arena;
  PhysicsWorld *world;
  PhysicsStepper *stepper;
  ColliderSettings material; // for the next colliders
  ColliderId last_collider;
  uint64_t colliders_made; // each one's `user` is its number, from 1
} Rig;

// Gravity pulls down at `gravity` m/s².
Rig rig_open(double gravity);
Rig rig_open_with(double gravity, int threads, SimdLevel level);
// Checks the invariants, and that the world gives back all its memory.
void rig_close(Rig *rig);
void rig_step(Rig *rig, int steps);
void rig_validate(Rig *rig);

Outline box_outline(double width, double height);
Outline circle_outline(double radius);
ColliderId rig_attach(Rig *rig, BodyId body, Outline outline, Affine placement);
BodyId rig_add(Rig *rig, BodyType type, Outline outline, double x, double y);
// Its top is at y = 0.
BodyId rig_floor(Rig *rig);

Vec2 rig_position(const Rig *rig, BodyId body);
Vec2 rig_velocity(const Rig *rig, BodyId body);
