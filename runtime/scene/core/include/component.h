// Components of any type, including singletons. Like an object (object.h), a destroyed component can still be read
// until the end of the tick. No function here calls a script.
#pragma once

#include "property.h"

typedef struct ComponentHooks ComponentHooks;

// The kind of object that a component can be on.
typedef enum Space { SPACE_2D, SPACE_3D, SPACE_ANY } Space;

typedef struct ComponentType {
  const char *name;           // the name of the Lua function that describes one
  const char *singleton_name; // for a singleton: the Lua global that holds its live properties; otherwise NULL
  bool listed;                // its description can be listed in a Scene; if it is no singleton, it then gets an object
  bool persistent;            // it is a singleton that keeps its properties when another scene is loaded
  const struct ComponentType *base_type; // its base type, which also matches it in searches; or NULL
  PropertyTable properties;              // these include `enabled`, except in a singleton
  const ComponentHooks *hooks;           // private to the scene; NULL for an abstract type, which cannot be created
  Space space;
} ComponentType;

// Whether a component of that type can be on that kind of object.
bool component_type_fits(const ComponentType *type, bool is_3d, Problem *problem);

bool component_add(Scene *scene, ObjectId object, const ComponentType *type, Settings settings, ComponentId *added,
                   Problem *problem);
// Call it for a component that was added to an existing object, once its properties that refer to objects are set.
void component_finish_spawn(Scene *scene, ComponentId id);
// Accepts any id except a singleton's, and does nothing if the component is already destroyed.
void component_destroy(Scene *scene, ComponentId id);

// These three accept any id, even a stale one. A component is running while it is alive and enabled, and its object and
// all that object's ancestors are active.
bool component_alive(const Scene *scene, ComponentId id);
bool component_exists(const Scene *scene, ComponentId id);
bool component_running(const Scene *scene, ComponentId id);

Value component_get(Scene *scene, ComponentId id, const Property *property);
// A quicker form for numbers, booleans and vectors. It gives nil if the component does not exist, and may give NaN for
// nil.
Value component_peek(Scene *scene, ComponentId id, const Property *property);
bool component_set(Scene *scene, ComponentId id, const Property *property, Value value, Problem *problem);

const ComponentType *component_type(const Scene *scene, ComponentId id);
// Whether the component is of that type, or has it as its base type.
bool component_is(const Scene *scene, ComponentId id, const ComponentType *type);
// NO_OBJECT for a singleton.
ObjectId component_object(const Scene *scene, ComponentId id);

// These walk an object's components in the order in which they were added, and return NO_COMPONENT at the end. A
// component that is destroyed on its own leaves the list at once; those of a destroyed object stay in it.
ComponentId component_first(const Scene *scene, ObjectId object);
ComponentId component_next(const Scene *scene, ComponentId id);
// The first of those on this component's object for which component_is holds.
ComponentId component_sibling_of_type(const Scene *scene, ComponentId id, const ComponentType *type);
// Walks the living components of all objects in creation order. Start with NO_COMPONENT.
ComponentId component_next_created(const Scene *scene, ComponentId id);

typedef struct ComponentIds {
  const ComponentId *items;
  int count;
} ComponentIds;

// The living components for which component_is holds, in creation order. The list is valid until the next call. The
// time taken depends on the result, and on how many components were added or destroyed since the last call for `type`.
ComponentIds components_of_type(Scene *scene, const ComponentType *type);

// A singleton's id is valid for the life of the scene.
ComponentId singleton_id(const Scene *scene, const ComponentType *type);
// Applies a singleton's description. Properties that it leaves out return to their defaults, unless the singleton is
// persistent.
bool singleton_describe(Scene *scene, const ComponentType *type, Settings settings, Problem *problem);
