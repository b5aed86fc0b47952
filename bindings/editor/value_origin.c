#include "value_origin.h"

#include "debug/component_ref.h"
#include "debug/inspector_model.h"
#include "game_edit.h"
#include "model/current_scene.h"
#include "model/descriptions.h"
#include "model/instances.h"
#include "model/origins.h"
#include "usage.h"

#define NEEDS_RUNNING_GAME "can be set only while the game runs"

// The description is on top of the stack.
static ValueOrigin origin_of_property(lua_State *L, PropertyTable table, const char *name) {
  const Property *property = property_find(table, name);
  if (!property || !property_is_described(property)) return (ValueOrigin){.refusal = NEEDS_RUNNING_GAME};
  const Description *description = description_at(L, -1);
  char *old = description ? literal_of_property(property, description_value(description, property)) : NULL;
  return (ValueOrigin){site_of_description(L), old, .is_builtin = true};
}

static ValueOrigin origin_in_singleton(lua_State *L, const ComponentType *type, const char *name) {
  const Property *property = property_find(type->properties, name);
  current_scene_push_description(L);
  int scene = lua_gettop(L);
  if (type == &scene_settings_type) return origin_of_property(L, type->properties, name);
  if (!type->listed || !property || !property_is_described(property))
    return (ValueOrigin){.refusal = NEEDS_RUNNING_GAME};
  description_push_parts(L, scene);
  for (int position = (int)lua_rawlen(L, -1); position > 0; position--, lua_pop(L, 1)) {
    lua_rawgeti(L, -1, position);
    if (description_at(L, -1)->type == type) return origin_of_property(L, type->properties, name);
  }
  return (ValueOrigin){description_at(L, scene)->site, .is_builtin = true, .unlisted = type->name};
}

// Pushes the key and the value that the field's path begins with, if the value on top of the stack is a table that has
// them. Indexing would allocate a string.
static bool push_first_key(lua_State *L, const char *field) {
  if (!lua_istable(L, -1)) return false;
  size_t length = strcspn(field, ".[");
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
    if (lua_type(L, -2) == LUA_TSTRING && lua_rawlen(L, -2) == length &&
        memcmp(lua_tostring(L, -2), field, length) == 0)
      return true;
  return false;
}

static ValueOrigin origin_of_field(lua_State *L, int slot, const char *field, bool follows_default) {
  bool is_nested = strpbrk(field, ".[") != NULL;
  origin_push_script(L, slot);
  int description = lua_gettop(L), site = description_at(L, description)->site;
  description_push_held(L, description, DESCRIPTION_VALUES);
  if (!push_first_key(L, field)) {
    if (strcmp(field, "enabled") == 0) return (ValueOrigin){.site = site, .old = literal_of_boolean(true)};
    description_push_held(L, description, DESCRIPTION_SOURCE);
    if (follows_default || is_nested) site = class_at(L, -1)->site;
    class_push(L, -1, CLASS_DEFAULTS);
    if (!push_first_key(L, field))
      return (ValueOrigin){.refusal = "is set by the script's code, and has no default to change"};
  }
  return (ValueOrigin){.site = site, .old = is_nested ? NULL : literal_of_lua_value(L)};
}

static ValueOrigin find(lua_State *L, const SourceValue *value, bool follows_default) {
  const Scene *scene = scene_of(L);
  if (!id_is_none(value->object) && !object_alive(scene, value->object))
    return (ValueOrigin){.refusal = "belongs to an object that has been destroyed"};
  if (!id_is_none(value->object) && value->component == EDIT_OBJECT_ITSELF) {
    origin_push_object(L, value->object);
    return origin_of_property(L, object_property_table(scene, value->object), value->field);
  }
  ComponentRef ref = component_ref_at(L, value->object, value->component);
  if (!component_ref_exists(ref)) return (ValueOrigin){.refusal = "belongs to a component that has been destroyed"};
  if (ref.slot) return origin_of_field(L, ref.slot, value->field, follows_default);
  const ComponentType *type = component_type(scene, ref.builtin);
  if (type->singleton_name) return origin_in_singleton(L, type, value->field);
  // A component that no description made may have the index of one that did.
  origin_push_component(L, ref.builtin);
  if (description_at(L, -1) && description_at(L, -1)->type != type) lua_pushnil(L);
  return origin_of_property(L, type->properties, value->field);
}

ValueOrigin value_origin_find(lua_State *L, const SourceValue *value, bool follows_default) {
  int top = lua_gettop(L);
  ValueOrigin origin = find(L, value, follows_default);
  lua_settop(L, top);
  return origin;
}
