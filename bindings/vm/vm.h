// The Lua VM, and the rules for code that uses it.
//
// Whatever allocates in the VM is part of the simulation, so bindings keep three rules:
// - No address outside the arena becomes a table key: no light userdata, and no bare C function. Register functions
//   through vm_push_function and vm_set_functions.
// - Text that may be longer than 40 bytes goes through vm_push_string or lua_pushfstring. lua_pushstring caches by the
//   text's address, so whether it allocates differs from run to run.
// - Nothing that a script can observe is kept outside the arenas.
#pragma once

#include <lauxlib.h>
#include <lua.h>
#include <string.h>

#include "arena.h"
#include "common.h"
#include "registry.h"
#include "shortcuts.h"

// Every userdata that a script can hold begins with a uint32_t tag, which is quicker to check than its metatable.
// The object model numbers its own from TAG_OBJECT_MODEL.
enum {
  TAG_VEC2 = 1,
  TAG_VEC3,
  TAG_QUAT,
  TAG_GRAPHICS,
  TAG_SOUND,
  TAG_SHADER,
  TAG_FILE,
  TAG_TILE_GRID,
  TAG_OBJECT_MODEL
};

// The interpreter, with what it needs to load files, report errors and stop endless loops. It knows nothing of scenes.
// It lives outside the arenas.
typedef struct Vm {
  Arena *arena; // holds all of Lua's memory
  lua_State *main;
  lua_State *volatile running; // the coroutine that is executing, or `main`
  int protected_calls;         // how many are in progress
  int nested_closes;           // how many closes of coroutines are in progress
  RegistryKey vec2_metatable, vec3_metatable, quat_metatable;
  RegistryKey metatable_field; // the string "__metatable", for code that must not allocate

  struct Sources *sources;
  struct Output *output;
  struct Reports *reports;
  struct Watchdog *watchdog;
  struct Modules *modules;     // in the arena
  struct Collector *collector; // likewise
  Shortcuts shortcuts;
} Vm;

static inline Vm *vm_of(lua_State *L) { return *(Vm **)lua_getextraspace(L); }

// Makes the Lua state in the arena, with no library in it yet.
void vm_start(Vm *vm);

// The allocator of every Vm, and of no other Lua state in the process.
void *vm_allocate(void *arena, void *block, size_t old_size, size_t new_size);
// Makes Lua allocate straight from the arena, which it does not while concat_repair.c is calling a metamethod.
void vm_reset_allocator(Vm *vm);

// Like lua_resume, and keeps Vm.running up to date. The engine resumes every coroutine through it.
int vm_resume(lua_State *coroutine, lua_State *from, int argument_count, int *result_count);

void vm_push_function(lua_State *L, lua_CFunction function);
// Adds the functions, which end with {NULL, NULL}, to the table on top of the stack.
void vm_set_functions(lua_State *L, const luaL_Reg *functions);
// The same for functions that need some state. Each gets the pointer from vm_context.
void vm_set_functions_with(lua_State *L, const luaL_Reg *functions, const void *context);
static inline void *vm_context(lua_State *L) { return lua_touserdata(L, lua_upvalueindex(1)); }

// Lua does not say whether a stack overflowed or memory ran out, so the message names both.
static inline void vm_reserve_stack(lua_State *L, int slots) {
  if (state_head(L)->call->top - state_head(L)->top <= slots) luaL_checkstack(L, slots, "or out of memory");
}

static inline void vm_push_string(lua_State *L, const char *text) { lua_pushlstring(L, text, strlen(text)); }

// Pops a value onto the end of the list at an absolute or negative index.
static inline void table_append(lua_State *L, int list) { lua_rawseti(L, list, (lua_Integer)lua_rawlen(L, list) + 1); }

// Pushes a new metatable that scripts can neither get nor replace. `name` is what errors and tostring call its values.
void vm_new_metatable(lua_State *L, const char *name, const luaL_Reg *metamethods);

// Makes a global table of functions in which an unknown name is an error that suggests the nearest. Leaves it pushed.
void vm_new_module(lua_State *L, const char *name, const luaL_Reg *functions, const void *context);

// The value's memory if it is a userdata with this tag, or NULL.
static inline void *value_to_tagged(const ValueHead *value, uint32_t tag) {
  uint32_t *memory = value_to_userdata(value);
  return memory && *memory == tag ? memory : NULL;
}

static inline void *vm_to_tagged(lua_State *L, int index, uint32_t tag) {
  return value_to_tagged(stack_at(L, index), tag);
}
