// The working state of the 3D particle solver, which lasts for one step. verlet/particle_solver.h describes the method.
#pragma once

#include "3d/world/world.h"

// The solver's copy of a particle.
typedef struct Point {
  Vec3 position, velocity;
  Vec3 safe;                  // where its contacts last left it, which is outside everything static
  Vec3 listed;                // where it was when its neighbours were last listed
  float radius, inverse_mass; // the second is 0 while it is pinned to something immovable
  int cluster;
} Point;

// A rigid body as the particles see it. It follows the path that the rigid solver gave it, plus what they do to it:
// at the time t into the step, that is a shift of `shift` + `velocity` t - `load` t² / 2, and likewise a turn.
typedef struct Proxy {
  int body;
  bool is_movable;
  Vec3 inverse_mass;
  Mat3 inverse_inertia;
  Displacement path;
  Vec3 start, bend; // of its centre; the second is its change of velocity times the step
  Quat start_rotation;
  Vec3 shift, turn, velocity, spin;
  Vec3 load, load_turn;  // the accelerations of the ParticleLoad that the rigid solver has already applied
  Vec3 force, torque;    // that load itself
  Vec3 impulse, angular; // from the particles, so far
  // On its path alone, at this time.
  double time;
  Vec3 center, path_velocity;
  Quat rotation;
} Proxy;

// A plane that a convex piece lies behind, fixed to the piece's body.
typedef struct Obstacle3 {
  int collider, triangle, proxy;
  float friction, along; // the second is where it touches a link, from 0 to 1
  float allowed;         // the depth to which it may still overlap
  Vec3 normal;           // zero until it is measured
  double offset;         // from the body's centre of mass
  Vec3 measured_at[2];   // the element's ends, in the same frame
} Obstacle3;

// A particle, or a solid link, and the pieces that are near it.
typedef struct Element {
  int ends[2];
  Bounds3 searched;
  int first_obstacle, obstacle_count;
} Element;

// One Verlet body.
typedef struct Cluster {
  Verlet3 *verlet;
  int first_point, first_pin;
  int first_element, element_count;
  int parts; // into which it divides each substep
} Cluster;

typedef struct PinPath {
  int proxy; // NONE unless its body is movable
  Vec3 arm;  // in that body's frame; or else where it ends the step
} PinPath;

typedef struct PointPair {
  int points[2];
} PointPair;

typedef struct ParticleScratch {
  World3 *world;
  double dt;
  ARRAY(Point) points;
  ARRAY(Cluster) clusters;
  ARRAY(PinPath) pins;
  ARRAY(Element) elements;
  ARRAY(Obstacle3) obstacles;
  ARRAY(Proxy) proxies;
  IntArray proxy_of_body; // plus one, or 0
  ARRAY(PointPair) pairs;
  IntArray cell_heads, cell_nexts;
  Sorter sorter;
  int64_t work;
} ParticleScratch;
