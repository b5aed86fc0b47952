// Debug draw and picking, for tools. These show the solver's own data and change nothing. Points are in world space.
#pragma once

#include "physics_body.h"

// One convex piece of a collider: its corners, anticlockwise, grown by a radius.
typedef struct SurveyedShape {
  uint64_t user; // the collider's
  BodyType type;
  bool sleeping, is_trigger;
  double rotation;
  const Vec2 *corners; // only for the length of the call
  int corner_count;
  double radius;
} SurveyedShape;

// The debug draw callbacks. Any of them may be NULL.
typedef struct Surveyor {
  void *context;
  void (*shape)(void *context, const SurveyedShape *shape);
  void (*moving_body)(void *context, Vec2 center_of_mass, Vec2 velocity); // each that is not static
  void (*contact_point)(void *context, Vec2 point, Vec2 normal);          // each that touched in the last step
} Surveyor;

void physics_world_survey(const PhysicsWorld *world, const Surveyor *debug_draw);

// Finds the `user` of the collider nearest to a point, if any is within `reach`. Of several around it, the smallest.
bool physics_world_pick(const PhysicsWorld *world, Vec2 point, double reach, uint64_t *user);

// Visits the `user` of each collider whose fat AABB overlaps the bounds, in no set order, and some more than once. A
// body that an impact turned aside in the last step may be outside its fat AABB by as far as it then moved.
void physics_world_visit_near(const PhysicsWorld *world, Bounds bounds, void (*visit)(void *context, uint64_t user),
                              void *context);
