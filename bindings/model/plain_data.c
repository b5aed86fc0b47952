#include "plain_data.h"

#include "handles.h"
#include "hash.h"
#include "vm/vectors.h"

// Hashing must not allocate, so its depth is limited to fit the LUA_MINSTACK slots that every C function is given.
enum { MAX_DEPTH = 100, HASH_DEPTH = LUA_MINSTACK / 2 - 3 };

// A table is plain data unless it has a protected metatable, as all the engine's tables do. The key comes from the
// registry, because pushing a string may run the collector, and hashing must change nothing.
static bool is_data_table(lua_State *L, int index) {
  if (!lua_istable(L, index)) return false;
  if (!lua_getmetatable(L, index)) return true;
  registry_push(L, vm_of(L)->metatable_field);
  bool is_protected = lua_rawget(L, -2) != LUA_TNIL;
  lua_pop(L, 2);
  return !is_protected;
}

// `copies` maps each table that was met to its copy, so that shared parts and cycles keep their shape.
static void copy_with(lua_State *L, int copies, int depth) {
  if (!is_data_table(L, -1)) return;
  if (depth > MAX_DEPTH) vm_error(L, "a default's tables are nested more than %d deep", MAX_DEPTH);
  vm_reserve_stack(L, LUA_MINSTACK);
  int original = lua_gettop(L);
  lua_pushvalue(L, original);
  if (lua_rawget(L, copies) == LUA_TNIL) {
    lua_pop(L, 1);
    lua_createtable(L, (int)MIN(lua_rawlen(L, original), 1024), 0);
    lua_pushvalue(L, original);
    lua_pushvalue(L, original + 1);
    lua_rawset(L, copies);
    for (lua_pushnil(L); lua_next(L, original);) {
      copy_with(L, copies, depth + 1);
      plain_set_keeping_key(L, original + 1);
    }
    if (lua_getmetatable(L, original)) lua_setmetatable(L, original + 1);
  }
  lua_replace(L, original);
}

void plain_copy(lua_State *L) {
  if (!is_data_table(L, -1)) return;
  lua_newtable(L);
  lua_insert(L, -2);
  copy_with(L, lua_gettop(L) - 1, 0);
  lua_replace(L, -2);
}

int plain_count(lua_State *L, int table) {
  int count = 0;
  for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) count++;
  return count;
}

// `assumed` maps each table of the first side to the one that it is being compared with, which ends cycles.
static bool equal_with(lua_State *L, int a, int b, int assumed, int depth) {
  if (lua_rawequal(L, a, b)) return true;
  Coordinates u, v;
  if (lua_isuserdata(L, a) && lua_isuserdata(L, b))
    return to_coordinates(L, a, &u) && to_coordinates(L, b, &v) && coordinates_equal(u, v);
  if (!is_data_table(L, a) || !is_data_table(L, b) || depth > MAX_DEPTH) return false;
  vm_reserve_stack(L, LUA_MINSTACK);
  int top = lua_gettop(L);
  lua_pushvalue(L, a);
  lua_rawget(L, assumed);
  bool equal = lua_rawequal(L, -1, b);
  if (!equal && plain_count(L, a) == plain_count(L, b)) {
    lua_pushvalue(L, a);
    lua_pushvalue(L, b);
    lua_rawset(L, assumed);
    equal = true;
    for (lua_pushnil(L); equal && lua_next(L, a); lua_pop(L, 2)) {
      lua_pushvalue(L, -2);
      lua_rawget(L, b);
      equal = equal_with(L, lua_gettop(L) - 1, lua_gettop(L), assumed, depth + 1);
    }
  }
  lua_settop(L, top);
  return equal;
}

bool plain_equal(lua_State *L, int a, int b) {
  a = lua_absindex(L, a);
  b = lua_absindex(L, b);
  lua_istable(L, a) ? lua_newtable(L) : lua_pushnil(L);
  bool equal = equal_with(L, a, b, lua_gettop(L), 0);
  lua_pop(L, 1);
  return equal;
}

typedef struct Hashing {
  KeyMap *visited;
  int64_t entries_left;
} Hashing;

static uint64_t hash_table(lua_State *L, Hashing *hashing, int depth);

// A table that was met before, or that is not data, counts only as a table.
static uint64_t hash_value(lua_State *L, int index, Hashing *hashing, int depth) {
  uint64_t type = (uint64_t)lua_type(L, index);
  size_t length;
  Coordinates vector;
  const ObjectHandle *object = vm_to_tagged(L, index, TAG_OBJECT);
  if (object) return hash_u64(type, (uint64_t)object->serial);
  if (lua_isinteger(L, index)) return hash_u64(type, (uint64_t)lua_tointeger(L, index));
  if (type == LUA_TNUMBER) return hash_double(type, lua_tonumber(L, index));
  if (to_coordinates(L, index, &vector)) {
    uint64_t hash = type;
    for (int axis = 0; axis < vector.count; axis++) hash = hash_double(hash, vector.at[axis]);
    return hash;
  }
  if (type == LUA_TSTRING) {
    const char *text = lua_tolstring(L, index, &length);
    return hash_bytes(type, text, length);
  }
  if (depth > 0 && index == -1 && is_data_table(L, index)) return hash_table(L, hashing, depth - 1);
  return hash_u64(type, (uint64_t)lua_toboolean(L, index));
}

static uint64_t hash_table(lua_State *L, Hashing *hashing, int depth) {
  uint64_t address = (uintptr_t)lua_topointer(L, -1), sum = 0;
  if (key_map_get(hashing->visited, address) != KEY_MAP_ABSENT) return LUA_TTABLE;
  key_map_set(HEAP, hashing->visited, address, 0);
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    if (--hashing->entries_left < 0) {
      lua_pop(L, 2);
      break;
    }
    uint64_t key = hash_value(L, -2, hashing, 0);
    sum += hash_u64(hash_u64(0, key), hash_value(L, -1, hashing, depth));
  }
  return sum;
}

uint64_t plain_hash(lua_State *L, KeyMap *visited) { return hash_table(L, &(Hashing){visited, INT64_MAX}, HASH_DEPTH); }

uint64_t plain_digest(lua_State *L, int entries, bool *is_whole) {
  vm_reserve_stack(L, LUA_MINSTACK);
  KeyMap visited = {0};
  Hashing hashing = {&visited, entries};
  uint64_t hash = hash_value(L, -1, &hashing, HASH_DEPTH);
  key_map_free(HEAP, &visited);
  *is_whole = hashing.entries_left >= 0;
  return hash;
}
