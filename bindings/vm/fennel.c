#include "fennel.h"

#include "errors.h"

// scripts/lib/fennel.lua
extern const unsigned char fennel_lua[];
extern const size_t fennel_lua_size;

// Its arguments are a function and that function's arguments.
static int call_as_compiler(lua_State *L) {
  if (!vm_try_as_compiler(L, lua_gettop(L) - 1, LUA_MULTRET)) vm_rethrow(L);
  return lua_gettop(L);
}

void fennel_adapt(lua_State *L, const char *module) {
  if (strcmp(module, "fennel.specials") != 0) return;
  if (luaL_loadbufferx(L, (const char *)fennel_lua, fennel_lua_size, "=fennel", "t") != LUA_OK) lua_error(L);
  lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  vm_push_function(L, call_as_compiler);
  lua_call(L, 2, 0);
}
