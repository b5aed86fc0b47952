#include "component_ref.h"

#include "model/instances.h"
#include "scene_world3.h"

ComponentRef component_ref_of(const Scene *scene, ComponentId id) {
  return component_type(scene, id) == &script_type ? (ComponentRef){.slot = script_slot(scene, id)}
                                                   : (ComponentRef){.builtin = id};
}

// Recordings store positions, so the singletons that are newer than release 0.1.0 come after the systems.
typedef enum SingletonGroup { SINGLETONS_2D, SINGLETONS_PERSISTENT, SINGLETONS_3D } SingletonGroup;

static SingletonGroup group_of(const ComponentType *type) {
  return type->space == SPACE_3D ? SINGLETONS_3D : type->persistent ? SINGLETONS_PERSISTENT : SINGLETONS_2D;
}

// Counts `position` down over the singletons of one kind, and returns the one at which it was 0.
static ComponentId singleton_at(const Scene *scene, SingletonGroup group, int *position) {
  for (const ComponentType *const *type = builtin_types(); *type; type++) {
    if ((*type)->singleton_name && group_of(*type) == group && (*position)-- == 0) return singleton_id(scene, *type);
  }
  return NO_COMPONENT;
}

static ComponentRef scene_component_at(lua_State *L, int position) {
  ComponentId singleton = singleton_at(scene_of(L), SINGLETONS_2D, &position);
  if (!id_is_none(singleton)) return (ComponentRef){.builtin = singleton};
  array_each (slot, instances_of(L)->systems)
    if (!instance_at(L, *slot)->destroyed && position-- == 0) return (ComponentRef){.slot = *slot};
  singleton = singleton_at(scene_of(L), SINGLETONS_PERSISTENT, &position);
  if (id_is_none(singleton) && scene_world3_if_any(scene_of(L)))
    singleton = singleton_at(scene_of(L), SINGLETONS_3D, &position);
  return (ComponentRef){.builtin = singleton};
}

ComponentRef component_ref_at(lua_State *L, ObjectId object, int position) {
  if (position < 0) return (ComponentRef){0};
  if (id_is_none(object)) return scene_component_at(L, position);
  const Scene *scene = scene_of(L);
  ComponentId id = component_first(scene, object);
  for (; position > 0 && !id_is_none(id); position--) id = component_next(scene, id);
  return id_is_none(id) ? (ComponentRef){0} : component_ref_of(scene, id);
}

const char *component_ref_name(lua_State *L, ComponentRef ref) {
  if (ref.slot) return instance_at(L, ref.slot)->class->name;
  const ComponentType *type = component_type(scene_of(L), ref.builtin);
  return type->singleton_name ? type->singleton_name : type->name;
}
