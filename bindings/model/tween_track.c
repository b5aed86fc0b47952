#include "tween_track.h"

#include <stdio.h>

#include "vm/read_only.h"
#include "vm/vectors.h"

static const char *const axis_names[MAX_CHANNELS] = {"x", "y", "z", "w"};
static const char *const color_names[MAX_CHANNELS] = {"r", "g", "b", "a"};

// Reads channels until one is missing, and returns how many there were. Without names it reads by position.
static int read_entries(lua_State *L, int table, const char *const *names, double *values) {
  for (int count = 0; count < MAX_CHANNELS; count++) {
    names ? vm_push_string(L, names[count]) : lua_pushinteger(L, count + 1);
    double value = lua_rawget(L, table) == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
    lua_pop(L, 1);
    if (!isfinite(value)) return count;
    values[count] = value;
  }
  return MAX_CHANNELS;
}

static void read_table(lua_State *L, int index, Channels *channels) {
  lua_pushvalue(L, index);
  read_only_unwrap(L, -1);
  int table = lua_gettop(L);
  channels->names = color_names;
  int named = read_entries(L, table, color_names, channels->values);
  if (named < 3) named = read_entries(L, table, channels->names = axis_names, channels->values);
  int listed = read_entries(L, table, NULL, channels->values);
  channels->by_name = named > 1;
  channels->by_position = listed > 1;
  channels->count = MAX(named, listed) > 1 && lua_rawlen(L, table) == (size_t)listed ? MAX(named, listed) : 0;
  lua_pop(L, 1);
}

static void read_hex(lua_State *L, int index, const char *what, Channels *channels) {
  float rgba[4];
  check_color(L, index, what, rgba);
  for (int i = 0; i < 4; i++) channels->values[i] = rgba[i];
  channels->count = rgba[3] < 1 ? 4 : 3;
}

// The count is 0 for a value that cannot be tweened.
static Channels read_channels(lua_State *L, int index, const char *what) {
  Channels channels = {.values = {0, 0, 0, 1}};
  Coordinates vector;
  if (lua_type(L, index) == LUA_TNUMBER) {
    channels.values[0] = check_number(L, index, what);
    channels.is_integer = lua_isinteger(L, index);
    channels.count = 1;
  } else if (lua_type(L, index) == LUA_TSTRING && lua_tostring(L, index)[0] == '#') {
    channels.form = FORM_HEX;
    read_hex(L, index, what, &channels);
  } else if (lua_istable(L, index)) {
    channels.form = FORM_TABLE;
    read_table(L, index, &channels);
  } else if (to_coordinates(L, index, &vector)) {
    channels = (Channels){vector.count == 4 ? FORM_ROTATION : FORM_VECTOR, .count = vector.count};
    memcpy(channels.values, vector.at, sizeof channels.values);
    if (vector.count == 3) channels.values[3] = 1;
  }
  return channels;
}

static const char *kind_of(const Channels *channels) {
  if (channels->form == FORM_ROTATION) return "a rotation";
  if (channels->form == FORM_VECTOR && channels->count == 3) return "a vec3";
  return channels->count == 1 ? "a number" : channels->count == 2 ? "a vector" : "a colour";
}

static Coordinates coordinates_of(const double *values, int count) {
  return (Coordinates){count, {values[0], values[1], values[2], values[3]}};
}

// A list of three is Euler angles, and one of four a quaternion.
static void make_rotation(lua_State *L, Channels *goal, const char *what) {
  Coordinates given = coordinates_of(goal->values, goal->count);
  Quat rotation =
      goal->count == 3 ? quat_from_euler(coordinates_vec3(given)) : check_unit_quat(L, coordinates_quat(given), what);
  *goal = (Channels){FORM_ROTATION, 4, .values = {rotation.x, rotation.y, rotation.z, rotation.w}};
}

static bool has_range(const Property *property) {
  PropertyType type = property->type;
  return type == PROPERTY_NUMBER || type == PROPERTY_INTEGER || type == PROPERTY_VECTOR || type == PROPERTY_RANGE ||
         type == PROPERTY_VECTOR3;
}

static bool is_scale(const Property *property) {
  return property->type == PROPERTY_SCALE || property->type == PROPERTY_SCALE3;
}

static void check_goal_in_range(lua_State *L, const Track *track) {
  const Property *property = track->property;
  bool is_number = property->type == PROPERTY_NUMBER || property->type == PROPERTY_INTEGER;
  int count = is_number ? 1 : property->type == PROPERTY_VECTOR3 ? 3 : 2;
  if (!has_range(property) || property->flags & PROPERTY_CLAMPED || track->to.count != count) return;
  Problem problem;
  if (!property_check(property, (Value){.vector3 = {track->to.values[0], track->to.values[1], track->to.values[2]}},
                      &problem))
    vm_error(L, "tween: %s", problem.text);
}

void track_set_goal(lua_State *L, Track *track, int index, const char *what) {
  Channels *to = &track->to;
  *to = read_channels(L, index, what);
  if (to->count == 0) type_error(L, index, what, "a number, a vector or a colour");
  if (!track->property) return;
  if (is_scale(track->property) && to->count == 1)
    *to = (Channels){FORM_VECTOR, 2 + (track->property->type == PROPERTY_SCALE3),
                     .values = {to->values[0], to->values[0], to->values[0], 1}};
  check_goal_in_range(L, track);
}

void track_set_start(lua_State *L, Track *track, int index, const char *what) {
  track->from = read_channels(L, index, what);
  Channels *from = &track->from, *to = &track->to;
  if (from->form == FORM_ROTATION && to->count >= 3 && to->form != FORM_HEX) make_rotation(L, to, what);
  bool is_alike = from->form == FORM_VECTOR ? from->count == to->count : MIN(from->count, 3) == MIN(to->count, 3);
  if (from->count > 0 && is_alike && (from->form == FORM_ROTATION) == (to->form == FORM_ROTATION)) return;
  TypeName type = describe_type(L, index);
  vm_error(L, "%s: cannot go from %s to %s", what, from->count ? kind_of(from) : type.text, kind_of(to));
}

// A scale may be negative, and its range bounds its magnitude.
static double fitted(const Property *property, double value) {
  if (is_scale(property)) return copysign(CLAMP(fabs(value), property->min, property->max), value);
  if (property->type == PROPERTY_INTEGER) value = round(value);
  return has_range(property) ? CLAMP(value, property->min, property->max) : CLAMP(value, 0, 1);
}

static void push_hex(lua_State *L, const double *values, int count) {
  char text[sizeof "#rrggbbaa"] = "#";
  for (size_t i = 0; i < (size_t)count; i++)
    snprintf(text + 1 + 2 * i, 3, "%02x", (unsigned char)round(255 * CLAMP(values[i], 0, 1)));
  vm_push_string(L, text);
}

// It is a new table each time, because the one that the key held may be shared.
static void push_table(lua_State *L, const Channels *like, const double *values, int count) {
  lua_createtable(L, like->by_position ? count : 0, like->by_name ? count : 0);
  for (int i = 0; like->by_position && i < count; i++) {
    lua_pushnumber(L, values[i]);
    lua_rawseti(L, -2, i + 1);
  }
  for (int i = 0; like->by_name && i < count; i++) {
    lua_pushnumber(L, values[i]);
    lua_setfield(L, -2, like->names[i]);
  }
}

// A goal that was an integer is one again at the end, so that it prints as it was written.
static void push_number(lua_State *L, const Track *track, double value, double share) {
  lua_Integer whole;
  if (share == 1 && track->to.is_integer && lua_numbertointeger(value, &whole)) {
    lua_pushinteger(L, whole);
  } else {
    lua_pushnumber(L, value);
  }
}

void track_push_value(lua_State *L, const Track *track, double share) {
  const Channels *from = &track->from, *to = &track->to;
  int count = MAX(from->count, to->count);
  double values[MAX_CHANNELS] = {0};
  for (int i = 0; i < count; i++) {
    values[i] = share == 1 ? to->values[i] : from->values[i] + (to->values[i] - from->values[i]) * share;
    if (track->property) values[i] = fitted(track->property, values[i]);
  }
  switch (from->form) {
  case FORM_NUMBER: push_number(L, track, values[0], share); break;
  case FORM_VECTOR: push_coordinates(L, coordinates_of(values, count)); break;
  case FORM_ROTATION:
    push_quat(L, quat_slerp(coordinates_quat(coordinates_of(from->values, 4)),
                            coordinates_quat(coordinates_of(to->values, 4)), share));
    break;
  case FORM_HEX: push_hex(L, values, count); break;
  case FORM_TABLE: push_table(L, from, values, count); break;
  }
}
