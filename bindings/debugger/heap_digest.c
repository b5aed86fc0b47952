#include "heap_digest.h"

#include "frames.h"
#include "hash.h"
#include "model/handles.h"
#include "vm/modules.h"
#include "vm/watchdog.h"

// Values are hashed by address, and each one's contents are hashed once, when its turn in the queue comes.
typedef struct HeapWalk {
  lua_State *L;
  int seen, queue; // the stack indices of two tables
  lua_Integer queued;
} HeapWalk;

static void enqueue(HeapWalk *walk) {
  lua_State *L = walk->L;
  lua_pushvalue(L, -1);
  if (lua_rawget(L, walk->seen) == LUA_TNIL) {
    lua_pushvalue(L, -2);
    lua_pushboolean(L, true);
    lua_rawset(L, walk->seen);
    lua_pushvalue(L, -2);
    lua_rawseti(L, walk->queue, ++walk->queued);
  }
  lua_pop(L, 1);
}

// Pops a value, and mixes it into the hash.
static uint64_t mix_value(HeapWalk *walk, uint64_t hash) {
  lua_State *L = walk->L;
  int type = lua_type(L, -1);
  hash = hash_u64(hash, (uint64_t)type);
  if (type == LUA_TBOOLEAN) {
    hash = hash_u64(hash, (uint64_t)lua_toboolean(L, -1));
  } else if (type == LUA_TNUMBER) {
    hash =
        lua_isinteger(L, -1) ? hash_u64(~hash, (uint64_t)lua_tointeger(L, -1)) : hash_double(hash, lua_tonumber(L, -1));
  } else {
    hash = hash_u64(hash, (uintptr_t)lua_topointer(L, -1));
    if (type >= LUA_TTABLE) enqueue(walk);
  }
  lua_pop(L, 1);
  return hash;
}

static bool is_handle(lua_State *L, int index) {
  return vm_to_tagged(L, index, TAG_OBJECT) || component_handle(L, index);
}

// Entries are added together, since their order changes when a table is resized.
static uint64_t hash_entries(HeapWalk *walk, int table, bool skips_handles) {
  lua_State *L = walk->L;
  uint64_t sum = 0;
  for (lua_pushnil(L); lua_next(L, table);) {
    if (skips_handles && is_handle(L, -1)) {
      lua_pop(L, 1);
      continue;
    }
    uint64_t hash = mix_value(walk, 0);
    lua_pushvalue(L, -1);
    sum += mix_value(walk, hash);
  }
  return sum;
}

static uint64_t hash_userdata(HeapWalk *walk, int index) {
  lua_State *L = walk->L;
  uint64_t hash = is_handle(L, index) ? 0 : hash_bytes(0, lua_touserdata(L, index), lua_rawlen(L, index));
  for (int number = 1; lua_getiuservalue(L, index, number) != LUA_TNONE; number++) hash = mix_value(walk, hash);
  return hash;
}

static uint64_t hash_thread(HeapWalk *walk, lua_State *thread) {
  lua_State *L = walk->L;
  if (thread == L) return 0;
  uint64_t hash = hash_u64((uint64_t)lua_status(thread), (uint64_t)lua_gettop(thread));
  Frame frame = {.thread = thread};
  for (int level = 0; level < FRAME_LEVELS_SEARCHED && lua_getstack(thread, level, &frame.info); level++) {
    lua_getinfo(thread, "l", &frame.info);
    frame_push_function(L, &frame);
    hash = mix_value(walk, hash_u64(hash, (uint64_t)frame.info.currentline));
    for (int number = 1; frame_push_local(L, &frame, number); number++) hash = mix_value(walk, hash);
    for (int number = -1; frame_push_local(L, &frame, number); number--) hash = mix_value(walk, hash);
  }
  return hash;
}

static uint64_t hash_contents(HeapWalk *walk, int index, bool skips_handles) {
  lua_State *L = walk->L;
  uint64_t hash = 0;
  if (lua_istable(L, index)) hash = hash_entries(walk, index, skips_handles);
  if (lua_type(L, index) == LUA_TUSERDATA) hash = hash_userdata(walk, index);
  if (lua_isthread(L, index)) hash = hash_thread(walk, lua_tothread(L, index));
  for (int number = 1; lua_isfunction(L, index) && lua_getupvalue(L, index, number); number++)
    hash = mix_value(walk, hash);
  if (lua_getmetatable(L, index)) hash = mix_value(walk, hash);
  return hash_u64(hash, (uintptr_t)lua_topointer(L, index));
}

// Merely reading an object makes its handle, and adds that to a list in the registry. Such lists, which are numbered
// there and begin the queue, are hashed without their handles. This returns how many there are.
static lua_Integer enqueue_engine_tables(HeapWalk *walk) {
  lua_State *L = walk->L;
  for (lua_pushnil(L); lua_next(L, LUA_REGISTRYINDEX); lua_pop(L, 1))
    if (lua_istable(L, -1) && lua_tointeger(L, -2) > LUA_RIDX_LAST) enqueue(walk);
  return walk->queued;
}

uint64_t heap_digest(lua_State *L) {
  int top = lua_gettop(L);
  unsigned outer = watchdog_enter_engine(vm_of(L));
  HeapWalk walk = {L, top + 1, top + 2, 0};
  lua_newtable(L);
  lua_newtable(L);
  lua_Integer engine_tables = enqueue_engine_tables(&walk);
  lua_pushvalue(L, LUA_REGISTRYINDEX);
  uint64_t sum = mix_value(&walk, modules_random(L)->counter);
  for (lua_Integer next = 1; next <= walk.queued; next++) {
    lua_rawgeti(L, walk.queue, next);
    sum += hash_contents(&walk, lua_gettop(L), next <= engine_tables);
    lua_settop(L, walk.queue);
  }
  lua_settop(L, top);
  watchdog_leave(vm_of(L), outer);
  return sum;
}
