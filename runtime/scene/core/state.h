// The data of a scene. Objects and components are blocks in the arena, and never move.
#pragma once

#include "family.h"
#include "id_table.h"
#include "intern_table.h"
#include "list.h"

// The start of every object's struct; see ObjectType. Its size counts towards the cost of a body in memory_test.c.
struct Object {
  ObjectId id;
  const char *name, *tag;
  int index_children[OBJECT_INDEX_COUNT][2], index_parents[OBJECT_INDEX_COUNT]; // see object_index.c
  bool active;
  bool destroyed : 1;
  bool active_in_hierarchy : 1; // it and all its ancestors are active, and it is not destroyed
  bool is_3d : 1;               // the root is not, though it is the parent of both kinds
  unsigned depth : 14;          // 0 for the root
  int64_t serial : 39;          // rises in creation order
  const char *key;
  Object *parent; // NULL only for the root
  LIST(Object) children;
  LINK(Object) sibling, created;
  LIST(Component) components;
  int64_t teleported_in; // the tick that shows its last teleport; see scene_coming_tick
};

_Static_assert(SCENE_MAX_DEPTH + 1 < 1 << 14, "an object's depth must fit in its field");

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

// Its time is origin + steps / rate, which does not drift as a sum of dt would.
typedef struct Stopwatch {
  double origin, rate;
  int64_t steps;
} Stopwatch;

typedef struct Clock {
  double tick_rate; // ticks per second
  double scale;     // Time.scale
  bool paused;
  bool holds_scale; // from a tick's timers to its end, during which dt follows `held_scale`
  double held_scale;
  int64_t tick, finished_ticks;
  int64_t finished_steps; // of physics
  double now, unscaled_now;
  Stopwatch scaled, unscaled;
  double stepped_at_rate; // steps per simulated second in the last tick, or 0 if it had no step
  double ticked_at_rate;  // the last tick's rate, or 0 before the first
} Clock;

struct Scene {
  Arena *arena;
  const ObjectType *object_types[2]; // by `is_3d`
  const ComponentFamily *const *families;
  int family_count;
  const Assets *assets; // outside the arena; may be NULL
  Clock clock;

  InternTable shared;
  IdTable object_ids, component_ids;
  Object *root;         // the parent of the objects that have none; its id is NO_OBJECT
  LIST(Object) objects; // living, in creation order
  LIST(Component) components;
  LIST(Component) singletons;
  int index_roots[OBJECT_INDEX_COUNT];  // see object_index.c
  ARRAY(struct TypeIndex) type_indices; // see component_index.c
  int object_count;
  int64_t last_serial, last_component_serial;
  int64_t last_serial_of_finished_tick, last_serial_of_earlier_scenes;
  ARRAY(Object *) destroyed_objects; // until the tick ends
  ARRAY(Component *) destroyed_components;

  void *family_states[]; // in the order of `families`
};

static inline const ObjectType *type_of_object(const Scene *scene, const Object *object) {
  return scene->object_types[object->is_3d];
}

// Calls one hook of each family that has it, in order.
#define FAMILIES_CALL(scene, hook, ...)                                                                                \
  for (const ComponentFamily *const *family_ = (scene)->families; *family_; family_++)                                 \
    if ((*family_)->hook) (*family_)->hook(__VA_ARGS__)

static inline const void *scene_intern(Scene *scene, const void *bytes, size_t size) {
  return intern_acquire(scene->arena, &scene->shared, bytes, size);
}

static inline void scene_release_interned(Scene *scene, const void *held) {
  intern_release(scene->arena, &scene->shared, held);
}

// The first tick whose picture will show an edit made now: the current tick, or between ticks the next one.
static inline int64_t scene_coming_tick(const Scene *scene) { return scene->clock.finished_ticks + 1; }

// Whether the object was created in the tick that scene_coming_tick gives.
static inline bool object_is_new(const Scene *scene, const Object *object) {
  return object->serial > scene->last_serial_of_finished_tick;
}

// Updates the fields that an object derives from its parent.
static inline void object_inherit(Object *object) {
  object->depth = object->parent->depth + 1;
  object->active_in_hierarchy = object->parent->active_in_hierarchy && object->active && !object->destroyed;
}

static inline Object *object_lookup(const Scene *scene, ObjectId id) {
  return id_table_find(&scene->object_ids, id.index, id.generation);
}

static inline Component *component_lookup(const Scene *scene, ComponentId id) {
  return id_table_find(&scene->component_ids, id.index, id.generation);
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
  return id_is_none(id) ? scene->root : object_at(scene, id);
}

static inline bool object_is_within(const Object *object, const Object *top) {
  while (object->depth > top->depth) object = object->parent;
  return object == top;
}

// The next object within `top` after all of `object`'s descendants, or NULL.
static inline Object *subtree_skip(const Object *top, const Object *object) {
  while (object != top && !object->sibling.next) object = object->parent;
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

// The `enabled` property, which every type except a singleton must list.
#define ENABLED_PROPERTY                                                                                               \
  {                                                                                                                    \
    "enabled", PROPERTY_BOOLEAN, .initial = {.boolean = true}, .field = offsetof(Component, enabled),                  \
                                 .set = component_set_enabled                                                          \
  }

// singleton.c
void singletons_create(Scene *scene);
void singletons_reset(Scene *scene);
Component *singleton_of(const Scene *scene, const ComponentType *type);

// clock.c
void clock_begin_tick(Scene *scene);
// From here to clock_end_tick, a change of Time.scale does not change dt.
void clock_hold_scale(Scene *scene);
void clock_end_tick(Scene *scene);
// Counts one step of simulated time and returns its length. `now` includes it from the next tick on.
double clock_step(Scene *scene);

// destruction.c
// Runs the callbacks for the destroyed components from position `done` on, and returns how many are now done.
int run_destroy_callbacks(Scene *scene, const ScriptHost *host, int done);
void release_destroyed(Scene *scene, const ScriptHost *host);
