#include "vectors.h"

typedef struct LuaQuat {
  uint32_t tag;
  Quat value;
} LuaQuat;

// Whether the value is a table of exactly that many coordinates, by position or by name.
static bool read_table(lua_State *L, int index, Coordinates *coordinates) {
  if (!lua_istable(L, index) || lua_rawlen(L, index) > (size_t)coordinates->count) return false;
  index = lua_absindex(L, index);
  for (int axis = 0; axis < MAX_COORDINATES; axis++) {
    int type = read_member(L, index, axis + 1, (char[]){COORDINATE_NAMES[axis], '\0'}, &coordinates->at[axis]);
    if (type != (axis < coordinates->count ? LUA_TNUMBER : LUA_TNIL)) return false;
  }
  return true;
}

static void check_finite(lua_State *L, Coordinates coordinates, const char *what) {
  for (int axis = 0; axis < coordinates.count; axis++) {
    if (!isfinite(coordinates.at[axis]))
      vm_error(L, "%s: expected a finite %s, but %c is %s", what, coordinates.count == 4 ? "rotation" : "vector",
               COORDINATE_NAMES[axis], name_of_non_finite(coordinates.at[axis]));
  }
}

bool to_vec3(lua_State *L, int index, Vec3 *vector) {
  const LuaVec3 *held = vm_to_tagged(L, index, TAG_VEC3);
  Coordinates listed = {.count = 3};
  if (!held && !read_table(L, index, &listed)) return false;
  *vector = held ? held->value : coordinates_vec3(listed);
  return true;
}

Vec3 check_finite_vec3(lua_State *L, Vec3 vector, const char *what) {
  check_finite(L, vec3_coordinates(vector), what);
  return vector;
}

Vec3 check_vec3(lua_State *L, int index, const char *what) {
  Vec3 vector;
  if (!to_vec3(L, index, &vector)) type_error(L, index, what, "a vector such as vec3(1, 2, 3) or { 1, 2, 3 }");
  return check_finite_vec3(L, vector, what);
}

Vec3 check_xyz(lua_State *L, int *index, const char *what) {
  int first = *index, type = lua_type(L, first);
  *index += type == LUA_TNUMBER ? 3 : 1;
  if (type == LUA_TNUMBER) {
    double x = check_number(L, first, what), y = check_number(L, first + 1, what);
    return (Vec3){x, y, check_number(L, first + 2, what)};
  }
  if (type != LUA_TTABLE && type != LUA_TUSERDATA) type_error(L, first, what, "three numbers or a vector");
  return check_vec3(L, first, what);
}

Vec3 check_within3(lua_State *L, Vec3 vector, double limit, const char *what) {
  if (vec3_largest(vector) > limit) vm_error(L, "%s: x, y and z must be from %g to %g", what, -limit, limit);
  return vector;
}

void push_vec3(lua_State *L, Vec3 vector) {
  *(LuaVec3 *)stack_new_userdata(L, sizeof(LuaVec3), 0, vm_of(L)->vec3_metatable) = (LuaVec3){TAG_VEC3, vector};
}

Quat check_unit_quat(lua_State *L, Quat numbers, const char *what) {
  check_finite(L, quat_coordinates(numbers), what);
  if (vec3_largest(quat_vector(numbers)) == 0 && numbers.w == 0)
    vm_error(L, "%s: a quaternion of four zeros is no rotation; for none, use quat.identity", what);
  return quat_normalized(numbers);
}

Quat check_quat(lua_State *L, int index, const char *what) {
  const LuaQuat *held = vm_to_tagged(L, index, TAG_QUAT);
  if (held) return held->value;
  Vec3 angles;
  if (to_vec3(L, index, &angles)) return quat_from_euler(check_finite_vec3(L, angles, what));
  Coordinates listed = {.count = 4};
  if (!read_table(L, index, &listed)) type_error(L, index, what, "a quat, or three angles such as { 0, math.pi, 0 }");
  return check_unit_quat(L, coordinates_quat(listed), what);
}

void push_quat(lua_State *L, Quat rotation) {
  *(LuaQuat *)stack_new_userdata(L, sizeof(LuaQuat), 0, vm_of(L)->quat_metatable) =
      (LuaQuat){TAG_QUAT, quat_normalized(rotation)};
}

bool to_coordinates(lua_State *L, int index, Coordinates *coordinates) {
  const LuaVec3 *vector = vm_to_tagged(L, index, TAG_VEC3);
  const LuaQuat *rotation = vm_to_tagged(L, index, TAG_QUAT);
  Vec2 flat;
  if (vector) {
    *coordinates = vec3_coordinates(vector->value);
  } else if (rotation) {
    *coordinates = quat_coordinates(rotation->value);
  } else if (lua_isuserdata(L, index) && to_vec2(L, index, &flat)) {
    *coordinates = vec2_coordinates(flat);
  } else {
    return false;
  }
  return true;
}

Coordinates check_coordinates(lua_State *L, int index, int count, const char *what) {
  if (count == 2) return vec2_coordinates(check_vec2(L, index, what));
  return count == 3 ? vec3_coordinates(check_vec3(L, index, what)) : quat_coordinates(check_quat(L, index, what));
}

void push_coordinates(lua_State *L, Coordinates coordinates) {
  if (coordinates.count == 2) push_vec2(L, (Vec2){coordinates.at[0], coordinates.at[1]});
  if (coordinates.count == 3) push_vec3(L, coordinates_vec3(coordinates));
  if (coordinates.count == 4) push_quat(L, coordinates_quat(coordinates));
}
