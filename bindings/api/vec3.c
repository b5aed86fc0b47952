// `vec3`: the immutable vector of three numbers, with its methods and operators.
#include "api.h"
#include "vector_type.h"

static int return_vector(lua_State *L, Vec3 vector, const char *what) {
  push_vec3(L, check_finite_vec3(L, vector, what));
  return 1;
}

static Vec3 check_self(lua_State *L, const char *method) {
  Vec3 self;
  if (!lua_isuserdata(L, 1) || !to_vec3(L, 1, &self)) vector_self_error(L, "vec3", method);
  return self;
}

static Vec3 check_other(lua_State *L, const char *method) { return check_xyz(L, &(int){2}, method); }

static int create(lua_State *L) {
  int next = 1;
  Vec3 vector = check_xyz(L, &next, "vec3");
  if (!lua_isnoneornil(L, next)) vm_error(L, "vec3: expected x, y and z alone, got more");
  return return_vector(L, vector, "vec3");
}

static int method_length(lua_State *L) { return return_number(L, vec3_length(check_self(L, "length"))); }

static int method_normalized(lua_State *L) {
  return return_vector(L, vec3_direction(check_self(L, "normalized")), "normalized");
}

static int method_dot(lua_State *L) {
  Vec3 self = check_self(L, "dot");
  return return_number(L, vec3_dot(self, check_other(L, "dot")));
}

static int method_cross(lua_State *L) {
  Vec3 self = check_self(L, "cross");
  return return_vector(L, vec3_cross(self, check_other(L, "cross")), "cross");
}

static int method_distance(lua_State *L) {
  Vec3 self = check_self(L, "distance");
  return return_number(L, vec3_distance(self, check_other(L, "distance")));
}

static int method_lerp(lua_State *L) {
  int next = 2;
  Vec3 self = check_self(L, "lerp"), other = check_xyz(L, &next, "lerp");
  double fraction = check_number(L, next, "lerp");
  return return_vector(L, fraction == 1 ? other : vec3_lerp(self, other, fraction), "lerp");
}

static int method_unpack(lua_State *L) {
  check_self(L, "unpack");
  return vector_unpack(L);
}

static int create_from_numbers(lua_State *L, ValueHead *slots, int count) {
  Vec3 v;
  bool is_made =
      count == 3 && values_to_vec3(slots + 1, count, &v) && isfinite(v.x + v.y + v.z) && slot_try_vec3(L, v, slots);
  return is_made ? 1 : NO_SHORTCUT;
}

static int plus(lua_State *L) {
  Vec3 left = check_vec3(L, 1, "vec3 +");
  return return_vector(L, vec3_add(left, check_vec3(L, 2, "vec3 +")), "vec3 +");
}

static int minus(lua_State *L) {
  Vec3 left = check_vec3(L, 1, "vec3 -");
  return return_vector(L, vec3_sub(left, check_vec3(L, 2, "vec3 -")), "vec3 -");
}

static int negate(lua_State *L) { return return_vector(L, vec3_negated(check_vec3(L, 1, "vec3 -")), "vec3 -"); }

// Reads an operand of `*` or `/`. A number n is treated as the vector (n, n, n).
static Vec3 check_factor(lua_State *L, int index, const char *what) {
  Vec3 vector;
  if (lua_type(L, index) == LUA_TNUMBER) {
    vector.x = vector.y = vector.z = check_number(L, index, what);
  } else if (!to_vec3(L, index, &vector)) {
    type_error(L, index, what, "a number or a vec3");
  }
  return check_finite_vec3(L, vector, what);
}

static int times(lua_State *L) {
  if (vm_to_tagged(L, 2, TAG_QUAT)) vm_error(L, "vec3 *: to rotate a vector, put the rotation first, as in q * v");
  Vec3 left = check_factor(L, 1, "vec3 *");
  return return_vector(L, vec3_times(left, check_factor(L, 2, "vec3 *")), "vec3 *");
}

static int over(lua_State *L) {
  Vec3 left = check_factor(L, 1, "vec3 /"), right = check_factor(L, 2, "vec3 /");
  if (right.x == 0 || right.y == 0 || right.z == 0) vm_error(L, "vec3 /: division by zero");
  return return_vector(L, (Vec3){left.x / right.x, left.y / right.y, left.z / right.z}, "vec3 /");
}

void vec3_open(lua_State *L) {
  static const luaL_Reg methods[] = {{"length", method_length},     {"normalized", method_normalized},
                                     {"dot", method_dot},           {"cross", method_cross},
                                     {"distance", method_distance}, {"lerp", method_lerp},
                                     {"unpack", method_unpack},     {NULL, NULL}};
  static const luaL_Reg operators[] = {{"__add", plus},  {"__sub", minus}, {"__unm", negate},
                                       {"__mul", times}, {"__div", over},  {NULL, NULL}};
  vm_of(L)->vec3_metatable = vector_type_create(L, 3, operators, methods);
  lua_pop(L, 1);
  vm_push_function(L, create);
  lua_setglobal(L, "vec3");
  shortcuts_add_calls(L, (const CallShortcut[]){{create, create_from_numbers}, {0}});
}
