// Reads a traced property from the running game. Pushing a string may run the garbage collector, which would change the
// simulation, so a key is found by iterating over its table.
#include <stdio.h>

#include "component_ref.h"
#include "game/game_state.h"
#include "model/handles.h"
#include "model/instances.h"
#include "traced_property.h"
#include "vm/vectors.h"

#define NO_VALUE ((TraceValue){.kind = TRACE_NONE})

// Whether this failed lookup got further than all earlier ones. Only the deepest failure is explained to the user.
static bool is_furthest_miss(TracedProperty *traced, int depth_reached) {
  if (traced->found || depth_reached <= traced->depth_reached) return false;
  traced->depth_reached = depth_reached;
  return true;
}

static TraceValue text_value(const char *text) { return (TraceValue){TRACE_TEXT, .text = {text, strlen(text)}}; }

static TraceValue object_value(const Scene *scene, ObjectId object) {
  return object_alive(scene, object) ? text_value(object_name(scene, object)) : NO_VALUE;
}

static TraceValue component_value(const Scene *scene, ComponentId id) {
  return component_alive(scene, id) ? object_value(scene, component_object(scene, id)) : NO_VALUE;
}

static TraceValue builtin_value(TracedProperty *traced, const Scene *scene, const Property *property, Value value) {
  Coordinates vector = {.count = property ? property_axis_count(property) : 0};
  if (!property || (traced->keys.count > 1 && trace_key_axis(&traced->keys.items[1]) >= vector.count)) {
    if (is_furthest_miss(traced, REACHED_OBJECT))
      snprintf(traced->why_not.text, sizeof traced->why_not.text, "only a GameObject3D has that");
    return NO_VALUE;
  }
  traced->found = true;
  if (value.is_nil || (value.is_name && traced->keys.count > 1)) return NO_VALUE;
  memcpy(vector.at, &value.rotation, (size_t)vector.count * sizeof(double));
  if (traced->keys.count > 1)
    return (TraceValue){TRACE_NUMBER, .number = vector.at[trace_key_axis(&traced->keys.items[1])]};
  switch (value_type(property, value)) {
  case PROPERTY_BOOLEAN: return (TraceValue){TRACE_BOOLEAN, .boolean = value.boolean};
  case PROPERTY_NUMBER:
  case PROPERTY_INTEGER: return (TraceValue){TRACE_NUMBER, .number = value.number};
  case PROPERTY_CHOICE: return text_value(property->choices[value.choice]);
  case PROPERTY_STRING: return text_value(value.string);
  case PROPERTY_OBJECT: return object_value(scene, value.object);
  case PROPERTY_COMPONENT: return component_value(scene, value.component);
  default: return (TraceValue){TRACE_VECTOR, .vector = vector};
  }
}

// Replaces the value on top of the stack with its field, or returns false and leaves it.
static bool descend(lua_State *L, const TraceKey *key) {
  Coordinates vector;
  if (to_coordinates(L, -1, &vector) && trace_key_axis(key) < vector.count) {
    lua_pushnumber(L, vector.at[trace_key_axis(key)]);
  } else if (!lua_istable(L, -1)) {
    return false;
  } else if (key->name) {
    bool found = false;
    for (lua_pushnil(L); !found && lua_next(L, -2); found ? lua_remove(L, -2) : lua_pop(L, 1))
      found = lua_type(L, -2) == LUA_TSTRING && strcmp(lua_tostring(L, -2), key->name) == 0;
    if (!found) return false;
  } else if (lua_rawgeti(L, -1, key->index) == LUA_TNIL) {
    lua_pop(L, 1);
    return false;
  }
  lua_replace(L, -2);
  return true;
}

static void explain_missing_key(TracedProperty *traced, lua_State *L, const TraceKey *key) {
  if (!key->name) {
    snprintf(traced->why_not.text, sizeof traced->why_not.text, "there was no item [%lld]", (long long)key->index);
    return;
  }
  Suggestion suggestion = suggestion_for(key->name);
  if (lua_istable(L, -1)) suggestion_offer_keys(&suggestion, L, -1);
  explain_unknown_name(&traced->why_not, "there was no field", &suggestion);
}

// Converts the value on top of the stack. Returns false for a type that a trace cannot hold, such as a table.
static bool read_value(lua_State *L, TraceValue *result) {
  const ObjectHandle *object = vm_to_tagged(L, -1, TAG_OBJECT);
  const ComponentHandle *component = component_handle(L, -1);
  int slot = instance_slot(L, -1);
  if (lua_isboolean(L, -1)) {
    *result = (TraceValue){TRACE_BOOLEAN, .boolean = lua_toboolean(L, -1)};
  } else if (lua_isinteger(L, -1)) {
    *result = (TraceValue){TRACE_INTEGER, .integer = lua_tointeger(L, -1)};
  } else if (lua_type(L, -1) == LUA_TNUMBER) {
    *result = (TraceValue){TRACE_NUMBER, .number = lua_tonumber(L, -1)};
  } else if (lua_type(L, -1) == LUA_TSTRING) {
    *result = (TraceValue){TRACE_TEXT, .text = {lua_tostring(L, -1), lua_rawlen(L, -1)}};
  } else if (object) {
    *result = object_value(scene_of(L), object->id);
  } else if (component || slot) {
    *result = component_value(scene_of(L), component ? component->id : instance_at(L, slot)->component);
  } else if (to_coordinates(L, -1, &result->vector)) {
    result->kind = TRACE_VECTOR;
  } else {
    return false;
  }
  return true;
}

static TraceValue script_value(TracedProperty *traced, lua_State *L, int slot) {
  if (traced->keys.count == 1 && strcmp(traced->keys.items[0].name, "enabled") == 0) {
    traced->found = true;
    return (TraceValue){TRACE_BOOLEAN, .boolean = instance_at(L, slot)->enabled};
  }
  instance_push_self(L, slot);
  int depth = 0;
  while (depth < traced->keys.count && descend(L, &traced->keys.items[depth])) depth++;
  TraceValue result = NO_VALUE;
  if (depth < traced->keys.count) {
    if (is_furthest_miss(traced, REACHED_COMPONENT + depth)) explain_missing_key(traced, L, &traced->keys.items[depth]);
  } else if (read_value(L, &result)) {
    traced->found = true;
  } else if (is_furthest_miss(traced, REACHED_COMPONENT + depth)) {
    snprintf(traced->why_not.text, sizeof traced->why_not.text, "it was a %s%s", luaL_typename(L, -1),
             lua_istable(L, -1) ? "; name one of its fields" : "");
  }
  lua_pop(L, 1);
  return result;
}

// Searching by name is slow, so the object that was found is reused while it is alive and still has that name.
static bool find_object(TracedProperty *traced, const Scene *scene) {
  if (!object_alive(scene, traced->object) || strcmp(object_name(scene, traced->object), traced->path) != 0)
    traced->object = object_find_anywhere(scene, traced->path);
  if (!id_is_none(traced->object)) return true;
  if (!is_furthest_miss(traced, REACHED_SCENE)) return false;
  Suggestion suggestion = suggestion_for(traced->path);
  for (ObjectId id = object_next_created(scene, NO_OBJECT); !id_is_none(id); id = object_next_created(scene, id))
    suggestion_offer(&suggestion, object_name(scene, id));
  explain_unknown_name(&traced->why_not, "there was no object", &suggestion);
  return false;
}

static bool is_wanted(const TracedProperty *traced, lua_State *L, ComponentRef ref) {
  if (ref.slot) return !traced->type && strcmp(component_ref_name(L, ref), traced->component_name) == 0;
  return traced->type && component_is(scene_of(L), ref.builtin, traced->type) &&
         property_find(component_type(scene_of(L), ref.builtin)->properties, traced->property->name);
}

static ComponentRef find_component(TracedProperty *traced, lua_State *L) {
  ComponentRef ref;
  for (int position = 0; component_ref_exists(ref = component_ref_at(L, traced->object, position)); position++)
    if (is_wanted(traced, L, ref)) return ref;
  if (!is_furthest_miss(traced, REACHED_OBJECT)) return ref;
  Suggestion suggestion = suggestion_for(traced->component_name);
  for (int position = 0; component_ref_exists(ref = component_ref_at(L, traced->object, position)); position++)
    suggestion_offer(&suggestion, component_ref_name(L, ref));
  for (int i = 0; traced->path && i < object_properties.count; i++)
    suggestion_offer(&suggestion, object_properties.items[i].name);
  explain_unknown_name(&traced->why_not, traced->path ? "the object had no component" : "there was no system",
                       &suggestion);
  return ref;
}

TraceValue traced_property_read(TracedProperty *traced, Game *game) {
  lua_State *L = game->inspection_thread;
  Scene *scene = game->model.scene;
  if (traced->path && !find_object(traced, scene)) return NO_VALUE;
  const Property *property = traced->property;
  if (!traced->component_name) {
    property = property_find(object_property_table(scene, traced->object), property->name);
    return builtin_value(traced, scene, property, property ? object_get(scene, traced->object, property) : (Value){0});
  }
  ComponentRef ref = find_component(traced, L);
  if (!component_ref_exists(ref)) return NO_VALUE;
  if (ref.slot) return script_value(traced, L, ref.slot);
  property = property_find(component_type(scene, ref.builtin)->properties, property->name); // if a base type was named
  return builtin_value(traced, scene, property, component_get(scene, ref.builtin, property));
}

const char *traced_property_never_found(const TracedProperty *traced) {
  return traced->found || traced->depth_reached == REACHED_NOTHING ? NULL : traced->why_not.text;
}
