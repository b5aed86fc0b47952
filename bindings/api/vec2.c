// `vec2`: the immutable vector type, with its methods and operators.
#include "api.h"
#include "vector_type.h"
#include "vm/vectors.h"

static int return_vector(lua_State *L, Vec2 vector, const char *what) {
  push_vec2(L, check_finite_vec2(L, vector, what));
  return 1;
}

static Vec2 check_self(lua_State *L, const char *method) {
  Vec2 self;
  if (!to_vec2(L, 1, &self)) vector_self_error(L, "vec2", method);
  return self;
}

static Vec2 check_other(lua_State *L, const char *method) { return check_xy(L, &(int){2}, method); }

static int vec2_new(lua_State *L) {
  int next = 1;
  Vec2 vector = check_xy(L, &next, "vec2");
  if (!lua_isnoneornil(L, next)) vm_error(L, "vec2: expected x and y alone, got more");
  push_vec2(L, vector);
  return 1;
}

static int new_from_numbers(lua_State *L, ValueHead *slots, int count) {
  Vec2 vector;
  bool is_made = count == 2 && values_to_vec2(slots + 1, count, &vector) && isfinite(vector.x + vector.y) &&
                 slot_try_vec2(L, vector, slots);
  return is_made ? 1 : NO_SHORTCUT;
}

static int method_length(lua_State *L) { return return_number(L, vec2_length(check_self(L, "length"))); }

static int method_normalized(lua_State *L) {
  Vec2 self = check_self(L, "normalized");
  self = vec2_scale(self, scale_for_squaring(MAX(fabs(self.x), fabs(self.y))));
  return return_vector(L, vec2_normalized(self), "normalized");
}

static int method_dot(lua_State *L) {
  Vec2 self = check_self(L, "dot");
  return return_number(L, vec2_dot(self, check_other(L, "dot")));
}

static int method_cross(lua_State *L) {
  Vec2 self = check_self(L, "cross");
  return return_number(L, vec2_cross(self, check_other(L, "cross")));
}

static int method_distance(lua_State *L) {
  Vec2 self = check_self(L, "distance");
  return return_number(L, vec2_distance(self, check_other(L, "distance")));
}

static int method_rotated(lua_State *L) {
  Vec2 self = check_self(L, "rotated");
  return return_vector(L, vec2_rotated(self, check_number(L, 2, "rotated")), "rotated");
}

// Adding zero turns -0 into 0, so that equal vectors have equal angles.
static int method_angle(lua_State *L) {
  Vec2 self = check_self(L, "angle");
  if (!lua_isnoneornil(L, 2)) vm_error(L, "angle: it takes no argument; subtract two angles to compare directions");
  return return_number(L, portable_atan2(self.y + 0.0, self.x + 0.0));
}

static int method_lerp(lua_State *L) {
  int next = 2;
  Vec2 self = check_self(L, "lerp"), other = check_xy(L, &next, "lerp");
  double fraction = check_number(L, next, "lerp");
  return return_vector(L, fraction == 1 ? other : vec2_lerp(self, other, fraction), "lerp");
}

static int method_unpack(lua_State *L) {
  Vec2 self = check_self(L, "unpack");
  lua_pushnumber(L, self.x);
  lua_pushnumber(L, self.y);
  return 2;
}

static int vec2_plus(lua_State *L) {
  Vec2 left = check_vec2(L, 1, "vec2 +");
  return return_vector(L, vec2_add(left, check_vec2(L, 2, "vec2 +")), "vec2 +");
}

static int vec2_minus(lua_State *L) {
  Vec2 left = check_vec2(L, 1, "vec2 -");
  return return_vector(L, vec2_sub(left, check_vec2(L, 2, "vec2 -")), "vec2 -");
}

static int vec2_negate(lua_State *L) { return return_vector(L, vec2_scale(check_vec2(L, 1, "vec2 -"), -1), "vec2 -"); }

// Reads an operand of `*` or `/`. A number n is treated as the vector (n, n).
static inline Vec2 check_factor(lua_State *L, int index, const char *what) {
  if (value_lua_type(stack_at(L, index)) != LUA_TNUMBER) {
    Vec2 vector;
    if (!to_vec2(L, index, &vector)) type_error(L, index, what, "a number or a vector");
    return check_finite_vec2(L, vector, what);
  }
  double number = check_number(L, index, what);
  return (Vec2){number, number};
}

static int vec2_times(lua_State *L) {
  Vec2 left = check_factor(L, 1, "vec2 *"), right = check_factor(L, 2, "vec2 *");
  return return_vector(L, (Vec2){left.x * right.x, left.y * right.y}, "vec2 *");
}

static int vec2_over(lua_State *L) {
  Vec2 left = check_factor(L, 1, "vec2 /"), right = check_factor(L, 2, "vec2 /");
  if (right.x == 0 || right.y == 0) vm_error(L, "vec2 /: division by zero");
  return return_vector(L, (Vec2){left.x / right.x, left.y / right.y}, "vec2 /");
}

void vec2_open(lua_State *L) {
  static const luaL_Reg methods[] = {{"length", method_length},     {"normalized", method_normalized},
                                     {"dot", method_dot},           {"cross", method_cross},
                                     {"distance", method_distance}, {"rotated", method_rotated},
                                     {"angle", method_angle},       {"lerp", method_lerp},
                                     {"unpack", method_unpack},     {NULL, NULL}};
  static const luaL_Reg operators[] = {{"__add", vec2_plus},  {"__sub", vec2_minus}, {"__unm", vec2_negate},
                                       {"__mul", vec2_times}, {"__div", vec2_over},  {NULL, NULL}};
  vm_of(L)->vec2_metatable = vector_type_create(L, 2, operators, methods);
  lua_pop(L, 1);
  vm_push_function(L, vec2_new);
  lua_setglobal(L, "vec2");
  shortcuts_add_calls(L, (const CallShortcut[]){{vec2_new, new_from_numbers}, {0}});
}
