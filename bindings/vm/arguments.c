#include "arguments.h"

#include <stdio.h>

#include "read_only.h"
#include "suggest.h"

TypeName describe_type(lua_State *L, int index) {
  TypeName name;
  if (lua_isnoneornil(L, index)) return (TypeName){"nil"};
  const char *type = luaL_typename(L, index);
  int name_type = luaL_getmetafield(L, index, "__name");
  if (name_type == LUA_TSTRING) type = lua_tostring(L, -1);
  snprintf(name.text, sizeof name.text, "%s %s", strchr("aeioAEIO", type[0]) ? "an" : "a", type);
  if (name_type != LUA_TNIL) lua_pop(L, 1);
  return name;
}

const char *name_of_non_finite(double value) {
  if (isnan(value)) return "NaN";
  return value > 0 ? "infinity" : "-infinity";
}

void type_error(lua_State *L, int index, const char *what, const char *expected) {
  if (lua_type(L, index) == LUA_TNUMBER && !isfinite(lua_tonumber(L, index)))
    vm_error(L, "%s: expected %s, got %s", what, expected, name_of_non_finite(lua_tonumber(L, index)));
  TypeName type = describe_type(L, index);
  vm_error(L, "%s: expected %s, got %s", what, expected, type.text);
}

double check_number_within(lua_State *L, int index, const char *what, double low, double high) {
  double value = check_number(L, index, what);
  if (value < low) vm_error(L, "%s: must be at least %.14g, got %.14g", what, low, value);
  if (value > high) vm_error(L, "%s: must be at most %.14g, got %.14g", what, high, value);
  return value;
}

lua_Integer check_integer_within(lua_State *L, int index, const char *what, lua_Integer low, lua_Integer high) {
  double number = check_number(L, index, what);
  int is_integer;
  lua_Integer value = lua_tointegerx(L, index, &is_integer);
  if (!is_integer || value < low || value > high)
    vm_error(L, "%s: expected a whole number from %lld to %lld, got %.14g", what, low, high, number);
  return value;
}

bool check_boolean(lua_State *L, int index, const char *what) {
  if (!lua_isboolean(L, index)) type_error(L, index, what, "true or false");
  return lua_toboolean(L, index);
}

const char *check_string(lua_State *L, int index, const char *what) {
  if (lua_type(L, index) != LUA_TSTRING) type_error(L, index, what, "a string");
  size_t length;
  const char *text = lua_tolstring(L, index, &length);
  if (strlen(text) != length) vm_error(L, "%s: the string has a zero byte in it", what);
  return text;
}

void check_table(lua_State *L, int index, const char *what) {
  if (!lua_istable(L, index)) type_error(L, index, what, "a table");
}

void check_function(lua_State *L, int index, const char *what) {
  if (!lua_isfunction(L, index)) type_error(L, index, what, "a function");
}

int check_name(lua_State *L, int index, const char *what, const char *kind, const char *const *choices) {
  const char *given = check_string(L, index, what);
  for (int choice = 0; choices[choice]; choice++)
    if (strcmp(given, choices[choice]) == 0) return choice;
  Suggestion suggestion = suggestion_for(given);
  for (int choice = 0; choices[choice]; choice++) suggestion_offer(&suggestion, choices[choice]);
  if (suggestion.nearest) unknown_name_error(L, what, kind, &suggestion);
  char known[400] = "";
  for (int choice = 0; choices[choice]; choice++) {
    size_t length = strlen(known);
    snprintf(known + length, sizeof known - length, "%s'%s'", alternative_separator(choice, !choices[choice + 1]),
             choices[choice]);
  }
  vm_error(L, "%s: unknown %s '%.100s' (expected %s)", what, kind, given, known);
}

int check_choice(lua_State *L, int index, const char *what, const char *const *choices) {
  return check_name(L, index, what, "choice", choices);
}

int read_member(lua_State *L, int table, int position, const char *name, double *number) {
  int type = lua_rawgeti(L, table, position);
  if (type == LUA_TNIL) {
    lua_pop(L, 1);
    lua_pushstring(L, name);
    type = lua_rawget(L, table);
  }
  if (type == LUA_TNUMBER) *number = lua_tonumber(L, -1);
  lua_pop(L, 1);
  return type;
}

bool table_to_vec2(lua_State *L, int index, Vec2 *vector) {
  if (!lua_istable(L, index) || lua_rawlen(L, index) > 2) return false;
  index = lua_absindex(L, index);
  return read_member(L, index, 1, "x", &vector->x) == LUA_TNUMBER &&
         read_member(L, index, 2, "y", &vector->y) == LUA_TNUMBER;
}

void non_finite_vec2_error(lua_State *L, Vec2 vector, const char *what) {
  bool is_x = !isfinite(vector.x);
  vm_error(L, "%s: expected a finite vector, but %c is %s", what, is_x ? 'x' : 'y',
           name_of_non_finite(is_x ? vector.x : vector.y));
}

void push_vec2(lua_State *L, Vec2 vector) {
  LuaVec2 *held = stack_new_userdata(L, sizeof *held, 0, vm_of(L)->vec2_metatable);
  *held = (LuaVec2){TAG_VEC2, vector};
}

// Returns -1 for any other character.
static int hex_digit(char c) {
  if (c >= '0' && c <= '9') return c - '0';
  if (c >= 'a' && c <= 'f') return c - 'a' + 10;
  return c >= 'A' && c <= 'F' ? c - 'A' + 10 : -1;
}

static void check_hex_color(lua_State *L, int index, const char *what, float rgba[4]) {
  const char *text = check_string(L, index, what);
  size_t digits = 0;
  uint32_t bits = 0;
  for (int digit; text[0] == '#' && (digit = hex_digit(text[1 + digits])) >= 0; digits++)
    bits = bits << 4 | (uint32_t)digit;
  if ((digits != 3 && digits != 4 && digits != 6 && digits != 8) || text[1 + digits])
    vm_error(L, "%s: expected a colour such as \"#ff8800\" or \"#ff880080\", got \"%.40s\"", what, text);
  int width = digits <= 4 ? 4 : 8; // bits in a channel
  uint32_t most = (1U << width) - 1;
  if (digits % 3 == 0) bits = bits << width | most;
  for (int channel = 0; channel < 4; channel++)
    rgba[channel] = (float)(bits >> width * (3 - channel) & most) / (float)most;
}

// No ease overshoots this far, so the colour was probably written from 0 to 255.
#define SUSPECT_CHANNEL 2.0

static float clamp_channel(lua_State *L, double value, const char *what) {
  if (value > SUSPECT_CHANNEL) {
    ScriptPlace place = vm_current_place(L);
    vm_warn(L, &place, "%s: a colour's channels go from 0 to 1, and a larger one counts as 1", what);
  }
  return (float)CLAMP(value, 0, 1);
}

void check_color(lua_State *L, int index, const char *what, float rgba[4]) {
  static const char *const names[] = {"r", "g", "b", "a"};
  if (lua_type(L, index) == LUA_TSTRING) {
    check_hex_color(L, index, what, rgba);
    return;
  }
  read_only_unwrap(L, index);
  if (!lua_istable(L, index) || lua_rawlen(L, index) > 4)
    type_error(L, index, what, "a colour such as \"#ff8800\" or { 1, 0.5, 0 }");
  index = lua_absindex(L, index);
  for (int channel = 0; channel < 4; channel++) {
    double value = NAN;
    if (read_member(L, index, channel + 1, names[channel], &value) == LUA_TNIL && channel == 3) value = 1;
    if (!isfinite(value)) vm_error(L, "%s: a colour's '%s' must be a number from 0 to 1", what, names[channel]);
    rgba[channel] = clamp_channel(L, value, what);
  }
}
