#include "query_arguments.h"

#include "vm/read_only.h"

enum { MAX_PREDICTED_TICKS = 36000 };

Arguments query_arguments(lua_State *L, const char *function, const ComponentType *singleton) {
  refuse_colon(L, function, singleton);
  return (Arguments){.L = L, .function = function, .next = 1};
}

const char *argument_label(Arguments *arguments, const char *name) {
  // This runs for every argument of every query, and snprintf would cost more than a short raycast does.
  size_t length = strlen(arguments->function);
  memcpy(arguments->label, arguments->function, length);
  memcpy(arguments->label + length, ": ", sizeof ": ");
  memcpy(arguments->label + length + 2, name, strlen(name) + 1);
  return arguments->label;
}

double take_number(Arguments *arguments, const char *name, double low, double high) {
  return check_number_within(arguments->L, arguments->next++, argument_label(arguments, name), low, high);
}

double take_distance(Arguments *arguments) {
  double distance = check_number(arguments->L, arguments->next++, argument_label(arguments, "distance"));
  if (distance < 0) vm_error(arguments->L, "%s: must not be negative, got %g", arguments->label, distance);
  return distance;
}

// Returns the bit mask of the layers named in the list on top of the stack.
static uint64_t check_layers(lua_State *L, const char *what) {
  read_only_unwrap(L, -1);
  if (!lua_istable(L, -1)) type_error(L, -1, what, "a list of strings");
  uint64_t layers = 0;
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    if (!lua_isinteger(L, -2)) vm_error(L, "%s: expected a list of strings, got a table with other keys", what);
    layers |= scene_layer_bit(scene_of(L), check_string(L, -1, what));
  }
  return layers;
}

SceneFilter take_filter(Arguments *arguments) {
  enum { LAYERS, EXCLUDE, TRIGGERS, INSIDE };
  static const char *const keys[] = {"layers", "exclude", "triggers", "inside", NULL};
  lua_State *L = arguments->L;
  SceneFilter filter = {.exclude = NO_OBJECT};
  int table = arguments->next++;
  if (lua_isnoneornil(L, table)) return filter;
  read_only_unwrap(L, table);
  check_table(L, table, argument_label(arguments, "filter"));
  for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
    if (lua_type(L, -2) != LUA_TSTRING)
      vm_error(L, "%s: expected named keys, as in { layers = { \"ground\" } }", argument_label(arguments, "filter"));
    int key = check_name(L, -2, argument_label(arguments, "filter"), "key", keys);
    const char *what = argument_label(arguments, keys[key]);
    switch (key) {
    case LAYERS: filter.ignored_layers = ~check_layers(L, what); break;
    case EXCLUDE: filter.exclude = object_check(L, -1, what); break;
    case TRIGGERS: filter.triggers = check_boolean(L, -1, what); break;
    default: filter.inside = check_boolean(L, -1, what); break;
    }
  }
  return filter;
}

int take_predicted_ticks(Arguments *arguments) {
  double dt = scene_time(scene_of(arguments->L)).step_dt;
  return (int)floor(take_number(arguments, "seconds", 0, MAX_PREDICTED_TICKS * dt) / dt + 0.5);
}

void take_prediction_options(Arguments *arguments, VelocityReader *read, void *context) {
  static const char *const keys[] = {"velocity", "angularVelocity", NULL};
  lua_State *L = arguments->L;
  int table = arguments->next++;
  if (lua_isnoneornil(L, table)) return;
  read_only_unwrap(L, table);
  check_table(L, table, argument_label(arguments, "options"));
  for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
    if (lua_type(L, -2) != LUA_TSTRING)
      vm_error(L, "%s: expected named keys, as in { velocity = { 5, 0 } }", argument_label(arguments, "options"));
    int key = check_name(L, -2, argument_label(arguments, "options"), "key", keys);
    read(L, lua_gettop(L), argument_label(arguments, keys[key]), key == 1, context);
  }
}

void push_query_hit(lua_State *L, ObjectId other, ComponentId collider, ComponentId body, double distance) {
  lua_createtable(L, 0, 6);
  object_push(L, other);
  lua_setfield(L, -2, "other");
  component_push(L, collider);
  lua_setfield(L, -2, "collider");
  component_push(L, body);
  lua_setfield(L, -2, "body");
  lua_pushnumber(L, distance);
  lua_setfield(L, -2, "distance");
}
