// Spatial queries in terms of objects, components and layer names. See physics_query.h.
#pragma once

#include "physics_query.h"
#include "scene_layers.h"

typedef struct SceneHit {
  ObjectId other;
  ComponentId collider, body;
  Vec2 point, normal;
  double distance;
} SceneHit;

// A buffer for a query's results. The query fills up to `capacity` items, and sets `count` to the total found.
typedef struct SceneHits {
  SceneHit *items;
  int capacity, count;
} SceneHits;

// Colliders that are equally far come in the order in which they were made.
bool scene_cast(Scene *scene, const Cast *cast, const SceneFilter *filter, SceneHit *nearest);
void scene_cast_all(Scene *scene, const Cast *cast, const SceneFilter *filter, SceneHits *hits);
void scene_overlaps(Scene *scene, const QueryShape *shape, const SceneFilter *filter, SceneHits *hits);

// Gives each dynamic body within `radius` one impulse at its nearest point. It fades from `impulse` at the centre to
// nothing at the radius.
void scene_explode(Scene *scene, Vec2 center, double radius, double impulse, const SceneFilter *filter);

// These take two different living colliders. One that is not running overlaps nothing.
bool scene_separation(Scene *scene, ComponentId a, ComponentId b, Vec2 *translation);
// The two colliders must differ. The setting lasts until either is destroyed, even while they are not running.
void scene_ignore_collision(Scene *scene, ComponentId a, ComponentId b, bool ignored);
