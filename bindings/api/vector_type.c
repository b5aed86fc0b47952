#include "vector_type.h"

#include <stdio.h>

#include "vm/suggest.h"

typedef struct VectorText {
  char text[112];
} VectorText;

void vector_self_error(lua_State *L, const char *type, const char *method) {
  vm_error(L, "%s: call it on a %s with ':', as in %c:%s(...)", method, type, type[0], method);
}

// Only the type's own values have these metamethods, and scripts cannot get at them.
static Coordinates self_of(lua_State *L) {
  Coordinates self = {0};
  to_coordinates(L, 1, &self);
  return self;
}

int vector_unpack(lua_State *L) {
  Coordinates self = self_of(L);
  for (int axis = 0; axis < self.count; axis++) lua_pushnumber(L, self.at[axis]);
  return self.count;
}

// Adding zero turns -0 into 0.
static VectorText text_of(Coordinates value) {
  VectorText result;
  size_t length = (size_t)snprintf(result.text, sizeof result.text, "%s(", coordinates_type(value.count));
  for (int axis = 0; axis < value.count; axis++)
    length += (size_t)snprintf(result.text + length, sizeof result.text - length, "%.14g%s", value.at[axis] + 0.0,
                               axis + 1 < value.count ? ", " : ")");
  return result;
}

static int to_string(lua_State *L) {
  vm_push_string(L, text_of(self_of(L)).text);
  return 1;
}

static int equals(lua_State *L) {
  Coordinates left, right;
  lua_pushboolean(L, to_coordinates(L, 1, &left) && to_coordinates(L, 2, &right) && coordinates_equal(left, right));
  return 1;
}

static int concatenate(lua_State *L) {
  Coordinates own = {0}, other;
  if (!to_coordinates(L, 1, &own)) to_coordinates(L, 2, &own);
  for (int index = 1; index <= 2; index++) {
    if (!lua_isstring(L, index) && !to_coordinates(L, index, &other))
      type_error(L, index, lua_pushfstring(L, "%s ..", coordinates_type(own.count)), "a string");
    luaL_tolstring(L, index, NULL);
  }
  lua_concat(L, 2);
  return 1;
}

static int axis_named(const ValueHead *key) { return coordinate_named((char[]){value_to_character(key), '\0'}); }
static int axis_of_key(lua_State *L) { return axis_named(stack_at(L, 2)); }

// For a vec2 or a vec3.
static bool read_coordinate(lua_State *L, const void *self, const ValueHead *key, const ValueHead *member,
                            ValueHead *result) {
  (void)L, (void)member;
  bool is_flat = *(const uint32_t *)self == TAG_VEC2;
  int axis = axis_named(key);
  if (axis >= (is_flat ? 2 : 3)) return false;
  Vec3 v = is_flat ? vec3_in_plane(((const LuaVec2 *)self)->value) : ((const LuaVec3 *)self)->value;
  slot_set_number(result, axis == 0 ? v.x : axis == 1 ? v.y : v.z);
  return true;
}

// Its upvalue is the table of methods.
static int get_field(lua_State *L) {
  static const char *const names[] = {"x", "y", "z", "w"};
  static const char *const keys[] = {"'x', 'y' or a method's name as the key",
                                     "'x', 'y', 'z' or a method's name as the key",
                                     "'x', 'y', 'z', 'w' or a method's name as the key"};
  int axis = axis_of_key(L);
  const ValueHead *method = table_peek_name(stack_at(L, lua_upvalueindex(1)), stack_at(L, 2));
  if (method) {
    stack_push(L, method);
    return 1;
  }
  Coordinates self = self_of(L);
  if (axis < self.count) return return_number(L, self.at[axis]);
  const char *type = coordinates_type(self.count);
  if (lua_type(L, 2) != LUA_TSTRING) type_error(L, 2, type, keys[CLAMP(self.count, 2, 4) - 2]);
  Suggestion suggestion = suggestion_for(lua_tostring(L, 2));
  for (axis = 0; axis < self.count; axis++) suggestion_offer(&suggestion, names[axis]);
  suggestion_offer_keys(&suggestion, L, lua_upvalueindex(1));
  unknown_name_error(L, type, "field", &suggestion);
}

static int set_field(lua_State *L) {
  Coordinates wanted = self_of(L);
  int axis = axis_of_key(L);
  if (axis < wanted.count && lua_type(L, 3) == LUA_TNUMBER) wanted.at[axis] = lua_tonumber(L, 3);
  VectorText example = wanted.count == 4 ? (VectorText){"quat.euler(x, y, z)"} : text_of(wanted);
  vm_error(L, "cannot set '%s' of a %s, which is immutable; assign a whole new one: %s",
           lua_isstring(L, 2) ? lua_tostring(L, 2) : "?", coordinates_type(wanted.count), example.text);
}

RegistryKey vector_type_create(lua_State *L, int count, const luaL_Reg *operators, const luaL_Reg *methods) {
  static const luaL_Reg shared[] = {
      {"__eq", equals}, {"__concat", concatenate}, {"__tostring", to_string}, {"__newindex", set_field}, {NULL, NULL}};
  lua_newtable(L);
  vm_set_functions(L, methods);
  vm_new_metatable(L, coordinates_type(count), shared);
  vm_set_functions(L, operators);
  lua_pushvalue(L, -2);
  lua_pushcclosure(L, get_field, 1);
  lua_setfield(L, -2, "__index");
  if (count <= 3)
    vm_of(L)->shortcuts.indexing[count == 2 ? TAG_VEC2 : TAG_VEC3] = (IndexShortcut){get_field, read_coordinate};
  return registry_add(L);
}
