// Bodies that are to reach a pose by the end of the next step.
#pragma once

#include "array.h"
#include "physics_body.h"

typedef struct Move {
  BodyId body;
  Pose target;
  Vec2 velocity; // its own, to be given back
  double angular_velocity;
} Move;

typedef ARRAY(Move) MoveArray;

// Gives them the velocities that take them there.
void moves_begin(PhysicsWorld *world, double dt);
void moves_end(PhysicsWorld *world);
// For a step that is undone: they get back their own velocities, and the moves are still to be made.
void moves_undo(PhysicsWorld *world);
