// The inline forms of Lua's API do exactly what the API does.
#include "arena.h"
#include "common.h"
#include "unit.h"
#include "vm/registry.h"
#include "vm/string_seed.h"

static void *allocate(void *arena, void *block, size_t old_size, size_t new_size) {
  return arena_try_resize(arena, block, old_size, new_size);
}

static lua_State *new_state(Arena *arena) { return new_state_with_fixed_seed(allocate, arena); }

TEST(values_read_as_the_api_reads_them) {
  Arena *arena = arena_create(1 << 24);
  lua_State *L = new_state(arena);
  assert_false(luaL_dostring(L, "return nil, true, 3, 0.5, '7', 'xy', {}, function(a) end, function(...) end"));
  for (int values = 0; values < 4; values++) lua_newuserdatauv(L, 8, values);
  assert_int_equal(stack_count(L), lua_gettop(L));
  for (int index = -lua_gettop(L); index <= lua_gettop(L) + 2; index++) {
    if (index == 0) continue;
    double number = 0;
    assert_int_equal(value_lua_type(stack_at(L, index)), MAX(lua_type(L, index), LUA_TNIL));
    assert_ptr_equal(stack_to_userdata(L, index), lua_touserdata(L, index));
    assert_int_equal(stack_to_number(L, index, &number), lua_type(L, index) == LUA_TNUMBER);
    if (lua_type(L, index) == LUA_TNUMBER) assert_true(number == lua_tonumber(L, index));
    assert_int_equal(value_to_character(stack_at(L, index)), lua_absindex(L, index) == 5 ? '7' : 0);
  }
  assert_true(stack_function_takes(L, 8, 1) && !stack_function_takes(L, 8, 2) && stack_function_takes(L, 9, 2));
  arena_destroy(arena);
}

TEST(names_are_found_among_collisions_and_removed_keys) {
  enum { TABLE = 1, KEY, NAME_COUNT = 500 };
  Arena *arena = arena_create(1 << 24);
  lua_State *L = new_state(arena);
  assert_false(luaL_dostring(L, "local t = {} for i = 1, 400 do t['k' .. i], t[i + 0.5] = i, i end\n"
                                "for i = 1, 400, 3 do t['k' .. i] = nil end return t"));
  lua_gc(L, LUA_GCCOLLECT);
  for (int i = 1; i <= NAME_COUNT; i++) {
    lua_pushfstring(L, "k%d", i);
    const ValueHead *found = table_peek_name(stack_at(L, TABLE), stack_at(L, KEY));
    lua_rawget(L, TABLE);
    assert_int_equal(found ? found->as.integer : 0, lua_tointeger(L, -1));
    lua_settop(L, TABLE);
  }
  arena_destroy(arena);
}

typedef void *UserdataMaker(lua_State *L, size_t size, int value_count, int metatable);

// Keeps one in seven of many userdata, and mixes where each was put, and the collector's count, into a number.
static uint64_t history_of(UserdataMaker *make, int collector_mode) {
  enum { KEPT = 1, COUNT = 70000 };
  Arena *arena = arena_create(1 << 26);
  lua_State *L = new_state(arena);
  lua_gc(L, collector_mode, 0, 0, 0);
  RegistryKey metatable = registry_add_table(L);
  lua_newtable(L);
  uint64_t history = 0;
  for (int i = 0; i < COUNT; i++) {
    for (int value = 1; value <= i % 3; value++) lua_pushinteger(L, i + value);
    int *memory = make(L, 24, i % 3, metatable);
    *memory = i;
    history = history * 31 + (uint64_t)((char *)memory - (char *)arena) + (uint64_t)lua_gc(L, LUA_GCCOUNTB);
    i % 7 ? lua_pop(L, 1) : lua_rawseti(L, KEPT, i / 7);
  }
  for (int i = 0; i < COUNT / 7; i++) {
    lua_rawgeti(L, KEPT, i);
    assert_int_equal(*(int *)lua_touserdata(L, -1), i * 7);
    assert_true(registry_is_metatable_of(L, metatable, -1));
    for (int value = 1; value <= i * 7 % 3; value++) {
      lua_getiuservalue(L, -1, value);
      assert_int_equal(lua_tointeger(L, -1), i * 7 + value);
      lua_pop(L, 1);
    }
    lua_pop(L, 1);
  }
  assert_true(arena_peak_bytes(arena) < (size_t)COUNT * 56);
  arena_destroy(arena);
  return history;
}

TEST(a_userdata_is_allocated_and_collected_as_by_the_api) {
  assert_true(history_of(stack_new_userdata, LUA_GCINC) == history_of(stack_new_userdata_slowly, LUA_GCINC));
  assert_true(history_of(stack_new_userdata, LUA_GCGEN) == history_of(stack_new_userdata_slowly, LUA_GCGEN));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(values_read_as_the_api_reads_them),
      cmocka_unit_test(names_are_found_among_collisions_and_removed_keys),
      cmocka_unit_test(a_userdata_is_allocated_and_collected_as_by_the_api),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
