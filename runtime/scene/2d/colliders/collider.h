// What all colliders share. Each shape adds its own properties to COLLIDER_PROPERTIES.
#pragma once

#include "2d/transform/transform.h"
#include "colliders.h"
#include "core/fields.h"
#include "layers/layers.h"

#define COLLIDER_MAX_FRICTION 1e6

// The properties that a collider has whatever its shape. Colliders with equal ones share a copy.
typedef struct ColliderProperties {
  Vec2 offset;
  double density, friction, restitution, surface_speed, rolling_resistance;
  const char *layer;
  StringList ignore;
} ColliderProperties;

_Static_assert(sizeof(ColliderProperties) <= SHARED_PART_MAX_SIZE, "too large to share");

// One side of a pair of colliders that ignore each other.
typedef struct IgnoredCollider {
  struct ColliderComponent *other;
  int reverse; // the position of the other side, in the list of `other`
} IgnoredCollider;

typedef ARRAY(IgnoredCollider) IgnoredColliders;

typedef struct ColliderComponent {
  Component base;
  const ColliderProperties *settings;
  union {
    Vec2 size; // of a box
    struct {
      double radius; // of a circle or capsule
      double height; // of a capsule
    };
    PointList points; // of a polygon or edge
  };
  IgnoredColliders *ignored; // NULL until it has one; see ignored_colliders.c
  bool loop;                 // of an edge
  bool is_trigger, one_way;

  // Its state in the physics world, while it is in that world.
  bool owns_body; // it has a static body of its own, because it belongs to no Rigidbody2D
  unsigned reports : 4;
  int exit_references : 28; // pending exits that refer to it although it has been replaced
  ColliderId handle;
  BodyId body;
  const Affine *placement; // its transform on the body; interned
  ComponentId rigidbody;   // the last one that it belonged to, which its exit events still refer to
} ColliderComponent;

typedef struct ColliderHooks {
  ComponentHooks base;
  Outline (*outline)(const ColliderComponent *collider); // only for a shape that collider_shapes.c does not define
  // For a collider that is made piece by piece, whose outline is empty and whose `points` only bound it. The first runs
  // when physics has just made or reshaped it. The second draws the pieces that may lie within a box in its own space.
  void (*add_pieces)(Scene *scene, ColliderComponent *collider);
  void (*draw_pieces)(const ColliderComponent *collider, DrawList *list, Bounds within, DrawStyle style);
} ColliderHooks;

static inline const ColliderHooks *collider_hooks_of(const ColliderComponent *collider) {
  return (const ColliderHooks *)collider->base.type->hooks;
}

typedef struct ColliderFamilyState {
  int count_in_world;
} ColliderFamilyState;

static inline ColliderFamilyState *collider_family_state(const Scene *scene) { return FAMILY_STATE(scene, colliders); }

static inline bool is_collider(const Component *component) { return component->type->base_type == &collider_base_type; }

// collider_shapes.c
Outline collider_outline(const ColliderComponent *collider);
// The AABB of the outline under a transform. The collider's offset is not applied.
Bounds collider_bounds_in(const ColliderComponent *collider, Affine transform);

// The smaller of its scaled width and height. For an edge collider, the larger.
double collider_thickness(const ColliderComponent *collider);
// `transform` with the collider's offset applied first.
Affine collider_offset_in(const ColliderComponent *collider, Affine transform);
// Asks physics for the events that the scripts on its object and its body's object listen to.
void collider_update_reports(Scene *scene, ColliderComponent *collider);
// The collider that physics reports with this `user`, or NULL if it has been released.
ColliderComponent *collider_of_user(const Scene *scene, uint64_t user);

extern const ColliderHooks collider_hooks;
// The same hooks one by one, for a shape that replaces some of them.
const char *collider_check_layers(const Scene *scene, const Component *component);
const char *collider_check_fit(const Component *component);
void collider_sync(Scene *scene, Component *component);
void collider_sync_with_connections(Scene *scene, Component *component);
bool collider_is_retained(const Component *component);
void collider_finish(Scene *scene, Component *component);
double collider_reach(const Component *component);

void collider_apply_shape(Scene *scene, void *collider);
void collider_apply_material(Scene *scene, void *owner);
Value collider_get_body(Scene *scene, void *owner);
Value collider_get_bounds(Scene *scene, void *collider);

// ignored_colliders.c
bool colliders_ignore_each_other(const ColliderComponent *a, const ColliderComponent *b);
// Call the first when a collider has entered the physics world, and the second when it is destroyed.
void ignored_colliders_restore(Scene *scene, const ColliderComponent *collider);
void ignored_colliders_free(Scene *scene, ColliderComponent *collider);

#define SHAPE_FIELD(name) .field = offsetof(ColliderComponent, name), .apply = collider_apply_shape
#define FLAG_FIELD(name) .field = offsetof(ColliderComponent, name), .apply = collider_apply_material
#define MATERIAL_FIELD(name) SHARED_FIELD(ColliderComponent, ColliderProperties, name), .apply = collider_apply_material

// clang-format off
#define COLLIDER_PROPERTIES                                                                                            \
  ENABLED_PROPERTY,                                                                                                    \
  {"offset", PROPERTY_VECTOR, .initial = {.vector = {0, 0}}, .min = -PHYSICS_MAX_SIZE, .max = PHYSICS_MAX_SIZE,        \
   SHARED_FIELD(ColliderComponent, ColliderProperties, offset), .apply = collider_apply_shape},                        \
  {"density", PROPERTY_NUMBER, .initial = {.number = 1}, .min = 0, .max = PHYSICS_MAX_MASS, MATERIAL_FIELD(density)},  \
  {"friction", PROPERTY_NUMBER, .initial = {.number = 0.6}, .min = 0, .max = COLLIDER_MAX_FRICTION,                    \
   MATERIAL_FIELD(friction)},                                                                                          \
  {"restitution", PROPERTY_NUMBER, .initial = {.number = 0}, .min = 0, .max = 1, MATERIAL_FIELD(restitution)},         \
  {"rollingResistance", PROPERTY_NUMBER, .initial = {.number = 0}, .min = 0, .max = COLLIDER_MAX_FRICTION,             \
   MATERIAL_FIELD(rolling_resistance)},                                                                                \
  {"layer", PROPERTY_STRING, .initial = {.string = "default"}, MATERIAL_FIELD(layer)},                                 \
  {"ignore", PROPERTY_STRINGS, .initial = {.strings = {NULL, 0}}, MATERIAL_FIELD(ignore)},                             \
  {"isTrigger", PROPERTY_BOOLEAN, .initial = {.boolean = false}, FLAG_FIELD(is_trigger)},                              \
  {"oneWay", PROPERTY_BOOLEAN, .initial = {.boolean = false}, FLAG_FIELD(one_way)},                                    \
  {"surfaceSpeed", PROPERTY_NUMBER, PROPERTY_HANDED, .initial = {.number = 0}, .min = -PHYSICS_MAX_SPEED,              \
   .max = PHYSICS_MAX_SPEED, MATERIAL_FIELD(surface_speed)},                                                           \
  {"body", PROPERTY_COMPONENT, PROPERTY_READ_ONLY | PROPERTY_OPTIONAL, .get = collider_get_body},                      \
  {"bounds", PROPERTY_BOUNDS, PROPERTY_READ_ONLY, .get = collider_get_bounds}
// clang-format on
