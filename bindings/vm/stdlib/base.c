// Replacements for the base library's functions for iteration, metatables, garbage, loading code and warnings.
#include <lualib.h>

#include "standard.h"
#include "vm/arguments.h"
#include "vm/collector.h"
#include "vm/compiled_files.h"
#include "vm/modules.h"

static int return_three(lua_State *L, int status, lua_KContext context) {
  (void)L, (void)status, (void)context;
  return 3;
}

// Lua's own `pairs` and `ipairs` return bare C functions, whose addresses differ between runs. These return a closure,
// which is their upvalue.
static int base_pairs(lua_State *L) {
  luaL_checkany(L, 1);
  if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
    lua_pushvalue(L, 1);
    lua_callk(L, 1, 3, 0, return_three);
    return 3;
  }
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_pushvalue(L, 1);
  lua_pushnil(L);
  return 3;
}

static int base_ipairs(lua_State *L) {
  luaL_checkany(L, 1);
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_pushvalue(L, 1);
  lua_pushinteger(L, 0);
  return 3;
}

// Replaces the global `name` by `function`, whose upvalue is the iterator on top of the stack.
static void set_iteration(lua_State *L, const char *name, lua_CFunction function) {
  lua_pushcclosure(L, function, 1);
  lua_setglobal(L, name);
}

// __gc is refused, because a finalizer runs at an unpredictable time, and the watchdog cannot interrupt it.
static int base_setmetatable(lua_State *L) {
  if (lua_istable(L, 2)) {
    lua_pushliteral(L, "__gc");
    if (lua_rawget(L, 2) != LUA_TNIL) vm_error(L, "setmetatable: __gc is not supported; use onDestroy or __close");
    lua_pop(L, 1);
  }
  return standard_original(L);
}

static int base_collectgarbage(lua_State *L) {
  static const char *const tuning[] = {"step", "incremental", "generational", "setpause", "setstepmul"};
  const char *option = luaL_optstring(L, 1, "collect");
  for (size_t i = 0; i < COUNT_OF(tuning); i++)
    if (strcmp(option, tuning[i]) == 0) collector_hand_over(L);
  return standard_original(L);
}

static int base_load(lua_State *L) {
  enum { CODE = 1, CHUNK_NAME, MODE };
  if (lua_gettop(L) < MODE) lua_settop(L, MODE);
  lua_pushstring(L, strchr(luaL_optstring(L, MODE, "t"), 't') ? "t" : "");
  lua_replace(L, MODE);
  bool is_named_text = lua_type(L, CODE) == LUA_TSTRING && lua_type(L, CHUNK_NAME) == LUA_TSTRING;
  const char *path = is_named_text ? compiled_files_path_of(L, lua_tostring(L, CHUNK_NAME)) : NULL;
  if (!path) return standard_original(L);
  // A compiler may spell the path as "./a.fnl", and the engine knows a function's file by its normalized one.
  lua_pushfstring(L, "@%s", path);
  lua_replace(L, CHUNK_NAME);
  int count = standard_original(L);
  if (lua_isfunction(L, -count)) compiled_files_add(L, path, CODE);
  return count;
}

static int base_loadfile(lua_State *L) {
  enum { ENVIRONMENT = 3 };
  bool has_environment = !lua_isnone(L, ENVIRONMENT);
  if (!modules_compile(L, check_string(L, 1, "loadfile"))) {
    lua_pushnil(L);
    lua_insert(L, -2);
    return 2;
  }
  if (has_environment) {
    lua_pushvalue(L, ENVIRONMENT);
    lua_setupvalue(L, -2, 1);
  }
  return 1;
}

static int base_dofile(lua_State *L) {
  const char *path = check_string(L, 1, "dofile");
  lua_settop(L, 1);
  if (!modules_compile(L, path)) vm_error(L, "dofile: %s", lua_tostring(L, -1));
  lua_call(L, 0, LUA_MULTRET);
  return lua_gettop(L) - 1;
}

static int base_warn(lua_State *L) {
  int count = lua_gettop(L);
  if (luaL_checkstring(L, 1)[0] == '@' && count == 1) return 0;
  lua_concat(L, count);
  ScriptPlace place = vm_current_place(L);
  vm_warn(L, &place, "%s", luaL_checkstring(L, 1));
  return 0;
}

void standard_open_base(lua_State *L) {
  static const luaL_Reg replaced[] = {{"setmetatable", base_setmetatable},
                                      {"collectgarbage", base_collectgarbage},
                                      {"load", base_load},
                                      {"loadfile", base_loadfile},
                                      {"dofile", base_dofile},
                                      {"warn", base_warn},
                                      {NULL, NULL}};
  standard_open_library(L, LUA_GNAME, luaopen_base, NULL);
  standard_replace(L, replaced);

  lua_getglobal(L, "next");
  set_iteration(L, "pairs", base_pairs);

  lua_getglobal(L, "ipairs");
  lua_pushnil(L);
  lua_call(L, 1, 1);
  vm_push_function(L, lua_tocfunction(L, -1));
  set_iteration(L, "ipairs", base_ipairs);
}
