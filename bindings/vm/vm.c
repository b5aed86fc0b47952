#include "vm.h"

#include "string_seed.h"
#include "suggest.h"
#include "watchdog.h"

// Lua's `^` calls pow. The linker finds this one before the C library's, whose last bit differs between systems.
double pow(double x, double y) { return portable_pow(x, y); }

void *vm_allocate(void *arena, void *block, size_t old_size, size_t new_size) {
  return arena_try_resize(arena, block, old_size, new_size);
}

static int panic(lua_State *L) { fatal(lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "Lua has failed"); }

void vm_start(Vm *vm) {
  vm->running = vm->main = new_state_with_fixed_seed(vm_allocate, vm->arena);
  *(Vm **)lua_getextraspace(vm->main) = vm;
  lua_atpanic(vm->main, panic);
  stack_check_layout(vm->main);
  lua_pushliteral(vm->main, "__metatable");
  vm->metatable_field = registry_add(vm->main);
}

void vm_reset_allocator(Vm *vm) { lua_setallocf(vm->main, vm_allocate, vm->arena); }

int vm_resume(lua_State *coroutine, lua_State *from, int argument_count, int *result_count) {
  Vm *vm = vm_of(coroutine);
  lua_State *outer = vm->running;
  watchdog_before_call(from);
  watchdog_resume(vm, coroutine);
  int status = lua_resume(coroutine, from, argument_count, result_count);
  watchdog_return(vm, outer);
  return status;
}

// The unused upvalue makes it a closure in the arena, whose address is the same in every run.
void vm_push_function(lua_State *L, lua_CFunction function) {
  lua_pushnil(L);
  lua_pushcclosure(L, function, 1);
}

void vm_set_functions(lua_State *L, const luaL_Reg *functions) { vm_set_functions_with(L, functions, NULL); }

void vm_set_functions_with(lua_State *L, const luaL_Reg *functions, const void *context) {
  lua_pushlightuserdata(L, (void *)context);
  luaL_setfuncs(L, functions, 1);
}

void vm_new_metatable(lua_State *L, const char *name, const luaL_Reg *metamethods) {
  lua_createtable(L, 0, 32); // oversized, so that a lookup of __index seldom collides
  if (metamethods) vm_set_functions(L, metamethods);
  vm_push_string(L, name);
  lua_pushvalue(L, -1);
  lua_setfield(L, -3, "__name");
  lua_setfield(L, -2, "__metatable");
}

static int refuse_unknown_member(lua_State *L) {
  lua_getmetatable(L, 1);
  lua_getfield(L, -1, "__name");
  unknown_key_error(L, lua_tostring(L, -1), "name", 2, 1);
}

void vm_new_module(lua_State *L, const char *name, const luaL_Reg *functions, const void *context) {
  static const luaL_Reg metamethods[] = {{"__index", refuse_unknown_member}, {NULL, NULL}};
  lua_newtable(L);
  vm_set_functions_with(L, functions, context);
  vm_new_metatable(L, name, metamethods);
  lua_setmetatable(L, -2);
  lua_pushvalue(L, -1);
  lua_setglobal(L, name);
}
