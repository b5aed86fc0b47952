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
  double value = lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : NAN;
  if (!isfinite(value)) type_error(L, index, what, "a finite number");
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

// A vec2, { 1, 2 } or { x = 1, y = 2 }. Returns false for anything else. The numbers may be infinite or NaN.
bool to_vec2(lua_State *L, int index, Vec2 *vector);
Vec2 check_finite_vec2(lua_State *L, Vec2 vector, const char *what);
// A vector in any of its forms, and finite.
Vec2 check_vec2(lua_State *L, int index, const char *what);
// Two numbers or one vector, starting at `*index`, which moves past them.
static inline Vec2 check_xy(lua_State *L, int *index, const char *what) {
  int first = *index, type = lua_type(L, first);
  if (type == LUA_TNUMBER) {
    *index += 2;
    double x = lua_tonumber(L, first);
    if (!isfinite(x)) type_error(L, first, what, "a finite number");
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
  lua_pushnumber(L, vector.x);
  lua_pushnumber(L, vector.y);
  return 2;
}

// "#rgb[a]", "#rrggbb[aa]" or { r, g, b [, a] }, by position or by name, as red, green, blue and alpha. Each is clamped
// to be from 0 to 1.
void check_color(lua_State *L, int index, const char *what, float rgba[4]);
