// The fields, equality and text that `vec2`, `vec3` and `quat` have in common.
#pragma once

#include "vm/vectors.h"

// Makes the metatable of the type that has `count` coordinates, and leaves the table of its methods pushed.
RegistryKey vector_type_create(lua_State *L, int count, const luaL_Reg *operators, const luaL_Reg *methods);
// Raises the error for a method that was not called on a value of that type.
_Noreturn void vector_self_error(lua_State *L, const char *type, const char *method);

static inline int return_number(lua_State *L, double number) {
  stack_push_number(L, number);
  return 1;
}

// Pushes the coordinates of the first argument, which the caller has checked.
int vector_unpack(lua_State *L);
