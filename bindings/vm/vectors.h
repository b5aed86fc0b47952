// `vec3` and `quat` on Lua's stack, and what they share with `vec2`. A check raises an error that starts with `what`.
#pragma once

#include "arguments.h"
#include "coordinates.h"

// A vec3, { 1, 2, 3 } or { x = 1, y = 2, z = 3 }. Returns false for anything else. The numbers may be infinite or NaN.
bool to_vec3(lua_State *L, int index, Vec3 *vector);
Vec3 check_finite_vec3(lua_State *L, Vec3 vector, const char *what);
Vec3 check_vec3(lua_State *L, int index, const char *what);
// Three numbers or one vector, starting at `*index`, which moves past them.
Vec3 check_xyz(lua_State *L, int *index, const char *what);
// Raises unless each coordinate is from -limit to limit.
Vec3 check_within3(lua_State *L, Vec3 vector, double limit, const char *what);
void push_vec3(lua_State *L, Vec3 vector);

static inline int push_xyz(lua_State *L, Vec3 vector) {
  lua_pushnumber(L, vector.x);
  lua_pushnumber(L, vector.y);
  lua_pushnumber(L, vector.z);
  return 3;
}

// Scales four finite numbers to length 1. It is an error if all are zero.
Quat check_unit_quat(lua_State *L, Quat numbers, const char *what);
// A quat, a list of its four numbers, or three Euler angles.
Quat check_quat(lua_State *L, int index, const char *what);
void push_quat(lua_State *L, Quat rotation);

// Whether the value is a vec2, a vec3 or a quat. A table is none of them.
bool to_coordinates(lua_State *L, int index, Coordinates *coordinates);
// Any form of the type that has `count` coordinates.
Coordinates check_coordinates(lua_State *L, int index, int count, const char *what);
void push_coordinates(lua_State *L, Coordinates coordinates);
