#include "replace.h"

#include "model/descriptions.h"
#include "model/tables.h"
#include "worklist.h"

typedef struct Walk {
  int replacements;
  int bounds; // 0 for none
  Worklist work;
} Walk;

// The walk also meets the engine's own userdata, which has no tag.
static bool is_vector(lua_State *L, int value) {
  const Vm *vm = vm_of(L);
  return registry_is_metatable_of(L, vm->vec2_metatable, value) ||
         registry_is_metatable_of(L, vm->vec3_metatable, value) ||
         registry_is_metatable_of(L, vm->quat_metatable, value);
}

static bool is_worth_visiting(lua_State *L, const Walk *walk, int value) {
  switch (lua_type(L, value)) {
  case LUA_TFUNCTION: return true;
  case LUA_TTABLE: return !walk->bounds || !(table_has(L, walk->bounds, value) || table_is_engines(L, value));
  case LUA_TUSERDATA: return !walk->bounds && !is_vector(L, value);
  case LUA_TTHREAD: return !walk->bounds && lua_tothread(L, value) != L;
  default: return false;
  }
}

// Either swaps the value on top of the stack for its successor and returns true, or pops it.
static bool try_replace(lua_State *L, Walk *walk) {
  int value = lua_gettop(L);
  bool replaced = lua_type(L, value) >= LUA_TTABLE && table_has(L, walk->replacements, value);
  if (replaced) lua_rawget(L, walk->replacements);
  if (is_worth_visiting(L, walk, value)) worklist_add(L, &walk->work, value);
  if (!replaced) lua_pop(L, 1);
  return replaced;
}

// No key may be added to a table during its traversal, so the entries with new keys wait in `moved`.
static void visit_table(lua_State *L, Walk *walk, int table) {
  int moved = table + 1, key = table + 2, value = table + 3;
  lua_pushnil(L);
  for (lua_pushnil(L); lua_next(L, table); lua_settop(L, key)) {
    lua_pushvalue(L, value);
    if (try_replace(L, walk)) {
      lua_replace(L, value);
      table_put(L, table, key, value);
    }
    lua_pushvalue(L, key);
    if (!try_replace(L, walk)) continue;
    if (lua_isnil(L, moved)) lua_copy(L, table_new(L), moved);
    table_put(L, moved, value + 1, value);
    table_remove(L, table, key);
  }
  if (!lua_isnil(L, moved)) table_copy_entries(L, moved, table);
  if (lua_getmetatable(L, table) && try_replace(L, walk)) lua_setmetatable(L, table);
}

static void visit_function(lua_State *L, Walk *walk, int function) {
  for (int n = 1; lua_getupvalue(L, function, n); n++)
    if (try_replace(L, walk)) lua_setupvalue(L, function, n);
}

static void visit_userdata(lua_State *L, Walk *walk, int userdata) {
  for (int n = 1; lua_getiuservalue(L, userdata, n) != LUA_TNONE; n++)
    if (try_replace(L, walk)) lua_setiuservalue(L, userdata, n);
  description_follow_class(L, userdata);
}

// Like try_replace, for the value on top of a coroutine's stack.
static bool try_replace_in(lua_State *L, Walk *walk, lua_State *coroutine) {
  lua_xmove(coroutine, L, 1);
  if (!try_replace(L, walk)) return false;
  lua_xmove(L, coroutine, 1);
  return true;
}

static void visit_coroutine(lua_State *L, Walk *walk, lua_State *coroutine) {
  if (!lua_checkstack(coroutine, 1)) vm_error(L, "not enough memory");
  for (int slot = lua_gettop(coroutine); slot > 0; slot--) {
    lua_pushvalue(coroutine, slot);
    if (try_replace_in(L, walk, coroutine)) lua_replace(coroutine, slot);
  }
  lua_Debug frame;
  for (int level = 0; lua_getstack(coroutine, level, &frame); level++) {
    lua_getinfo(coroutine, "f", &frame);
    lua_xmove(coroutine, L, 1);
    worklist_add(L, &walk->work, lua_gettop(L));
    lua_pop(L, 1);
    for (int step = -1; step <= 1; step += 2) { // variable arguments count down from -1, and locals up from 1
      for (int n = step; lua_getlocal(coroutine, &frame, n); n += step)
        if (try_replace_in(L, walk, coroutine)) lua_setlocal(coroutine, &frame, n);
    }
  }
}

static Walk begin_walk(lua_State *L, int replacements, int bounds) {
  vm_reserve_stack(L, LUA_MINSTACK);
  Walk walk = {replacements, bounds, {.table = table_new(L)}};
  worklist_add(L, &walk.work, replacements);
  walk.work.taken = 1; // its own keys must stay
  return walk;
}

static void finish_walk(lua_State *L, Walk *walk) {
  int value = walk->work.table + 1;
  for (; worklist_take(L, &walk->work); lua_settop(L, value - 1)) {
    switch (lua_type(L, value)) {
    case LUA_TTABLE: visit_table(L, walk, value); break;
    case LUA_TFUNCTION: visit_function(L, walk, value); break;
    case LUA_TUSERDATA: visit_userdata(L, walk, value); break;
    default: visit_coroutine(L, walk, lua_tothread(L, value));
    }
  }
  lua_pop(L, 1);
}

static bool is_empty(lua_State *L, int table) {
  lua_pushnil(L);
  if (!lua_next(L, table)) return true;
  lua_pop(L, 2);
  return false;
}

void replace_everywhere(lua_State *L, int replacements) {
  if (is_empty(L, replacements)) return;
  Walk walk = begin_walk(L, replacements, 0);
  worklist_add(L, &walk.work, LUA_REGISTRYINDEX);
  finish_walk(L, &walk);
}

void replace_nearby(lua_State *L, int replacements, int starts, int bounds) {
  if (is_empty(L, replacements)) return;
  Walk walk = begin_walk(L, replacements, bounds);
  for (lua_pushnil(L); lua_next(L, starts); lua_pop(L, 1)) worklist_add(L, &walk.work, lua_gettop(L) - 1);
  finish_walk(L, &walk);
}
