// Components: the built-in types, the scene's singletons, and a slot for scripts. Like objects (object.h), they can be
// read until the tick that destroyed them ends. No function here calls a script.
#pragma once

#include "property.h"

typedef struct ComponentHooks ComponentHooks;

typedef struct ComponentType {
  const char *name;                   // what makes a description
  const char *singleton_name;         // for a type that a scene has exactly one of: what holds its live properties
  bool listed;                        // a singleton whose description is listed in a Scene
  const struct ComponentType *family; // a type that also matches it in searches, or NULL
  PropertyTable properties;           // but for singletons, these include `enabled`
  const ComponentHooks *hooks;        // the scene's own business; NULL for a family, which cannot be made
} ComponentType;

// Every type that scripts can name, families and singletons included. Ends with NULL.
extern const ComponentType *const builtin_types[];

extern const ComponentType rigidbody_type, collider_family, box_collider_type, circle_collider_type,
    capsule_collider_type, polygon_collider_type, edge_collider_type, sprite_collider_type, shape_renderer_type,
    sprite_renderer_type;
extern const ComponentType effector_family, area_effector_type, point_effector_type, buoyancy_effector_type;
// Singletons: Camera, Physics2DSystem (live as Physics2D), Time, and a Scene description's own keys.
extern const ComponentType camera_type, physics_system_type, time_type, scene_settings_type;
// Any script component. Its one property is `enabled`. It is not among builtin_types.
extern const ComponentType script_type;

bool component_add(Scene *scene, ObjectId object, const ComponentType *type, Settings settings, ComponentId *added,
                   Problem *problem);
// For one added to an object that was already there, once the properties that refer to objects are set.
void component_finish_spawn(Scene *scene, ComponentId id);
// Harmless on any id but a singleton's.
void component_destroy(Scene *scene, ComponentId id);

// These three take any id. A component runs while it is alive and enabled, and its object and all above it are active.
bool component_alive(const Scene *scene, ComponentId id);
bool component_exists(const Scene *scene, ComponentId id);
bool component_running(const Scene *scene, ComponentId id);

Value component_get(Scene *scene, ComponentId id, const Property *property);
bool component_set(Scene *scene, ComponentId id, const Property *property, Value value, Problem *problem);

const ComponentType *component_type(const Scene *scene, ComponentId id);
// Whether it is of that type or family.
bool component_is(const Scene *scene, ComponentId id, const ComponentType *type);
// NO_OBJECT for a singleton.
ObjectId component_object(const Scene *scene, ComponentId id);

// An object's components in the order they were added; NO_COMPONENT when there is no more. One destroyed by itself
// leaves at once; those of a destroyed object stay.
ComponentId component_first(const Scene *scene, ObjectId object);
ComponentId component_next(const Scene *scene, ComponentId id);
// Walks the living components of all objects in creation order. Start with NO_COMPONENT.
ComponentId component_next_created(const Scene *scene, ComponentId id);

// A singleton's id is good for as long as the scene.
ComponentId singleton_id(const Scene *scene, const ComponentType *type);
// Applies a singleton's description; what it leaves out returns to its default.
bool singleton_describe(Scene *scene, const ComponentType *type, Settings settings, Problem *problem);

// A number for the script's owner to find its instance by; 0 at first.
int script_slot(const Scene *scene, ComponentId id);
void script_set_slot(Scene *scene, ComponentId id, int slot);
// Which collision and trigger callbacks it has, as REPORT_ flags (physics_collider.h); none at first.
void script_listen(Scene *scene, ComponentId id, int collisions, int triggers);
// Takes the next script that has started or stopped running, or been destroyed, since it was added or last taken.
// Drain it after object_set, component_set and either destroy, to keep dispatch lists and call onEnable and onDisable.
bool script_next_toggled(Scene *scene, ComponentId *toggled);
