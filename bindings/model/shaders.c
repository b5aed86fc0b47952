#include "shaders.h"

#include "asset_files.h"
#include "values.h"
#include "vm/read_only.h"
#include "vm/suggest.h"

#define MAX_UNIFORM 1e30 // well within a float

typedef struct Shaders {
  RegistryKey metatable;
  int64_t last_serial;
} Shaders;

typedef struct ShaderHandle {
  uint32_t tag;
  ShaderInstance *instance;
} ShaderHandle;

static ShaderHandle *push_empty_handle(lua_State *L) {
  ShaderHandle *handle = lua_newuserdatauv(L, sizeof *handle, 0);
  *handle = (ShaderHandle){TAG_SHADER, NULL};
  registry_push(L, model_of(L)->shaders->metatable);
  lua_setmetatable(L, -2);
  return handle;
}

// The instance is held first, since an allocation may collect its last other holder.
void shader_push(lua_State *L, ShaderInstance *instance) {
  shader_instance_hold(instance);
  push_empty_handle(L)->instance = instance;
}

ShaderInstance *shader_check(lua_State *L, int index, const char *what) {
  const ShaderHandle *handle = vm_to_tagged(L, index, TAG_SHADER);
  if (!handle) type_error(L, index, what, "a shader, as Shader \"file.glsl\" makes");
  return handle->instance;
}

static const UniformDeclaration *check_uniform(lua_State *L, const ShaderInstance *instance, int key) {
  const Asset *shader = instance->shader;
  const char *name = check_string(L, key, shader->path);
  const UniformDeclaration *found = shader_find_uniform(shader, name);
  if (found) return found;
  Suggestion suggestion = suggestion_for(name);
  for (int i = 0; shader_interface(shader) && i < shader_interface(shader)->count; i++)
    suggestion_offer(&suggestion, shader_interface(shader)->uniforms[i].name);
  unknown_name_error(L, shader->path, "uniform", &suggestion);
}

// A vec3 or vec4 takes a list of numbers, which are not clamped, or a colour.
static void check_numbers(lua_State *L, int index, const char *what, int count, double numbers[4]) {
  read_only_unwrap(L, index);
  int given = lua_istable(L, index) ? (int)MIN(lua_rawlen(L, index), 5) : 0;
  if (given == 0) {
    float rgba[4];
    check_color(L, index, what, rgba);
    for (int i = 0; i < count; i++) numbers[i] = rgba[i];
    return;
  }
  if (given < 3 || given > 4) vm_error(L, "%s: expected a colour or a list of %d numbers", what, count);
  for (int i = 0; i < count; i++, lua_pop(L, 1))
    numbers[i] = lua_rawgeti(L, index, i + 1) == LUA_TNIL && i == 3 ? 1 : check_number(L, -1, what);
}

// The indices are absolute.
static Uniform check_entry(lua_State *L, const ShaderInstance *instance, int key, int value) {
  UniformDeclaration declared = *check_uniform(L, instance, key);
  MemberName what = member_name(instance->shader->path, declared.name);
  Uniform uniform = {0};
  memcpy(uniform.name, declared.name, sizeof uniform.name);
  Vec2 vector;
  switch (declared.type) {
  case UNIFORM_FLOAT:
  case UNIFORM_INT: uniform.numbers[0] = check_number(L, value, what.text); break;
  case UNIFORM_BOOL: uniform.numbers[0] = check_boolean(L, value, what.text); break;
  case UNIFORM_VEC2:
    vector = check_vec2(L, value, what.text);
    uniform.numbers[0] = vector.x;
    uniform.numbers[1] = vector.y;
    break;
  case UNIFORM_VEC3: check_numbers(L, value, what.text, 3, uniform.numbers); break;
  case UNIFORM_VEC4: check_numbers(L, value, what.text, 4, uniform.numbers); break;
  case UNIFORM_IMAGE: uniform.image = check_asset(L, value, what.text, ASSET_IMAGE); break;
  }
  for (int i = 0; i < 4; i++) uniform.numbers[i] = CLAMP(uniform.numbers[i], -MAX_UNIFORM, MAX_UNIFORM);
  return uniform;
}

static void check_memory(lua_State *L) {
  if (arena_exhausted(arena_of(L))) vm_error(L, "Shader: the scene is out of memory");
}

// Every entry is checked before any is set. The path at position 1 is skipped if `has_path`.
static void set_all(lua_State *L, ShaderInstance *instance, int table, bool has_path) {
  Uniform values[SHADER_MAX_UNIFORMS];
  int count = 0, key = lua_gettop(L) + 1;
  for (lua_pushnil(L); lua_next(L, table); lua_settop(L, key)) {
    if (has_path && lua_isinteger(L, key) && lua_tointeger(L, key) == 1) continue;
    Uniform value = check_entry(L, instance, key, key + 1);
    values[count++] = value;
  }
  check_memory(L);
  for (int i = 0; i < count; i++) shader_instance_set(scene_of(L), instance, &values[i]);
}

static int make_shader(lua_State *L) {
  bool is_table = lua_istable(L, 1);
  lua_settop(L, 2);
  is_table ? (void)lua_rawgeti(L, 1, 1) : lua_pushvalue(L, 1);
  const Asset *shader = check_asset(L, 3, "Shader", ASSET_SHADER);
  if (!lua_isnil(L, 2)) check_table(L, 2, "Shader");
  check_memory(L);
  ShaderHandle *handle = push_empty_handle(L);
  handle->instance = shader_instance_create(scene_of(L), shader, ++model_of(L)->shaders->last_serial);
  if (is_table) set_all(L, handle->instance, 1, true);
  if (!lua_isnil(L, 2)) set_all(L, handle->instance, 2, false);
  return 1;
}

// This lets `Shader "file.glsl" { amount = 1 }` set uniforms.
static int call_shader(lua_State *L) {
  check_table(L, 2, "Shader");
  set_all(L, shader_check(L, 1, "Shader"), 2, false);
  lua_settop(L, 1);
  return 1;
}

static int set_uniform(lua_State *L) {
  ShaderInstance *instance = shader_check(L, 1, "Shader");
  Uniform uniform = check_entry(L, instance, 2, 3);
  check_memory(L);
  shader_instance_set(scene_of(L), instance, &uniform);
  return 0;
}

static void push_numbers(lua_State *L, const Uniform *uniform, int count) {
  lua_createtable(L, count, 0);
  for (int i = 0; i < count; i++) {
    lua_pushnumber(L, uniform->numbers[i]);
    lua_rawseti(L, -2, i + 1);
  }
  read_only_wrap(L, uniform->name);
}

static int get_uniform(lua_State *L) {
  const ShaderInstance *instance = shader_check(L, 1, "Shader");
  const UniformDeclaration *declared = check_uniform(L, instance, 2);
  const Uniform *given = material_find_uniform(shader_instance_material(instance), declared->name);
  Uniform uniform = given ? *given : (Uniform){0};
  memcpy(uniform.name, declared->name, sizeof uniform.name);
  switch (declared->type) {
  case UNIFORM_FLOAT: lua_pushnumber(L, uniform.numbers[0]); break;
  case UNIFORM_INT: lua_pushinteger(L, (lua_Integer)CLAMP(round(uniform.numbers[0]), INT32_MIN, INT32_MAX)); break;
  case UNIFORM_BOOL: lua_pushboolean(L, uniform.numbers[0] != 0); break;
  case UNIFORM_VEC2: push_vec2(L, (Vec2){uniform.numbers[0], uniform.numbers[1]}); break;
  case UNIFORM_VEC3: push_numbers(L, &uniform, 3); break;
  case UNIFORM_VEC4: push_numbers(L, &uniform, 4); break;
  case UNIFORM_IMAGE: uniform.image ? vm_push_string(L, uniform.image->path) : lua_pushnil(L); break;
  }
  return 1;
}

static int are_equal(lua_State *L) {
  const ShaderHandle *a = vm_to_tagged(L, 1, TAG_SHADER), *b = vm_to_tagged(L, 2, TAG_SHADER);
  lua_pushboolean(L, a && b && a->instance == b->instance);
  return 1;
}

static int to_string(lua_State *L) {
  lua_pushfstring(L, "Shader \"%s\"", shader_check(L, 1, "Shader")->shader->path);
  return 1;
}

// The collector runs at the same moments in every run, so this keeps the scene deterministic.
static int collect(lua_State *L) {
  shader_instance_release(scene_of(L), ((ShaderHandle *)lua_touserdata(L, 1))->instance);
  return 0;
}

void shaders_open(lua_State *L) {
  static const luaL_Reg metamethods[] = {{"__index", get_uniform},
                                         {"__newindex", set_uniform},
                                         {"__call", call_shader},
                                         {"__eq", are_equal},
                                         {"__tostring", to_string},
                                         {"__gc", collect},
                                         {NULL, NULL}};
  Shaders *shaders = model_of(L)->shaders = arena_alloc(arena_of(L), sizeof *shaders);
  vm_new_metatable(L, "Shader", metamethods);
  shaders->metatable = registry_add(L);
  vm_push_function(L, make_shader);
  lua_setglobal(L, "Shader");
}
