// What a scene is made of. Objects and components are blocks in the arena, which never move.
#pragma once

#include "id_table.h"
#include "list.h"
#include "scene.h"
#include "shared.h"

typedef struct Object Object;
typedef struct Component Component;
typedef struct Rigidbody Rigidbody;
typedef struct Joint Joint;
typedef struct Effector Effector;
typedef struct Character Character;
typedef struct OwedExit OwedExit;

// Where an object has been put, relative to its parent.
typedef struct Placement {
  Object *parent;
  Pose pose; // for an object with a body, only as of the last edit: transform_local_pose is current
  Vec2 scale;
  // The rotation that an edit last gave it. This decides how a parent's uneven scale falls on it, so a body that
  // physics turns keeps its shape.
  double shape_angle;
  bool active;
} Placement;

// An object's world transform is its anchor's pose, then `offset`, then `stretch`; so it can be read in constant time,
// and a step leaves nothing here to update.
typedef struct Frame {
  Pose offset;
  Affine stretch; // the scale and shear along its own axes; the origin is zero
} Frame;

// Its size, and those of a Rigidbody and a Collider, are most of what a body costs: see memory_test.c.
struct Object {
  ObjectId id;
  int64_t serial;
  const char *name, *key, *tag;
  Placement local;
  LIST(Object) children;
  LINK(Object) sibling, created;
  LIST(Component) components;
  LIST(Joint) joints;             // those that are connected to it
  Rigidbody *rigidbody;           // among the components, enabled or not
  int64_t born_in, teleported_in; // see scene_coming_tick
  uint8_t reports;                // REPORT_ flags that its scripts need
  bool destroyed;

  // Derived from `local` and the parent by transform.c.
  bool live;   // alive and active, and so is everything above it
  bool mobile; // a step can move it
  int depth;
  Rigidbody *anchor; // the nearest running body at or above it, or NULL for the world
  const Frame *frame;
};

// The start of every component's struct.
struct Component {
  ComponentId id;
  const ComponentType *type;
  Object *object; // NULL for a singleton
  bool enabled, destroyed;
  bool running;        // as of the last component_sync
  int64_t serial : 40; // rises in creation order
  LINK(Component) sibling, created;
};

// What a built-in type does beyond its properties. Any function may be NULL. Checks return NULL or why they refuse.
struct ComponentHooks {
  size_t size; // of its struct
  // Whether the scene can take its fields as they now are.
  const char *(*check)(const Scene *scene, const Component *component);
  // Whether it stays within the limits of physics where its object now is.
  const char *(*check_fit)(const Component *component);
  // Makes the world agree with it, after it was added, moved, scaled, started, stopped or destroyed.
  void (*sync)(Scene *scene, Component *component);
  // After the rest of what was described with it has been made.
  void (*finish)(Scene *scene, Component *component);
  // Frees what it owns beyond its properties.
  void (*release)(Scene *scene, Component *component);
  // After a good save of any asset, which need not be one that it uses.
  void (*asset_changed)(Scene *scene, Component *component, const Asset *asset);
};

typedef struct Clock {
  int64_t tick, finished_ticks;
  int64_t finished_steps; // of physics
  double now;
  // `now` is origin + steps / rate, which does not drift as a sum of dt would.
  double origin, rate;
  int64_t steps;
  double stepped_at_rate; // of the last tick's step, or 0 if it was paused
} Clock;

typedef LIST(OwedExit) OwedExitList;

// A script that is about to hear of a touch, and the side of it that the script is on.
typedef struct Listener {
  Component *script;
  int side;
} Listener;

// See units.c.
typedef struct UnitsVerdict {
  int64_t last_seen;  // a component's serial
  bool reached;       // for this scene
  bool blamed_pixels; // for this scene or an earlier one
} UnitsVerdict;

struct Scene {
  Arena *arena;
  PhysicsWorld *world;
  const Assets *assets; // outside the arena; may be NULL
  Clock clock;
  UnitsVerdict units;

  SharedTable shared;
  IdTable object_ids, component_ids;
  Object root;          // the parent of the objects that have none; its id is NO_OBJECT
  LIST(Object) objects; // living, in creation order
  LIST(Component) components;
  LIST(Component) singletons;
  LIST(struct VerletComponent) verlets;
  int object_count;
  int64_t last_serial, last_component_serial;
  ARRAY(Object *) destroyed_objects; // until the tick ends
  ARRAY(Component *) destroyed_components;

  ARRAY(ComponentId) toggled_scripts;
  int toggled_taken;
  ARRAY(Listener) listeners;
  ARRAY(OwedExitList) owed_exits; // hash buckets, by pair of colliders
  int owed_exit_count;
  ARRAY(Joint *) broken_joints; // while their breaks are delivered

  ARRAY(BodyId) retired_bodies; // see rigidbody_sync
  ARRAY(Rigidbody *) carriers;  // see carry.c
  bool carriers_unsorted;
  LIST(Effector) effectors;   // those that are running
  LIST(Character) characters; // those that run
  ARRAY(const char *) layers; // names, by number
};

static inline const void *scene_share(Scene *scene, const void *bytes, size_t size) {
  return shared_hold(scene->arena, &scene->shared, bytes, size);
}

static inline void scene_unshare(Scene *scene, const void *held) { shared_drop(scene->arena, &scene->shared, held); }

// The tick that is running, or between ticks the next one: the first whose picture shows an edit made now.
static inline int64_t scene_coming_tick(const Scene *scene) { return scene->clock.finished_ticks + 1; }

static inline Object *object_lookup(const Scene *scene, ObjectId id) {
  return id_table_find(&scene->object_ids, id.index, id.generation);
}

static inline Component *component_lookup(const Scene *scene, ComponentId id) {
  return id_table_find(&scene->component_ids, id.index, id.generation);
}

// How physics knows a collider or a joint.
static inline uint64_t component_user(const Component *component) {
  return (uint64_t)component->id.generation << 32 | (uint32_t)component->id.index;
}

static inline Component *component_of_user(const Scene *scene, uint64_t user) {
  return component_lookup(scene, (ComponentId){(int)(uint32_t)user, (uint32_t)(user >> 32)});
}

static inline Object *object_at(const Scene *scene, ObjectId id) {
  Object *object = object_lookup(scene, id);
  if (!object) fatal("internal error: a stale object id was used");
  return object;
}

static inline Component *component_at(const Scene *scene, ComponentId id) {
  Component *component = component_lookup(scene, id);
  if (!component) fatal("internal error: a stale component id was used");
  return component;
}

// As object_at, but NO_OBJECT gives the root.
static inline const Object *object_or_root(const Scene *scene, ObjectId id) {
  return id_is_none(id) ? &scene->root : object_at(scene, id);
}

static inline bool object_is_within(const Object *object, const Object *top) {
  while (object->depth > top->depth) object = object->local.parent;
  return object == top;
}

// The next object within `top` after all of `object`'s descendants, or NULL.
static inline Object *subtree_skip(const Object *top, const Object *object) {
  while (object != top && !object->sibling.next) object = object->local.parent;
  return object == top ? NULL : object->sibling.next;
}

static inline Object *subtree_next(const Object *top, const Object *object) {
  return object->children.first ? object->children.first : subtree_skip(top, object);
}

// Declares `object` as `top` and then each descendant, parents first.
#define subtree_each(object, top) for (Object *object = (top); object; object = subtree_next(top, object))

// object.c
Object *object_for_edit(Scene *scene, ObjectId id);
void object_release(Scene *scene, Object *object);

// component.c
Component *component_create(Scene *scene, const ComponentType *type, Settings settings);
void component_sync(Scene *scene, Component *component);
void component_mark_destroyed(Scene *scene, Component *component);
void component_release(Scene *scene, Component *component);
const char *component_set_enabled(Scene *scene, void *owner, Value value);

// The first row of every table but a singleton's.
#define ENABLED_PROPERTY                                                                                               \
  {                                                                                                                    \
    "enabled", PROPERTY_BOOLEAN, .initial = {.boolean = true}, .field = offsetof(Component, enabled),                  \
                                 .set = component_set_enabled                                                          \
  }

// singleton.c
void singletons_create(Scene *scene);
void singletons_reset(Scene *scene);
Component *singleton_of(const Scene *scene, const ComponentType *type);

// components/clock.c
void clock_begin_tick(Scene *scene);
// Counts one step of simulated time, which `now` shows from the next tick on, and returns its length.
double clock_step(Scene *scene);
