// The 3D collider types, their events, and queries in terms of objects. See scene_query.h for those.
#pragma once

#include "component.h"
#include "hit.h"
#include "physics3_query.h"
#include "scene_layers.h"

extern const ComponentType collider3_base_type, box3_collider_type, sphere_collider_type, capsule3_collider_type,
    cylinder_collider_type, convex_collider_type, mesh_collider_type, height_field_collider_type;

// Checks what a description's settings say together, so that a mistake is found at its own line.
bool collider3_check_settings(const ComponentType *type, Settings settings, Problem *problem);

void rigidbody3_visit_hits(const Scene *scene, ComponentId id, HitVisitor *visit, void *context);

typedef struct SceneHit3 {
  ObjectId other;
  ComponentId collider, body;
  Vec3 point, normal;
  double distance;
} SceneHit3;

typedef struct SceneHits3 {
  SceneHit3 *items;
  int capacity, count;
} SceneHits3;

bool scene3_cast(const Scene *scene, const Cast3 *cast, const SceneFilter *filter, SceneHit3 *nearest);
void scene3_cast_all(const Scene *scene, const Cast3 *cast, const SceneFilter *filter, SceneHits3 *hits);
void scene3_overlaps(const Scene *scene, const QueryShape3 *shape, const SceneFilter *filter, SceneHits3 *hits);
void scene3_explode(Scene *scene, Vec3 center, double radius, double impulse, const SceneFilter *filter);
bool scene3_separation(Scene *scene, ComponentId a, ComponentId b, Vec3 *translation);
void scene3_ignore_collision(Scene *scene, ComponentId a, ComponentId b, bool ignored);

static inline bool collider3_type_is_mesh(const ComponentType *type) {
  return type == &mesh_collider_type || type == &height_field_collider_type;
}

#define MESH_ON_DYNAMIC_BODY                                                                                           \
  "a MeshCollider3D or HeightFieldCollider3D has no inside, so it cannot be on a dynamic body; use a "                 \
  "ConvexCollider3D, or type = \"kinematic\""
