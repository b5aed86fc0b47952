// Reads a watched field. Pushing a string could allocate, so a name is found by iterating over its table.
#include <stdio.h>

#include "hash.h"
#include "model/handles.h"
#include "model/instances.h"
#include "vm/vectors.h"
#include "watched_field.h"

#define DESCRIBE(text_or_null, ...)                                                                                    \
  ((text_or_null) ? (void)snprintf((text_or_null)->text, sizeof(text_or_null)->text, __VA_ARGS__) : (void)0)

static uint64_t read_nil(FieldText *text) {
  DESCRIBE(text, "nil");
  return 0;
}

static uint64_t read_boolean(bool value, FieldText *text) {
  DESCRIBE(text, "%s", value ? "true" : "false");
  return hash_u64(LUA_TBOOLEAN, value);
}

// Adding 0 turns -0 into 0, which Lua takes for the same number.
static uint64_t read_number(double number, FieldText *text) {
  DESCRIBE(text, "%.14g", number);
  return hash_double(LUA_TNUMBER, number + 0.0);
}

static uint64_t read_string(const char *bytes, size_t size, FieldText *text) {
  DESCRIBE(text, "\"%.80s\"", bytes);
  return hash_bytes(LUA_TSTRING, bytes, size);
}

static uint64_t read_vector(Coordinates vector, FieldText *text) {
  uint64_t hash = LUA_TUSERDATA;
  DESCRIBE(text, "%s", coordinates_type(vector.count));
  for (int axis = 0; axis < vector.count; axis++) {
    hash = hash_double(hash, vector.at[axis] + 0.0);
    size_t length = text ? strlen(text->text) : 0;
    if (text)
      snprintf(text->text + length, sizeof text->text - length, "%s%.9g%s", axis ? ", " : "(", vector.at[axis],
               axis + 1 == vector.count ? ")" : "");
  }
  return hash;
}

static int axis_of(const FieldStep *step) {
  return step->kind == FIELD_BY_NAME ? coordinate_named(step->name.bytes) : MAX_COORDINATES;
}

static uint64_t read_vector_property(const WatchedField *field, Coordinates vector, FieldText *text) {
  if (field->steps.count == 0) return read_vector(vector, text);
  int axis = axis_of(&field->steps.items[0]);
  return axis < vector.count ? read_number(vector.at[axis], text) : read_nil(text);
}

static uint64_t hash_other_property(PropertyType type, Value value) {
  if (type == PROPERTY_POINTS) return hash_bytes(1, value.points.items, (size_t)value.points.count * sizeof(Vec2));
  if (property_type_is_grid(type)) return hash_bytes(1, value.grid.items, grid_size(value.grid) * sizeof(double));
  if (type == PROPERTY_SHADERS) return hash_u64((uint64_t)value.shaders.count, (uintptr_t)value.shaders.items);
  if (type != PROPERTY_STRINGS) return hash_bytes(1, &value.rotation, property_type_size(type));
  uint64_t hash = 1;
  for (int i = 0; i < value.strings.count; i++) hash = hash_text(hash, value.strings.items[i]);
  return hash;
}

static uint64_t read_property(const WatchedField *field, Value value, FieldText *text) {
  if (value.is_nil) return read_nil(text);
  PropertyType type = value_type(field->property, value);
  if (type == PROPERTY_CHOICE) value.string = field->property->choices[value.choice];
  switch (type) {
  case PROPERTY_BOOLEAN: return read_boolean(value.boolean, text);
  case PROPERTY_NUMBER:
  case PROPERTY_INTEGER: return read_number(value.number, text);
  case PROPERTY_CHOICE:
  case PROPERTY_STRING: return read_string(value.string, strlen(value.string), text);
  case PROPERTY_VECTOR:
  case PROPERTY_SCALE:
  case PROPERTY_RANGE: return read_vector_property(field, vec2_coordinates(value.vector), text);
  case PROPERTY_VECTOR3:
  case PROPERTY_SCALE3: return read_vector_property(field, vec3_coordinates(value.vector3), text);
  case PROPERTY_ROTATION: return read_vector_property(field, quat_coordinates(value.rotation), text);
  default: DESCRIBE(text, "(a value)"); return hash_other_property(type, value);
  }
}

static uint64_t read_component(const WatchedField *field, Scene *scene, FieldText *text) {
  if (!component_exists(scene, field->component) || component_type(scene, field->component) != field->type)
    return read_nil(text);
  Property property = *field->property;
  if (field->reads_setting) property.get = NULL;
  return read_property(field, component_get(scene, field->component, &property), text);
}

// After the past has been changed, the id may belong to another object.
static uint64_t read_object(const WatchedField *field, Scene *scene, FieldText *text) {
  if (!object_exists(scene, field->object) || (uint64_t)object_serial(scene, field->object) != field->identity)
    return read_nil(text);
  PropertyTable table = object_property_table(scene, field->object);
  if ((uintptr_t)field->property - (uintptr_t)table.items >= (size_t)table.count * sizeof(Property))
    return read_nil(text);
  return read_property(field, object_get(scene, field->object, field->property), text);
}

static bool key_is(lua_State *L, int key, Text name) {
  return lua_type(L, key) == LUA_TSTRING && lua_rawlen(L, key) == name.size &&
         memcmp(lua_tostring(L, key), name.bytes, name.size) == 0;
}

// These push what they find, with anything beneath it, or return false. They add what they looked at to the guard.

static bool push_by_name(lua_State *L, int table, Text name, MemoryGuard *guard) {
  bool found = false;
  lua_pushnil(L);
  while (!found && lua_next(L, table))
    if (!(found = key_is(L, -2, name))) lua_pop(L, 1);
  memory_guard_entry(guard, lua_topointer(L, table), found ? lua_topointer(L, -2) : NULL);
  return found;
}

static bool push_upvalue(lua_State *L, int function, Text wanted, MemoryGuard *guard) {
  const char *name;
  for (int number = 1; !lua_iscfunction(L, function) && (name = lua_getupvalue(L, function, number));
       number++, lua_pop(L, 1)) {
    if (strcmp(name, wanted.bytes) != 0) continue;
    memory_guard_upvalue(guard, lua_upvalueid(L, function, number));
    return true;
  }
  return false;
}

static bool push_class(lua_State *L, uint64_t address, MemoryGuard *guard) {
  classes_push_all(L);
  const void *classes = lua_topointer(L, -1);
  bool found = false;
  lua_pushnil(L);
  while (!found && lua_next(L, -2)) {
    lua_pop(L, 1);
    found = (uintptr_t)lua_topointer(L, -1) == address;
  }
  memory_guard_entry(guard, classes, found ? lua_topointer(L, -1) : NULL);
  return found;
}

static bool has_script(lua_State *L, const WatchedField *field) {
  return field->root == ROOT_SCRIPT && field->slot < instances_of(L)->pool.count &&
         instance_at(L, field->slot)->serial == field->identity;
}

static bool push_root(lua_State *L, WatchedField *field) {
  if (field->root == ROOT_GLOBALS) return lua_rawgeti(L, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
  if (field->root == ROOT_CLASS) return push_class(L, field->identity, &field->guard);
  if (field->root == ROOT_MODULES)
    return push_by_name(L, LUA_REGISTRYINDEX, (Text){LUA_LOADED_TABLE, sizeof LUA_LOADED_TABLE - 1}, &field->guard);
  field->had_script = has_script(L, field);
  if (field->had_script) instance_push_self(L, field->slot);
  return field->had_script;
}

static bool push_step(lua_State *L, int owner, const FieldStep *step, MemoryGuard *guard) {
  if (step->kind == FIELD_UPVALUE) return lua_isfunction(L, owner) && push_upvalue(L, owner, step->name, guard);
  Coordinates vector;
  if (to_coordinates(L, owner, &vector) && axis_of(step) < vector.count) {
    lua_pushnumber(L, vector.at[axis_of(step)]);
    return true;
  }
  if (!lua_istable(L, owner)) return false;
  if (step->kind == FIELD_BY_NAME) return push_by_name(L, owner, step->name, guard);
  if (step->kind == FIELD_METATABLE) {
    memory_guard_table(guard, lua_topointer(L, owner));
    return lua_getmetatable(L, owner);
  }
  memory_guard_item(guard, lua_topointer(L, owner), step->number);
  return lua_rawgeti(L, owner, step->number);
}

static uint64_t read_value(lua_State *L, FieldText *text) {
  Coordinates vector;
  if (lua_isnil(L, -1)) return read_nil(text);
  if (lua_isboolean(L, -1)) return read_boolean(lua_toboolean(L, -1), text);
  if (lua_type(L, -1) == LUA_TSTRING) return read_string(lua_tostring(L, -1), lua_rawlen(L, -1), text);
  if (to_coordinates(L, -1, &vector)) return read_vector(vector, text);
  if (lua_isinteger(L, -1)) {
    DESCRIBE(text, "%lld", (long long)lua_tointeger(L, -1));
    return hash_u64(LUA_TNIL, (uint64_t)lua_tointeger(L, -1));
  }
  if (lua_type(L, -1) == LUA_TNUMBER) return read_number(lua_tonumber(L, -1), text);
  DESCRIBE(text, "(a %s)", luaL_typename(L, -1));
  return hash_u64(LUA_TTABLE, (uintptr_t)lua_topointer(L, -1));
}

uint64_t watched_field_read(WatchedField *field, Game *game, FieldText *text) {
  if (field->property)
    return (field->root == ROOT_OBJECT ? read_object : read_component)(field, game->model.scene, text);
  lua_State *L = game->inspection_thread;
  int slot = lua_gettop(L) + 1;
  memory_guard_reset(&field->guard);
  bool found = push_root(L, field);
  for (int i = 0; found && i < field->steps.count; i++) {
    lua_copy(L, -1, slot);
    lua_settop(L, slot);
    found = push_step(L, slot, &field->steps.items[i], &field->guard);
  }
  uint64_t hash = found ? read_value(L, text) : read_nil(text);
  lua_settop(L, slot - 1);
  return hash;
}

bool watched_field_may_have_changed(const WatchedField *field, Game *game) {
  return field->property || has_script(game->inspection_thread, field) != field->had_script ||
         !memory_guard_holds(&field->guard);
}
