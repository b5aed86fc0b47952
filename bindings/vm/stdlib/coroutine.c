// Replacements for the coroutine functions that switch threads, which keep Vm.running up to date for the watchdog.
#include <lualib.h>

#include "standard.h"
#include "vm/watchdog.h"

// Lua 5.4.4 does not count nested closes against the C stack.
enum { NESTED_CLOSES_MAX = 16 };

// Calls the replaced `resume` or `close`, which is the first upvalue, on the coroutine that is the first argument.
// Both raise only about their arguments, or for want of memory.
static int switch_to_coroutine(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTHREAD);
  Vm *vm = vm_of(L);
  watchdog_resume(vm, lua_tothread(L, 1));
  int count = standard_original(L);
  watchdog_return(vm, L);
  return count;
}

static bool is_suspended_or_dead(lua_State *coroutine) {
  lua_Debug frame;
  return lua_status(coroutine) != LUA_OK || !lua_getstack(coroutine, 0, &frame);
}

// Lua 5.4.5 gave lua_resetthread a second parameter. 5.4.6 took it away again, and added lua_closethread to have it.
static int reset_thread(lua_State *coroutine, lua_State *from) {
#if LUA_VERSION_RELEASE_NUM >= 50406
  return lua_closethread(coroutine, from);
#elif LUA_VERSION_RELEASE_NUM == 50405
  return lua_resetthread(coroutine, from);
#else
  (void)from;
  return lua_resetthread(coroutine);
#endif
}

// Runs the coroutine's pending __close handlers. Returns its status, and on an error pushes the value onto `L`.
static int close_coroutine(lua_State *L, lua_State *coroutine) {
  Vm *vm = vm_of(L);
  if (vm->nested_closes == NESTED_CLOSES_MAX) return luaL_error(L, "C stack overflow");
  if (watchdog_has_killed(coroutine)) {
    lua_pushliteral(L, "the coroutine was stopped for running too long");
    return LUA_ERRRUN;
  }
  vm->nested_closes++;
  watchdog_resume(vm, coroutine);
  int status = reset_thread(coroutine, L);
  watchdog_return(vm, L);
  vm->nested_closes--;
  if (status != LUA_OK) lua_xmove(coroutine, L, 1);
  return status;
}

static int coroutine_close(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTHREAD);
  lua_State *coroutine = lua_tothread(L, 1);
  if (!is_suspended_or_dead(coroutine)) return standard_original(L);
  bool clean = close_coroutine(L, coroutine) == LUA_OK;
  lua_pushboolean(L, clean);
  if (clean) return 1;
  lua_insert(L, -2);
  return 2;
}

// Its upvalues are Lua's `resume` and the coroutine.
static int call_wrapped(lua_State *L) {
  lua_State *coroutine = lua_tothread(L, lua_upvalueindex(2));
  lua_pushvalue(L, lua_upvalueindex(2));
  lua_insert(L, 1);
  int count = switch_to_coroutine(L);
  if (lua_toboolean(L, -count)) return count - 1;
  if (lua_status(coroutine) > LUA_YIELD) {
    lua_pushvalue(L, -1);
    lua_xmove(L, coroutine, 1);
    watchdog_note_error(coroutine, false);
    close_coroutine(L, coroutine);
  } else if (lua_type(L, -1) == LUA_TSTRING) {
    return luaL_error(L, "%s", lua_tostring(L, -1));
  }
  return lua_error(L);
}

// Its upvalue is Lua's `resume`.
static int coroutine_wrap(lua_State *L) {
  luaL_checktype(L, 1, LUA_TFUNCTION);
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_State *coroutine = lua_newthread(L);
  lua_pushvalue(L, 1);
  lua_xmove(L, coroutine, 1);
  lua_pushcclosure(L, call_wrapped, 2);
  return 1;
}

void standard_open_coroutine(lua_State *L) {
  static const luaL_Reg replaced[] = {{"resume", switch_to_coroutine}, {"close", coroutine_close}, {NULL, NULL}};
  standard_open_library(L, LUA_COLIBNAME, luaopen_coroutine, NULL);
  lua_getfield(L, -1, "resume");
  lua_pushcclosure(L, coroutine_wrap, 1);
  lua_setfield(L, -2, "wrap");
  standard_replace(L, replaced);
}
