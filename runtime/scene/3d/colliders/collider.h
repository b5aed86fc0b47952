// What all 3D colliders share.
#pragma once

#include "3d/transform/transform.h"
#include "colliders3.h"
#include "core/fields.h"
#include "events/events.h"

// The properties that a collider has whatever its shape. Colliders with equal ones share a copy.
typedef struct Collider3Properties {
  Vec3 offset;
  double density, friction, restitution, surface_speed, rolling_resistance;
  const char *layer;
  StringList ignore;
  bool is_trigger, one_way;
} Collider3Properties;

_Static_assert(sizeof(Collider3Properties) <= SHARED_PART_MAX_SIZE, "too large to share");

typedef struct Collider3Component {
  Component base;
  const Collider3Properties *settings;
  Vec3 size;             // of a box or a height field
  double radius, height; // of a round shape
  NumberGrid points;     // of a hull; a mesh's vertices; a height field's heights
  NumberGrid triangles;
  const char *file; // a model, or a height field's image

  Bounds3 own_bounds;              // of its solid, once `is_measured`
  uint64_t solid_hash;             // of its solid's points and triangles, by which the presenter knows them
  const double *checked_triangles; // those that were last found to fit the vertices
  ARRAY(ComponentId) ignored;      // some of them may have been destroyed
  bool is_measured;

  // Its state in the physics world, while it is in that world.
  bool owns_body; // it has a static body of its own, because it belongs to no Rigidbody3D
  uint8_t reports;
  ColliderId handle;
  BodyId body;
  Placement3 placement;  // on that body
  ComponentId rigidbody; // the last one that it belonged to, which its exit events still refer to
} Collider3Component;

static inline bool is_collider3(const Component *component) {
  return component->type->base_type == &collider3_base_type;
}
static inline bool collider3_in_world(const Collider3Component *collider) { return !id_is_none(collider->handle); }

// The collider that physics reports with this `user`, or NULL if it has been released or is a wall.
static inline Collider3Component *collider3_of_user(const Scene *scene, uint64_t user) {
  return (Collider3Component *)component_lookup(scene, id_unpack(ComponentId, user));
}

// solids.c
// A solid, with the lists that had to be made for it.
typedef struct BuiltSolid {
  Solid solid;
  ARRAY(Vec3) points;
  IntArray corners;
} BuiltSolid;

BuiltSolid collider3_solid(const Scene *scene, const Collider3Component *collider);
void built_solid_free(BuiltSolid *built);
Bounds3 solid_bounds(const Solid *solid);
uint64_t solid_hash(const Solid *solid);
static inline bool collider3_is_mesh(const Component *component) { return collider3_type_is_mesh(component->type); }

// collider.c
extern const ComponentHooks collider3_hooks;
// Where it is when its object is at that pose.
Placement3 collider3_placement(const Collider3Component *collider, Pose3 object_pose);
void collider3_apply_shape(Scene *scene, void *collider);
void collider3_apply_material(Scene *scene, void *owner);
Value collider3_get_body(Scene *scene, void *owner);
Value collider3_get_bounds(Scene *scene, void *collider);
// Asks physics for the events that the scripts on its object and its body's object listen to.
void collider3_update_reports(Scene *scene, Collider3Component *collider);

// collider_types.c
const char *collider3_check_shape(const Scene *scene, const Collider3Component *collider);

// collision_events.c
extern const EventSource collider3_events;

// query.c
// Tells physics of the pairs that it ignores, when it has entered the world or is about to leave.
void collider3_apply_ignored(Scene *scene, const Collider3Component *collider, bool ignored);
bool colliders3_ignore_each_other(const Collider3Component *a, const Collider3Component *b);
