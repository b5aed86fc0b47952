// A random scene of rigid bodies, as plain data, so that a failing one can be made smaller and tried again.
#pragma once

#include <stdio.h>

#include "physics.h"

enum { MAX_BODIES = 18, MAX_COLLIDERS = 3, MAX_POINTS = 8 };

typedef enum SceneKind {
  SCENE_ROOM,     // a closed room, where nothing adds energy
  SCENE_FLOATING, // nothing static, so both momenta are kept too
  SCENE_SETTLING, // a room in which all must fall asleep
  SCENE_DRIVEN,   // a room with motors, target joints or kinematic bodies
} SceneKind;

typedef struct ColliderSpec {
  Outline outline; // its `points` is set when it is used
  Vec2 points[MAX_POINTS], offset;
  double rotation, friction, restitution, rolling_resistance;
} ColliderSpec;

typedef struct BodySpec {
  bool is_removed;
  BodySettings settings;
  Pose pose;
  Vec2 velocity;
  double angular_velocity;
  ColliderSpec colliders[MAX_COLLIDERS];
  int collider_count;
  // Each body has at most one joint of its own, to an earlier body or, if `connected` is negative, to the world.
  bool has_joint;
  int connected;
  JointKind joint_kind;
  JointSettings joint;
  // It may also have a gear or a pulley, to any earlier body.
  bool has_coupling;
  int coupled;
  JointKind coupling_kind;
  JointSettings coupling;
} BodySpec;

// A box full of liquid, above the bodies. It has no particles if the scene has no liquid.
typedef struct LiquidSpec {
  int columns, rows;
  Vec2 center, velocity;
  double spacing, density, viscosity;
} LiquidSpec;

typedef struct RandomScene {
  SceneKind kind;
  double size; // metres: no body is more than 1.4 times this across
  double gravity;
  int tick_rate, ticks;
  double room;  // half its width; the floor is at y = -room
  double walls; // their thickness, or 0 for a loop of edges
  BodySpec bodies[MAX_BODIES];
  int body_count;
  LiquidSpec liquid;
  bool has_rule; // for every touch of a body
  TouchRule rule;
} RandomScene;

typedef struct SceneExtras {
  bool machines; // servos, gears, pulleys and rolling resistance
  bool liquid, touch_rule;
} SceneExtras;

RandomScene scene_generate(uint64_t seed, SceneExtras extras);

static inline bool spec_has_joint(const RandomScene *scene, int index) {
  const BodySpec *body = &scene->bodies[index];
  return body->has_joint && !body->is_removed && (body->connected < 0 || !scene->bodies[body->connected].is_removed);
}

static inline bool spec_has_coupling(const RandomScene *scene, int index) {
  const BodySpec *body = &scene->bodies[index];
  if (!body->has_coupling || scene->bodies[body->coupled].is_removed) return false;
  return body->coupling_kind == JOINT_PULLEY || (spec_has_joint(scene, index) && spec_has_joint(scene, body->coupled));
}
// Writes it as a main.lua that can be watched.
void scene_print(const RandomScene *scene, FILE *file);

// Plays it. Returns false, with the first broken law in `fault`, if there is one.
bool scene_obeys_laws(const RandomScene *scene, PhysicsStepper *stepper, char *fault, size_t size);
