// Setting one property or field, by the same assignment that a script would make.
#include "edits.h"

#include "component_ref.h"
#include "model/handles.h"
#include "model/instances.h"
#include "vm/vectors.h"

enum { OWNER = 1, VALUE };

// Pushes the object or component that the edit names, and returns whether it is a script's `self`.
static bool push_owner(lua_State *L, const GameEdit *edit) {
  ObjectId object = edit->object ? object_with_serial(scene_of(L), edit->object) : NO_OBJECT;
  if (edit->object && id_is_none(object)) vm_error(L, "the object has been destroyed");
  if (edit->object && edit->component == EDIT_OBJECT_ITSELF) {
    object_push(L, object);
    return false;
  }
  ComponentRef ref = component_ref_at(L, object, edit->component);
  if (!component_ref_exists(ref)) vm_error(L, "the component has been destroyed");
  if (ref.slot) {
    instance_push_self(L, ref.slot);
  } else {
    component_push(L, ref.builtin);
  }
  return ref.slot != 0;
}

// Replaces the source on top of the stack with its results. Its arguments are the stack's first values.
static void evaluate(lua_State *L, int argument_count) {
  if (luaL_loadbufferx(L, lua_tostring(L, -1), lua_rawlen(L, -1), "=inspector", "t") != LUA_OK) lua_error(L);
  lua_replace(L, -2);
  for (int i = 1; i <= argument_count; i++) lua_pushvalue(L, i);
  lua_call(L, argument_count, LUA_MULTRET);
}

// A script's fields have no declared types, so check here that a typing mistake cannot change a field's type or remove
// it.
static void match_type(lua_State *L, int old, const char *field) {
  Coordinates vector;
  if (to_coordinates(L, old, &vector)) {
    push_coordinates(L, check_coordinates(L, VALUE, vector.count, field));
    lua_replace(L, VALUE);
  } else if (lua_isnil(L, old)) {
    vm_error(L, "%s: there is no such field", field);
  } else if (lua_type(L, VALUE) != lua_type(L, old) || isnan(lua_tonumber(L, VALUE))) {
    type_error(L, VALUE, field, describe_type(L, old).text);
  }
}

static void set_field(lua_State *L, const char *field) {
  const char *dot = field[0] == '[' ? "" : ".";
  lua_pushfstring(L, "local self = ... return self%s%s", dot, field);
  evaluate(L, OWNER);
  match_type(L, lua_gettop(L), field);
  lua_pushfstring(L, "local self, value = ... self%s%s = value", dot, field);
  evaluate(L, VALUE);
}

void edit_set(Game *game, const GameEdit *edit) {
  lua_State *L = game_lua(game);
  bool is_script = push_owner(L, edit);
  lua_pushfstring(L, "return %s", edit->text);
  evaluate(L, 0);
  if (lua_gettop(L) > VALUE) vm_error(L, "%s: expected one value, got %d", edit->field, lua_gettop(L) - OWNER);
  lua_settop(L, VALUE);
  if (is_script) {
    set_field(L, edit->field);
  } else {
    vm_push_string(L, edit->field);
    lua_insert(L, VALUE);
    lua_settable(L, OWNER);
  }
  lua_settop(L, 0);
}
