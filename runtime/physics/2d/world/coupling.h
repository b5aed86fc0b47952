// A coupling is the one constraint of a gear or a pulley. With q for the coordinate of a hinge or slider, and l for the
// distance from an anchor to its pulley,
//
//   gear: C = q₂ - ratio q₁ - phase = 0        pulley: C = length - l₂ - ratio l₁ ≥ 0
//
// Each q is measured from the body that carries that hinge or slider, so a gear's Jacobian has up to four sides.
#pragma once

#include "2d/world/body.h"
#include "2d/world/joint.h"

// The connected body and the joint's own, and then the bodies that carry those two.
enum { COUPLING_SIDES = 4 };

typedef struct SidePose {
  Vec2 center, rotation, local_center;
  double angle;
} SidePose;

typedef struct CouplingRow {
  Vec2 linear[COUPLING_SIDES];
  double angular[COUPLING_SIDES];
  double error;     // C
  double margin;    // the error that is comparable to a contact margin
  double curvature; // of a pulley: how fast a rope's direction changes, per metre that its anchor moves
} CouplingRow;

// Gives NONE for the world. A body may come more than once, and then only its first side has a Jacobian.
void coupling_bodies(const PhysicsWorld *world, const Joint *joint, int bodies[COUPLING_SIDES]);

// Where a body is after a further displacement of its centre of mass. NULL is the world.
SidePose side_pose(const Body *body, Vec2 position_delta, double angle_delta);

// It also measures the phase of a gear that has none. The row of a gear that is out of mesh is zero.
CouplingRow coupling_measure(const PhysicsWorld *world, Joint *joint, const SidePose poses[COUPLING_SIDES]);

// Turns the constraint's multiplier into the force and the torque on the joint's own body.
Vec2 coupling_force(const PhysicsWorld *world, const Joint *joint, double multiplier, double *torque);
