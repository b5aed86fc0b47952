// Lua values that C keeps for the whole run. The module that makes a key keeps it in its own state.
#pragma once

#include <lauxlib.h>
#include <stdbool.h>

#include "stack.h"

typedef int RegistryKey;

// Pops the value, which must not be nil.
static inline RegistryKey registry_add(lua_State *L) { return luaL_ref(L, LUA_REGISTRYINDEX); }

static inline RegistryKey registry_add_table(lua_State *L) {
  lua_newtable(L);
  return registry_add(L);
}

// Reserves a key for a value that is set later.
static inline RegistryKey registry_add_false(lua_State *L) {
  lua_pushboolean(L, false);
  return registry_add(L);
}

// A table that does not keep its keys alive.
static inline RegistryKey registry_add_weak_table(lua_State *L) {
  lua_newtable(L);
  lua_createtable(L, 0, 1);
  lua_pushliteral(L, "k");
  lua_setfield(L, -2, "__mode");
  lua_setmetatable(L, -2);
  return registry_add(L);
}

static inline void registry_push(lua_State *L, RegistryKey key) { lua_rawgeti(L, LUA_REGISTRYINDEX, key); }
// Pops the value, which must not be nil.
static inline void registry_set(lua_State *L, RegistryKey key) { lua_rawseti(L, LUA_REGISTRYINDEX, key); }

// The rest work on a table that is in the registry.

static inline bool registry_is_metatable_of(lua_State *L, RegistryKey table, int value) {
  if (!lua_getmetatable(L, value)) return false;
  registry_push(L, table);
  bool is_same = lua_rawequal(L, -1, -2);
  lua_pop(L, 2);
  return is_same;
}

// Like table_peek_item.
static inline const ValueHead *registry_peek_at(lua_State *L, RegistryKey table, int position) {
  const ValueHead *list = registry_peek(L, table);
  return list ? table_peek_item(list, position) : NULL;
}

// Pushes table[position], and returns its type.
static inline int registry_get_at(lua_State *L, RegistryKey table, int position) {
  const ValueHead *found = registry_peek_at(L, table, position);
  if (found) {
    stack_push(L, found);
    return value_lua_type(found);
  }
  registry_push(L, table);
  int type = lua_rawgeti(L, -1, position);
  lua_replace(L, -2);
  return type;
}

// The same for the key at a stack index.
static inline int registry_get(lua_State *L, RegistryKey table, int key) {
  lua_pushvalue(L, key);
  registry_push(L, table);
  lua_insert(L, -2);
  int type = lua_rawget(L, -2);
  lua_replace(L, -2);
  return type;
}

// Pops a value into table[position].
static inline void registry_set_at(lua_State *L, RegistryKey table, int position) {
  registry_push(L, table);
  lua_insert(L, -2);
  lua_rawseti(L, -2, position);
  lua_pop(L, 1);
}

static inline void registry_clear_at(lua_State *L, RegistryKey table, int position) {
  lua_pushnil(L);
  registry_set_at(L, table, position);
}

// Pops a key and, above it, a value into the table.
static inline void registry_put(lua_State *L, RegistryKey table) {
  registry_push(L, table);
  lua_insert(L, -3);
  lua_rawset(L, -3);
  lua_pop(L, 1);
}
