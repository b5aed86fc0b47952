// Before Lua calls a hook, it makes room for 20 more values on the coroutine's stack. That can allocate, and so would
// make a run under the debugger differ from its replay. The linker sends those calls here (see CMakeLists.txt), and the
// debugger's hook, which pushes nothing, is called without that room being made.
#ifdef PERIGEE_WRAP_HOOK

#include "watchdog.h"

void call_hook_with_room(lua_State *L, int event, int line, int first, int count) __asm__("__real_luaD_hook");
void call_hook(lua_State *L, int event, int line, int first, int count) __asm__("__wrap_luaD_hook");

void call_hook(lua_State *L, int event, int line, int first, int count) {
  if (lua_gethook(L) != watchdog_client_hook) {
    call_hook_with_room(L, event, line, first, count);
    return;
  }
  lua_Debug frame;
  frame.event = event;
  watchdog_client_hook(L, &frame);
}

#else
typedef int HookIsCalledByLua; // C allows no empty file
#endif
