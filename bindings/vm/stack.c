#include "stack.h"

#include "common.h"

void *stack_new_userdata_slowly(lua_State *L, size_t size, int value_count, int metatable) {
  void *memory = lua_newuserdatauv(L, size, value_count);
  lua_insert(L, -value_count - 1);
  for (; value_count > 0; value_count--) lua_setiuservalue(L, -value_count - 1, value_count);
  lua_rawgeti(L, LUA_REGISTRYINDEX, metatable);
  lua_setmetatable(L, -2);
  return memory;
}

static bool userdata_is_as_expected(lua_State *L, int value_count) {
  const GlobalHead *global = state_head(L)->global;
  void *memory = lua_newuserdatauv(L, 1, value_count);
  const UserdataHead *head = stack_at(L, -1)->as.object;
  bool is_right = stack_to_userdata(L, -1) == memory && head->size == 1 && global->objects == head &&
                  (global->total_bytes + global->debt) >> 10 == lua_gc(L, LUA_GCCOUNT);
  lua_pop(L, 1);
  return is_right;
}

void stack_check_layout(lua_State *L) {
  double number = 0;
  lua_pushnumber(L, 0.5);
  const StateHead *state = state_head(L);
  bool is_right = state->call->top - state->call->function == LUA_MINSTACK + 1 &&
                  state->stack_end >= state->call->top && stack_count(L) == lua_gettop(L) &&
                  stack_to_number(L, -1, &number) && number == 0.5;
  lua_pop(L, 1);
  is_right = is_right && userdata_is_as_expected(L, 0) && userdata_is_as_expected(L, 2) &&
             registry_peek(L, LUA_RIDX_MAINTHREAD)->as.object == L;
  lua_pushcfunction(L, lua_error);
  is_right = is_right && stack_at(L, -1)->tag == VALUE_LIGHT_C_FUNCTION && stack_at(L, -1)->as.function == lua_error;
  lua_pop(L, 1);
  if (!is_right) fatal("this build of Lua 5.4 lays out its state in an unknown way");
}
