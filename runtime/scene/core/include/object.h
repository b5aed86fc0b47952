// GameObjects and their hierarchy.
//
// An object is alive until it is destroyed. It then still exists, for reading only, until the end of that tick. Reading
// needs an object that exists, and editing needs one that is alive; anything else is a bug in the caller, and is
// checked in release builds too. No function here calls a script.
#pragma once

#include "property.h"

enum { SCENE_MAX_OBJECTS = 1000000, SCENE_MAX_DEPTH = 10000 };

// To spawn a description: create its object, add its components, then do the same for its children; set the properties
// that refer to objects; then call object_finish_spawn on the top one. If a step is refused, destroy the top one.
bool object_create(Scene *scene, ObjectId parent, Settings settings, ObjectId *created, Problem *problem);
bool object3_create(Scene *scene, ObjectId parent, Settings settings, ObjectId *created, Problem *problem);
void object_finish_spawn(Scene *scene, ObjectId id);
// Destroys the object, its descendants and their components. Does nothing if the object is not alive.
void object_destroy(Scene *scene, ObjectId id);

// These two accept any id, even a stale one.
bool object_alive(const Scene *scene, ObjectId id);
bool object_exists(const Scene *scene, ObjectId id);

// An object's parent and children are of its own kind.
bool object_is_3d(const Scene *scene, ObjectId id);
static inline const char *object_kind_name(bool is_3d) { return is_3d ? "GameObject3D" : "GameObject"; }

PropertyTable object_property_table(const Scene *scene, ObjectId id);
Value object_get(Scene *scene, ObjectId id, const Property *property);
// A quicker form for numbers, booleans and vectors. It gives nil if the object does not exist, and may give NaN for
// nil.
Value object_peek(Scene *scene, ObjectId id, const Property *property);
bool object_set(Scene *scene, ObjectId id, const Property *property, Value value, Problem *problem);

const char *object_name(const Scene *scene, ObjectId id);
// NULL if it has none.
const char *object_tag(const Scene *scene, ObjectId id);
// The `id` property: 1, 2, 3 and so on in creation order, never used again.
int64_t object_serial(const Scene *scene, ObjectId id);
// The living object with that serial, or NO_OBJECT. It scans all objects, so it is meant for tools.
ObjectId object_with_serial(const Scene *scene, int64_t serial);

// These return NO_OBJECT at the end. The children of NO_OBJECT are the objects with no parent. A destroyed object
// leaves its parent's list of children at once, but still knows its parent and its own children.
ObjectId object_parent(const Scene *scene, ObjectId id);
ObjectId object_first_child(const Scene *scene, ObjectId id);
ObjectId object_next_sibling(const Scene *scene, ObjectId id);
// Walks `top` and its descendants, parents first. Start with `id` = `top`.
ObjectId object_next_within(const Scene *scene, ObjectId top, ObjectId id);
// Walks the living objects in creation order. Start with NO_OBJECT.
ObjectId object_next_created(const Scene *scene, ObjectId id);

typedef enum ObjectIndex { OBJECTS_BY_NAME, OBJECTS_BY_TAG, OBJECT_INDEX_COUNT } ObjectIndex;

enum { OBJECT_SEARCH_STACK = 32 };

// An iterator over the living objects with one name or tag, in creation order. Its members are private.
typedef struct ObjectSearch {
  const Scene *scene;
  ObjectIndex index;
  const char *text;
  size_t length;
  int64_t last_serial; // of the last result
  const struct Object *stack[OBJECT_SEARCH_STACK];
  int stack_count;
} ObjectSearch;

// Starts a search, which borrows `tag`. It takes logarithmic time, plus constant time for each result.
ObjectSearch objects_with_tag(const Scene *scene, const char *tag);
// Returns NO_OBJECT at the end.
ObjectId object_search_next(ObjectSearch *search);

// Follows names separated by "/" down from an object, or from the root if the path starts with "/" or `from` is
// NO_OBJECT. ".." is the parent and "." the object itself. If siblings share a name, it takes the first from which the
// rest of the path can be followed.
ObjectId object_find(const Scene *scene, ObjectId from, const char *path);
// Scene.find: the earliest created object, at any depth, from whose name the path can be followed.
ObjectId object_find_anywhere(const Scene *scene, const char *path);
