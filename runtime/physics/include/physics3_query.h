// Asking a 3D world what is where; see physics_query.h.
#pragma once

#include "array.h"
#include "physics3_collider.h"

// As QueryFilter.
typedef struct QueryFilter3 {
  uint64_t ignored_layers;
  bool triggers, inside;
  int64_t (*rank)(const void *context, uint64_t user);
  const void *context;
  bool walls; // whether it also finds those of the world's bounds
} QueryFilter3;

// A box, sphere or capsule. A sphere with no radius is a point, and its cast is a ray.
typedef struct QueryShape3 {
  Solid solid;
  Pose3 pose;
} QueryShape3;

typedef struct Cast3 {
  QueryShape3 shape;
  Vec3 direction;
  double distance;
} Cast3;

typedef struct QueryHit3 {
  ColliderId collider;
  uint64_t user;
  int64_t rank;
  Vec3 point, normal;
  double distance;
  Vec3 face_normal; // of the collider's face there, which at an edge differs from `normal`
} QueryHit3;

typedef ARRAY(QueryHit3) QueryHits3;

bool physics3_cast(World3 *world, const Cast3 *cast, const QueryFilter3 *filter, QueryHit3 *nearest);
void physics3_cast_all(World3 *world, const Cast3 *cast, const QueryFilter3 *filter, QueryHits3 *hits);
// Each convex collider or triangle within `reach`.
void physics3_nearby(World3 *world, const QueryShape3 *shape, double reach, const QueryFilter3 *filter,
                     QueryHits3 *hits);
// The same, for the convex shape of a collider at another pose. Unless that is a hull, it is made `inset` smaller.
void physics3_nearby_collider(World3 *world, ColliderId id, Pose3 pose, double inset, double reach,
                              const QueryFilter3 *filter, QueryHits3 *hits);
void physics3_overlaps(World3 *world, const QueryShape3 *shape, const QueryFilter3 *filter, QueryHits3 *hits);
// Against a mesh, it frees `a` from one triangle after another, so the move may not be the shortest.
bool physics3_separation(World3 *world, ColliderId a, ColliderId b, Vec3 *translation);

typedef struct Prediction3 {
  BodyId body;
  Vec3 velocity, angular_velocity; // NaN for the body's own
  int steps;
  double dt;
} Prediction3;

// Steps a copy of the world, and writes the body's pose after each step. Returns false if that was too much work.
bool physics3_predict(const World3 *world, PhysicsStepper *stepper, const Prediction3 *prediction, Pose3 *poses);
