#include "patch_values.h"

#include "model/fingerprints.h"
#include "model/handles.h"
#include "model/instances.h"
#include "model/plain_data.h"
#include "model/references.h"
#include "model/values.h"

bool patch_setting_differs(lua_State *L, const Change *change, const Property *property) {
  return change->in_full || fingerprint_setting(description_at(L, change->before), property) !=
                                fingerprint_setting(description_at(L, change->after), property);
}

// Setting a placement visits all that is below the object, so a reset that set every one would cost a depth squared.
static bool is_already(Value live, const Property *property, Value wanted) {
  if (property->type == PROPERTY_VECTOR || property->type == PROPERTY_SCALE)
    return vec2_equal(live.vector, wanted.vector);
  if (property->type == PROPERTY_VECTOR3 || property->type == PROPERTY_SCALE3)
    return vec3_equal(live.vector3, wanted.vector3);
  if (property->type == PROPERTY_ROTATION) return quat_equal(live.rotation, wanted.rotation);
  if (property->type == PROPERTY_NUMBER) return live.number == wanted.number;
  return property->type == PROPERTY_BOOLEAN && live.boolean == wanted.boolean;
}

void patch_object_values(lua_State *L, const Change *change) {
  ObjectId id = ((const ObjectHandle *)lua_touserdata(L, change->live))->id;
  const Description *after = description_at(L, change->after);
  if (after->is_3d != object_is_3d(scene_of(L), id))
    vm_error(L, "'%s' cannot become a %s while it runs; restart the game", object_name(scene_of(L), id),
             description_name(after));
  PropertyTable table = description_properties(after);
  for (const Property *property = table.items; property < table.items + table.count; property++) {
    if (!property_is_described(property) || !patch_setting_differs(L, change, property)) continue;
    Value wanted = description_value(description_at(L, change->after), property);
    if (change->in_full && is_already(object_get(scene_of(L), id, property), property, wanted)) continue;
    Problem problem;
    if (!object_set(scene_of(L), id, property, wanted, &problem)) problem_error(L, description_name(after), &problem);
  }
}

// Whether the two values on top of the stack, the earlier beneath, refer to the same things in the same places.
static bool same_references(lua_State *L, const Change *change, int depth) {
  int earlier = lua_gettop(L) - 1, later = earlier + 1;
  const Description *first = description_at(L, earlier), *second = description_at(L, later);
  bool same = lua_rawequal(L, earlier, later);
  vm_reserve_stack(L, LUA_MINSTACK);
  if (same || !first != !second) return same;
  if (first && first->kind == DESCRIBES_REFERENCE) {
    description_push_held(L, earlier, DESCRIPTION_VALUES);
    description_push_held(L, later, DESCRIPTION_VALUES);
    same = lua_rawequal(L, -1, -2);
  } else if (first) {
    lua_pushvalue(L, earlier);
    lua_rawget(L, change->successor);
    same = lua_rawequal(L, -1, later);
  } else if (depth > 0 && lua_istable(L, earlier) && lua_istable(L, later)) {
    same = plain_count(L, earlier) == plain_count(L, later);
    for (lua_pushnil(L); same && lua_next(L, earlier); lua_pop(L, 2)) {
      lua_pushvalue(L, -2);
      lua_rawget(L, later);
      same = same_references(L, change, depth - 1);
    }
  } else {
    same = plain_equal(L, earlier, later);
  }
  lua_settop(L, later);
  return same;
}

// Pushes what each version sets under the key at `key`.
static void push_both(lua_State *L, const Change *change, int key) {
  description_push_entry(L, change->before, DESCRIPTION_VALUES, key);
  description_push_entry(L, change->after, DESCRIPTION_VALUES, key);
}

void patch_property(lua_State *L, const Change *change, const ComponentHandle *handle, const Property *property) {
  vm_push_string(L, property->name);
  push_both(L, change, lua_gettop(L));
  bool refers = description_at(L, -1) || description_at(L, -2);
  if (refers && !change->in_full && same_references(L, change, 0)) return;
  if (description_at(L, -1)) {
    references_set_property(L, change->placed, handle->id, property);
    return;
  }
  Value value = description_value(description_at(L, change->after), property);
  bool is_dead = property->type == PROPERTY_OBJECT && !value.is_nil && !object_alive(scene_of(L), value.object);
  Problem problem;
  if (!is_dead && (refers || patch_setting_differs(L, change, property)) &&
      !component_set(scene_of(L), handle->id, property, value, &problem))
    problem_error(L, handle->type->name, &problem);
}

void patch_component_values(lua_State *L, const Change *change) {
  const ComponentHandle *handle = component_handle(L, change->live);
  PropertyTable properties = handle->type->properties;
  for (int i = 0, top = lua_gettop(L); i < properties.count && component_alive(scene_of(L), handle->id);
       i++, lua_settop(L, top))
    if (property_is_described(&properties.items[i])) patch_property(L, change, handle, &properties.items[i]);
}

static bool script_value_differs(lua_State *L, const Change *change, int key) {
  bool is_builtin = description_at(L, change->after)->class->is_builtin;
  if (is_builtin && fingerprint_functions(L, -1) != fingerprint_functions(L, -2)) return true;
  if (reference_within(L, -1) || reference_within(L, -2)) return !same_references(L, change, REFERENCE_DEPTH);
  return !fingerprints_agree_on_table(L, change->before, change->after, key) && !plain_equal(L, -2, -1);
}

static void patch_script_value(lua_State *L, const Change *change, int slot, int key) {
  push_both(L, change, key);
  if (!script_value_differs(L, change, key)) return;
  if (strcmp(lua_tostring(L, key), "enabled") == 0) {
    instance_set_enabled(L, slot, lua_isnil(L, -1) || lua_toboolean(L, -1));
    return;
  }
  lua_pushvalue(L, key);
  if (lua_isnil(L, -2)) {
    description_push_held(L, change->after, DESCRIPTION_SOURCE);
    class_push(L, -1, CLASS_DEFAULTS);
    lua_getfield(L, -1, lua_tostring(L, key));
    plain_copy(L);
    lua_replace(L, -3);
    lua_pop(L, 1);
  } else {
    lua_pushvalue(L, -2);
  }
  references_resolve_for_script(L, change->placed, slot);
  lua_rawset(L, change->live);
}

// A key that both versions set is looked at once, with the later one's.
void patch_script_values(lua_State *L, const Change *change) {
  int slot = instance_slot(L, change->live), values = lua_gettop(L) + 1, key = values + 1;
  for (int version = 0; version < 2; version++, lua_settop(L, values - 1)) {
    if (description_push_held(L, version ? change->after : change->before, DESCRIPTION_VALUES) == LUA_TNIL) continue;
    for (lua_pushnil(L); !instance_at(L, slot)->destroyed && lua_next(L, values); lua_settop(L, key))
      if (version || description_push_entry(L, change->after, DESCRIPTION_VALUES, key) == LUA_TNIL)
        patch_script_value(L, change, slot, key);
  }
}
