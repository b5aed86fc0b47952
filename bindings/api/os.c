// `os`: simulated time, in UTC, and nothing that touches the system.
#include <lualib.h>

#include "api.h"
#include "calendar.h"
#include "vm/arguments.h"
#include "vm/stdlib/standard.h"

// Far beyond any calendar, and small enough that no field of a date overflows.
enum { DATE_FIELD_MAX = 1 << 30 };

static double simulated_seconds(lua_State *L) { return scene_time(scene_of(L)).now; }

// The 1e-6 absorbs rounding error: sixty ticks of 1/60 s can add up to slightly less than a second.
static lua_Integer current_time(lua_State *L) {
  return lua_tointeger(L, lua_upvalueindex(1)) + (lua_Integer)(simulated_seconds(L) + 1e-6);
}

static int os_clock(lua_State *L) {
  lua_pushnumber(L, simulated_seconds(L));
  return 1;
}

static int os_time(lua_State *L) {
  if (lua_isnoneornil(L, 1)) {
    lua_pushinteger(L, current_time(L));
    return 1;
  }
  luaL_checktype(L, 1, LUA_TTABLE);
  struct tm date = {.tm_hour = 12};
  const struct {
    const char *name;
    int *value;
    int origin;
    bool required;
  } fields[] = {{"year", &date.tm_year, 1900, true}, {"month", &date.tm_mon, 1, true}, {"day", &date.tm_mday, 0, true},
                {"hour", &date.tm_hour, 0, false},   {"min", &date.tm_min, 0, false},  {"sec", &date.tm_sec, 0, false}};
  for (size_t index = 0; index < COUNT_OF(fields); index++) {
    if (lua_getfield(L, 1, fields[index].name) == LUA_TNIL && !fields[index].required) continue;
    int is_integer;
    lua_Integer value = lua_tointegerx(L, -1, &is_integer);
    if (!is_integer || value < -DATE_FIELD_MAX || value > DATE_FIELD_MAX)
      vm_error(L, "os.time: the date's '%s' is missing, not a whole number or out of range", fields[index].name);
    *fields[index].value = (int)value - fields[index].origin;
  }
  int64_t seconds;
  if (!calendar_seconds_of(&date, &seconds)) vm_error(L, "os.time: the date is out of range");
  for (size_t index = 0; index < COUNT_OF(fields); index++) {
    lua_pushinteger(L, (lua_Integer)*fields[index].value + fields[index].origin);
    lua_setfield(L, 1, fields[index].name);
  }
  lua_pushinteger(L, seconds);
  return 1;
}

static void push_date_table(lua_State *L, const struct tm *date) {
  const struct {
    const char *name;
    lua_Integer value;
  } fields[] = {{"year", date->tm_year + 1900}, {"month", date->tm_mon + 1}, {"day", date->tm_mday},
                {"hour", date->tm_hour},        {"min", date->tm_min},       {"sec", date->tm_sec},
                {"yday", date->tm_yday + 1},    {"wday", date->tm_wday + 1}};
  lua_createtable(L, 0, COUNT_OF(fields) + 1);
  for (size_t index = 0; index < COUNT_OF(fields); index++) {
    lua_pushinteger(L, fields[index].value);
    lua_setfield(L, -2, fields[index].name);
  }
  lua_pushboolean(L, false);
  lua_setfield(L, -2, "isdst");
}

// In the "C" locale, the modifiers E and O change nothing.
static void push_date_text(lua_State *L, const struct tm *date, const char *format, const char *end) {
  luaL_Buffer buffer;
  luaL_buffinit(L, &buffer);
  for (; format < end; format++) {
    if (*format != '%') {
      luaL_addchar(&buffer, *format);
      continue;
    }
    const char *conversion = ++format;
    format +=
        *format && format[1] &&
        ((*format == 'E' && strchr("cCxXyY", format[1])) || (*format == 'O' && strchr("deHImMSuUVwWy", format[1])));
    DateText part;
    if (!calendar_format(date, *format, &part))
      luaL_argerror(L, 1, lua_pushfstring(L, "invalid conversion specifier '%%%s'", conversion));
    luaL_addstring(&buffer, part.text);
  }
  luaL_pushresult(&buffer);
}

static int os_date(lua_State *L) {
  size_t length;
  const char *format = luaL_optlstring(L, 1, "%c", &length), *end = format + length;
  struct tm date;
  if (!calendar_date_of(luaL_optinteger(L, 2, current_time(L)), &date))
    vm_error(L, "date result cannot be represented in this installation");
  format += format[0] == '!';
  strcmp(format, "*t") == 0 ? push_date_table(L, &date) : push_date_text(L, &date, format, end);
  return 1;
}

// Third-party libraries call these two as they load, and cope with an empty environment and the "C" locale.
static int os_getenv(lua_State *L) {
  lua_pushnil(L);
  return 1;
}

static int os_setlocale(lua_State *L) {
  const char *locale = luaL_optstring(L, 1, "");
  lua_pushstring(L, !locale[0] || strcmp(locale, "C") == 0 ? "C" : NULL);
  return 1;
}

void os_open(lua_State *L, int64_t start_time) {
  static const char *const kept[] = {"difftime", NULL};
  static const luaL_Reg replaced[] = {{"clock", os_clock},   {"time", os_time},           {"date", os_date},
                                      {"getenv", os_getenv}, {"setlocale", os_setlocale}, {NULL, NULL}};
  standard_open_library(L, LUA_OSLIBNAME, luaopen_os, kept);
  lua_pushinteger(L, start_time); // Each has the time of the first tick as its upvalue.
  luaL_setfuncs(L, replaced, 1);
  lua_pop(L, 1);
}
