// Reading arguments. Each check raises an error at the script's line, in which `what` names the function or key:
// "addForce: expected a number, got nil".
#pragma once

#include "errors.h"
#include "geometry.h"

// "nil", "a string", "a vec2" and so on, for messages.
typedef struct TypeName {
  char text[64];
} TypeName;
TypeName describe_type(lua_State *L, int index);

// Raises "`what`: expected `expected`, got ...".
_Noreturn void type_error(lua_State *L, int index, const char *what, const char *expected);

// A finite number. No check converts between strings and numbers.
static inline double check_number(lua_State *L, int index, const char *what) {
  double value;
  if (!stack_to_number(L, index, &value) || !isfinite(value)) type_error(L, index, what, "a finite number");
  return value;
}

double check_number_within(lua_State *L, int index, const char *what, double low, double high);
lua_Integer check_integer_within(lua_State *L, int index, const char *what, lua_Integer low, lua_Integer high);
bool check_boolean(lua_State *L, int index, const char *what);
// A string with no zero byte in it.
const char *check_string(lua_State *L, int index, const char *what);
void check_table(lua_State *L, int index, const char *what);
void check_function(lua_State *L, int index, const char *what);

// The position of the string among `choices`, which end with NULL.
int check_choice(lua_State *L, int index, const char *what, const char *const *choices);
// The same, where the message calls the string a `kind` such as "key".
int check_name(lua_State *L, int index, const char *what, const char *kind, const char *const *choices);

// "NaN", "infinity" or "-infinity".
const char *name_of_non_finite(double value);
// Reads table[position], or else table[name], and returns its type. No metamethod runs, so no check ever runs a script.
int read_member(lua_State *L, int table, int position, const char *name, double *number);

typedef struct LuaVec2 {
  uint32_t tag;
  Vec2 value;
} LuaVec2;

bool table_to_vec2(lua_State *L, int index, Vec2 *vector);
_Noreturn void non_finite_vec2_error(lua_State *L, Vec2 vector, const char *what);

// A vec2, { 1, 2 } or { x = 1, y = 2 }. Returns false for anything else. The numbers may be infinite or NaN.
static inline bool to_vec2(lua_State *L, int index, Vec2 *vector) {
  const LuaVec2 *held = vm_to_tagged(L, index, TAG_VEC2);
  Vec2 listed;
  if (!held && !table_to_vec2(L, index, &listed)) return false;
  *vector = held ? held->value : listed;
  return true;
}

static inline Vec2 check_finite_vec2(lua_State *L, Vec2 vector, const char *what) {
  if (!isfinite(vector.x) || !isfinite(vector.y)) non_finite_vec2_error(L, vector, what);
  return vector;
}

// A vector in any of its forms, and finite.
static inline Vec2 check_vec2(lua_State *L, int index, const char *what) {
  Vec2 vector;
  if (!to_vec2(L, index, &vector)) type_error(L, index, what, "a vector such as vec2(1, 2) or { 1, 2 }");
  return check_finite_vec2(L, vector, what);
}

// Two numbers or one vector, starting at `*index`, which moves past them.
static inline Vec2 check_xy(lua_State *L, int *index, const char *what) {
  int first = *index, type = value_lua_type(stack_at(L, first));
  if (type == LUA_TNUMBER) {
    *index += 2;
    double x = check_number(L, first, what);
    return (Vec2){x, check_number(L, first + 1, what)};
  }
  if (type != LUA_TTABLE && type != LUA_TUSERDATA) type_error(L, first, what, "two numbers or a vector");
  *index += 1;
  return check_vec2(L, first, what);
}

void push_vec2(lua_State *L, Vec2 vector);

static inline Vec2 check_within(lua_State *L, Vec2 vector, double limit, const char *method) {
  if (fabs(vector.x) > limit || fabs(vector.y) > limit)
    vm_error(L, "%s: x and y must be from %g to %g", method, -limit, limit);
  return vector;
}

static inline int push_xy(lua_State *L, Vec2 vector) {
  stack_push_number(L, vector.x);
  stack_push_number(L, vector.y);
  return 2;
}

// "#rgb[a]", "#rrggbb[aa]" or { r, g, b [, a] }, by position or by name, as red, green, blue and alpha. Each is clamped
// to be from 0 to 1.
void check_color(lua_State *L, int index, const char *what, float rgba[4]);
