// The 3D colliders and bodies of a scene as lines and points, for the debug view. It changes nothing.
#pragma once

#include "physics3_body.h"
#include "scene_ids.h"

typedef struct SurveyedSolid {
  ObjectId object;
  BodyType type; // of its body
  bool sleeping, is_trigger;
  Bounds3 bounds;
  bool is_mesh; // a mesh or a height field
} SurveyedSolid;

typedef struct Surveyor3 {
  void *context;
  Vec3 eye; // the edges at the back of a convex collider, as seen from here, are left out
  // Returns whether the collider's edges are wanted. They come next.
  bool (*solid)(void *context, const SurveyedSolid *solid);
  void (*edge)(void *context, Vec3 from, Vec3 to);
  void (*body)(void *context, Vec3 center, Vec3 velocity); // of each that is not static; may be NULL
} Surveyor3;

void scene3_survey(const Scene *scene, const Surveyor3 *surveyor);
