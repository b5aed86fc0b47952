// What a character needs from the world that it moves in. The 2D and the 3D controller each supply one of these, and
// share all the rest. In 2D, every z is 0.
#pragma once

#include "character.h"
#include "events/events.h"
#include "physics_query.h"

typedef struct Mover Mover;
typedef struct CharacterFamilyState CharacterFamilyState;

// A collider. All of it is zero for a wall of the world, or for a collider that has been released.
typedef struct Obstacle {
  const Component *component;
  ColliderId handle; // none while it is not in the physics world
  BodyId body;
  ComponentId rigidbody;
  const char *layer;
  double friction, restitution, surface_speed;
  bool is_dynamic, is_movable, one_way;
} Obstacle;

// Where a character meets a collider.
typedef struct CharacterContact {
  uint64_t user;      // the collider's; 0 for a wall of the world
  Vec3 point, normal; // on the collider, and out of it
  double gap;
  bool is_inner; // it is at a join between two colliders, and no part of their outer surface
} CharacterContact;

typedef union BodyPose {
  Pose in_2d;
  Pose3 in_3d;
} BodyPose;

typedef union SweptShape {
  QueryShape in_2d;
  Pose3 in_3d; // of the collider
} SweptShape;

typedef struct CharacterSpace {
  const ComponentType *type;
  const EventSource *events;
  const char *already_has_one;
  CharacterFamilyState *(*state)(const Scene *scene);
  const char *(*check)(const Object *object); // as character_check

  // Sets the mover's collider, position, shape and bottom. Returns false if the object has no solid collider.
  bool (*measure)(Mover *mover);
  // Puts the object where the mover is, as far as it can, and returns where that is.
  Vec3 (*place)(Mover *mover);
  // Fills the mover's `nearby` with every convex piece within reach that it does not ignore.
  void (*find_nearby)(Mover *mover, double reach);
  // Returns false if the ray starts inside something, or hits nothing.
  bool (*cast_down)(Mover *mover, Vec3 start, double length, Vec3 *normal);

  Obstacle (*obstacle)(const Scene *scene, uint64_t user);
  Vec3 (*up)(const Scene *scene, const Object *object);
  // The horizontal velocity of a belt of speed 1, where it has that normal.
  Vec3 (*belt_direction)(const Scene *scene, const Object *object, Vec3 normal);
  void (*mark_movable)(Scene *scene, const Component *component); // does nothing unless it is a collider in the world
  void (*ignore)(Scene *scene, ColliderId own, ColliderId other, bool ignored); // does nothing if `other` is gone

  Vec3 (*gravity)(const Scene *scene);
  Vec3 (*velocity)(const Scene *scene, BodyId body);
  double (*mass)(const Scene *scene, BodyId body);
  void (*add_force)(Scene *scene, BodyId body, Vec3 force, const Vec3 *point); // with no point, at its centre of mass
  BodyPose (*pose)(const Scene *scene, BodyId body);
  // Moves a point as a body has moved between two poses. Returns false if they are the same.
  bool (*carry)(BodyPose before, BodyPose now, Vec3 *point);
  bool (*next_touch)(Scene *scene, Touch3 *touch);
} CharacterSpace;
