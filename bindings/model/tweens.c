#include "tweens.h"

#include <stdio.h>

#include "easing.h"
#include "handles.h"
#include "instances.h"
#include "plain_data.h"
#include "timers.h"
#include "tween_track.h"
#include "values.h"

// The arguments of self:tween.
enum { ARG_TARGET = 2, ARG_SECONDS, ARG_VALUES, ARG_OPTIONS };

// A Tween's user values.
enum {
  TWEEN_TIMER = 1,
  TWEEN_TARGET,
  TWEEN_KEYS,    // a list, parallel to the tracks
  TWEEN_OWNERS,  // key -> the sequence of the timer that last began to move it; all tweens of a target share it
  TWEEN_EASE,    // a function, or nil
  TWEEN_ON_DONE, // an action, or nil
};

typedef struct Tween {
  Timer *timer;
  double seconds, delay;
  bool is_unscaled, has_begun;
  Easing easing;
  ScriptPlace place; // of the call, for errors in later ticks
  int count;
  Track tracks[];
} Tween;

static bool is_destroyed(lua_State *L, int target) {
  const ObjectHandle *object = vm_to_tagged(L, target, TAG_OBJECT);
  const ComponentHandle *component = component_handle(L, target);
  if (object) return !object_alive(scene_of(L), object->id);
  if (component) return !component->type->singleton_name && !component_alive(scene_of(L), component->id);
  if (luaL_getmetafield(L, target, "__released") == LUA_TNIL) return false;
  lua_pop(L, 1);
  return true;
}

static const Property *property_of(lua_State *L, int target, int key) {
  const ComponentHandle *component = component_handle(L, target);
  const ObjectHandle *object = vm_to_tagged(L, target, TAG_OBJECT);
  if (lua_type(L, key) != LUA_TSTRING || (!component && !object)) return NULL;
  return property_find(component ? component->type->properties : object_kind_properties(object->is_3d),
                       lua_tostring(L, key));
}

static MemberName key_name(lua_State *L, int key) {
  MemberName name;
  snprintf(name.text, sizeof name.text, "tween: '%.100s'", luaL_tolstring(L, key, NULL));
  lua_pop(L, 1);
  return name;
}

// Pushes the key of a track, and returns its index.
static int push_key(lua_State *L, int tween, int track) {
  lua_getiuservalue(L, tween, TWEEN_KEYS);
  lua_rawgeti(L, -1, track + 1);
  lua_replace(L, -2);
  return lua_gettop(L);
}

// Pushes the key's current value.
static void read_start(lua_State *L, Track *track, int target, int key) {
  lua_pushvalue(L, key);
  lua_gettable(L, target);
  track_set_start(L, track, lua_gettop(L), key_name(L, key).text);
}

static void read_starts(lua_State *L, int index, int target) {
  Tween *tween = lua_touserdata(L, index);
  for (int i = 0; i < tween->count; i++, lua_pop(L, 2)) read_start(L, &tween->tracks[i], target, push_key(L, index, i));
}

// Takes its keys over from any other tweens of the same target.
static void claim_keys(lua_State *L, int index) {
  Tween *tween = lua_touserdata(L, index);
  lua_getiuservalue(L, index, TWEEN_OWNERS);
  for (int i = 0; i < tween->count; i++) {
    push_key(L, index, i);
    lua_pushinteger(L, tween->timer->sequence);
    lua_rawset(L, -3);
  }
  lua_pop(L, 1);
  tween->has_begun = true;
}

static bool owns_key(lua_State *L, int index, int track) {
  const Tween *tween = lua_touserdata(L, index);
  lua_getiuservalue(L, index, TWEEN_OWNERS);
  push_key(L, index, track);
  lua_rawget(L, -2);
  bool owns = lua_tointeger(L, -1) == tween->timer->sequence;
  lua_pop(L, 2);
  return owns;
}

static double eased(lua_State *L, int index, double progress) {
  const Tween *tween = lua_touserdata(L, index);
  if (lua_getiuservalue(L, index, TWEEN_EASE) == LUA_TNIL) return ease(tween->easing, progress);
  lua_pushnumber(L, progress);
  lua_call(L, 1, 1);
  return check_number(L, -1, "tween: the result of ease");
}

static double progress_of(lua_State *L, const Tween *tween) {
  TimerClock clock = timer_clock(L, tween->timer);
  double left = tween->timer->ends_at - clock.now;
  return left <= clock.dt * TIMER_EARLY_SHARE ? 1 : MAX(1 - left / tween->seconds, 0);
}

// Its argument is the Tween. An easing function or a setter may cancel the tween or destroy its target.
static int move_keys(lua_State *L) {
  enum { TWEEN = 1, TARGET };
  Tween *tween = lua_touserdata(L, TWEEN);
  lua_getiuservalue(L, TWEEN, TWEEN_TARGET);
  if (!tween->has_begun && !is_destroyed(L, TARGET)) {
    read_starts(L, TWEEN, TARGET);
    claim_keys(L, TWEEN);
  }
  double progress = progress_of(L, tween), share = eased(L, TWEEN, progress);
  bool has_work = tween->count == 0;
  for (int i = 0; i < tween->count && tween->timer->slot && !is_destroyed(L, TARGET); i++) {
    if (!owns_key(L, TWEEN, i)) continue;
    push_key(L, TWEEN, i);
    track_push_value(L, &tween->tracks[i], share);
    lua_settable(L, TARGET);
    has_work = true;
  }
  has_work = has_work && !is_destroyed(L, TARGET);
  if (!has_work || progress == 1) timer_end(L, tween->timer, has_work);
  return 0;
}

// The timer's action. Its upvalue is the Tween. No script is on the stack, so it adds the line of the call to an error.
static int advance(lua_State *L) {
  const Tween *tween = lua_touserdata(L, lua_upvalueindex(1));
  int slot = tween->timer->slot;
  lua_pushcfunction(L, move_keys);
  lua_pushvalue(L, lua_upvalueindex(1));
  if (!vm_try(L, 1, 0)) {
    timer_end(L, tween->timer, false);
    if (lua_type(L, -1) != LUA_TSTRING || strstr(lua_tostring(L, -1), ".lua:")) vm_rethrow(L);
    vm_error(L, "%s%s", place_prefix(tween->place.file, tween->place.line).text, lua_tostring(L, -1));
  }
  if (tween->timer->has_completed && lua_getiuservalue(L, lua_upvalueindex(1), TWEEN_ON_DONE) != LUA_TNIL)
    timer_run_action(L, slot);
  return 0;
}

// Reads the key and value on top of the stack, and pops the value.
static void read_option(lua_State *L, int index, int slot) {
  enum { EASE, DELAY, UNSCALED, ON_DONE };
  static const char *const keys[] = {"ease", "delay", "unscaled", "onDone", NULL};
  Tween *tween = lua_touserdata(L, index);
  int value = lua_gettop(L);
  if (lua_type(L, -2) != LUA_TSTRING) vm_error(L, "tween: options have only named keys, as in { ease = \"outBack\" }");
  switch (check_name(L, -2, "tween", "option", keys)) {
  case EASE:
    if (lua_isfunction(L, value)) {
      lua_setiuservalue(L, index, TWEEN_EASE);
    } else {
      tween->easing = check_easing(L, value, "tween: ease");
    }
    break;
  case DELAY: tween->delay = check_number_within(L, value, "tween: delay", 0, TIMER_MAX_SECONDS); break;
  case UNSCALED: tween->is_unscaled = check_boolean(L, value, "tween: unscaled"); break;
  default: timer_check_action(L, value, slot, "tween: onDone"); lua_setiuservalue(L, index, TWEEN_ON_DONE);
  }
  lua_settop(L, value - 1);
}

// A key that the target would refuse is refused now, at the line of the call. Only a property says that it is
// read-only, so any other key is tried with the value that it has.
static void check_key(lua_State *L, Track *track, int key) {
  if (track->property && track->property->flags & PROPERTY_READ_ONLY)
    vm_error(L, "%s is read-only", key_name(L, key).text);
  lua_pushvalue(L, key);
  read_start(L, track, ARG_TARGET, key);
  track->property ? lua_pop(L, 2) : lua_settable(L, ARG_TARGET);
}

// The goals are all read before any metamethod of the target can run and change their table.
static void read_tracks(lua_State *L, int index, int count) {
  Tween *tween = lua_touserdata(L, index);
  lua_createtable(L, count, 0);
  int keys = lua_gettop(L), key = keys + 1;
  for (lua_pushnil(L); tween->count < count && lua_next(L, ARG_VALUES); lua_pop(L, 1)) {
    if (!lua_isstring(L, key)) type_error(L, key, "tween", "a name or a number as each key");
    Track *track = &tween->tracks[tween->count++];
    track->property = property_of(L, ARG_TARGET, key);
    track_set_goal(L, track, key + 1, key_name(L, key).text);
    lua_pushvalue(L, key);
    table_append(L, keys);
  }
  lua_settop(L, keys);
  lua_setiuservalue(L, index, TWEEN_KEYS);
  for (int i = 0; i < tween->count && !is_destroyed(L, ARG_TARGET); i++, lua_pop(L, 1))
    check_key(L, &tween->tracks[i], push_key(L, index, i));
}

static void push_owners(lua_State *L, RegistryKey all_owners) {
  if (registry_get(L, all_owners, ARG_TARGET) != LUA_TNIL) return;
  lua_pop(L, 1);
  lua_newtable(L);
  lua_pushvalue(L, ARG_TARGET);
  lua_pushvalue(L, -2);
  registry_put(L, all_owners);
}

// Pushes the first few keys as text, for the inspector.
static void push_label(lua_State *L, int index) {
  const Tween *tween = lua_touserdata(L, index);
  char label[40] = "";
  for (int i = 0; i < tween->count; i++, lua_pop(L, 1)) {
    size_t length = strlen(label);
    snprintf(label + length, sizeof label - length, "%s%s", i ? ", " : "", lua_tostring(L, push_key(L, index, i)));
  }
  vm_push_string(L, label);
}

static void push_timer(lua_State *L, int index) {
  Tween *tween = lua_touserdata(L, index);
  Timer *timer = tween->timer = timer_push_new(L, TIMER_TWEEN, tween->is_unscaled);
  timer->ends_at = timer_clock(L, timer).now + tween->delay + tween->seconds;
  lua_pushvalue(L, -1);
  lua_setiuservalue(L, index, TWEEN_TIMER);
  lua_pushvalue(L, index);
  lua_pushcclosure(L, advance, 1);
  lua_setiuservalue(L, -2, TIMER_ACTION);
  push_label(L, index);
  lua_setiuservalue(L, -2, TIMER_LABEL);
}

static void check_arguments(lua_State *L) {
  if (!lua_istable(L, ARG_TARGET) && lua_type(L, ARG_TARGET) != LUA_TUSERDATA)
    type_error(L, ARG_TARGET, "tween", "a table, an object or a component to change");
  check_number_within(L, ARG_SECONDS, "tween: seconds", 0, TIMER_MAX_SECONDS);
  if (!lua_istable(L, ARG_VALUES)) type_error(L, ARG_VALUES, "tween", "values such as { rotation = 1 }");
  if (!lua_isnil(L, ARG_OPTIONS) && !lua_istable(L, ARG_OPTIONS))
    type_error(L, ARG_OPTIONS, "tween", "options such as { ease = \"outBack\" }");
}

int tween_start(lua_State *L, int slot) {
  lua_settop(L, ARG_OPTIONS);
  check_arguments(L);
  int count = plain_count(L, ARG_VALUES), index = ARG_OPTIONS + 1;
  Tween *tween = lua_newuserdatauv(L, sizeof *tween + (size_t)count * sizeof(Track), TWEEN_ON_DONE);
  *tween = (Tween){.seconds = lua_tonumber(L, ARG_SECONDS), .place = vm_current_place(L)};
  if (!lua_isnil(L, ARG_OPTIONS))
    for (lua_pushnil(L); lua_next(L, ARG_OPTIONS);) read_option(L, index, slot);
  read_tracks(L, index, count);
  lua_pushvalue(L, ARG_TARGET);
  lua_setiuservalue(L, index, TWEEN_TARGET);
  push_owners(L, timers_tween_owners(L));
  lua_setiuservalue(L, index, TWEEN_OWNERS);
  push_timer(L, index);
  if (instance_at(L, slot)->destroyed) return 1; // a metamethod of the target did that
  timer_begin(L, slot, tween->delay);
  if (tween->delay == 0) claim_keys(L, index);
  return 1;
}
