// `vec3` and `quat` on Lua's stack, and what they share with `vec2`. A check raises an error that starts with `what`.
#pragma once

#include "arguments.h"
#include "coordinates.h"

typedef struct LuaVec3 {
  uint32_t tag;
  Vec3 value;
} LuaVec3;

// These two put a new vector into a stack slot. They return false, and do nothing, if the collector would have to run.
static inline bool slot_try_vec2(lua_State *L, Vec2 vector, ValueHead *slot) {
  LuaVec2 *held = slot_try_userdata(L, slot, sizeof *held, 0, vm_of(L)->vec2_metatable);
  if (held) *held = (LuaVec2){TAG_VEC2, vector};
  return held;
}

static inline bool slot_try_vec3(lua_State *L, Vec3 vector, ValueHead *slot) {
  LuaVec3 *held = slot_try_userdata(L, slot, sizeof *held, 0, vm_of(L)->vec3_metatable);
  if (held) *held = (LuaVec3){TAG_VEC3, vector};
  return held;
}

// These two read `count` values that are exactly one vector or its numbers, which may be infinite or NaN.
static inline bool values_to_vec2(const ValueHead *values, int count, Vec2 *vector) {
  const LuaVec2 *held = count == 1 ? value_to_tagged(values, TAG_VEC2) : NULL;
  if (held) *vector = held->value;
  return held || (count == 2 && value_to_number(values, &vector->x) && value_to_number(values + 1, &vector->y));
}

static inline bool values_to_vec3(const ValueHead *values, int count, Vec3 *vector) {
  const LuaVec3 *held = count == 1 ? value_to_tagged(values, TAG_VEC3) : NULL;
  if (held) *vector = held->value;
  return held || (count == 3 && value_to_number(values, &vector->x) && value_to_number(values + 1, &vector->y) &&
                  value_to_number(values + 2, &vector->z));
}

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
