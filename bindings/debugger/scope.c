#include "scope.h"

#include <stdlib.h>

#include "frames.h"
#include "heap.h"
#include "model/handles.h"
#include "vm/read_only.h"

// The text works on copies of the frame's variables, since a function that it defines may outlive the frame. These are
// the upvalues of its environment's metamethods, and their order on the stack.
enum { VALUES = 1, WAS_ASSIGNED, GLOBALS };

static int find_object(lua_State *L) {
  object_push(L, object_with_serial(scene_of(L), luaL_checkinteger(L, 1)));
  return 1;
}

static int find_component(lua_State *L) {
  ComponentId id = component_first(scene_of(L), object_receiver(L, COMPONENT_FUNCTION, ACCESS_READ));
  for (lua_Integer left = luaL_checkinteger(L, 2); left > 1 && !id_is_none(id); left--)
    id = component_next(scene_of(L), id);
  component_push(L, id);
  return 1;
}

static int find_entry(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_Integer left = luaL_checkinteger(L, 2);
  read_only_unwrap(L, 1);
  for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1))
    if (--left == 0) return 1;
  return 0;
}

// The engine's own metatables stay hidden, since their functions trust their arguments.
static int find_metatable(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  return luaL_getmetafield(L, 1, "__metatable") == LUA_TNIL && lua_getmetatable(L, 1);
}

static const luaL_Reg finders[] = {{OBJECT_FUNCTION, find_object},
                                   {COMPONENT_FUNCTION, find_component},
                                   {ENTRY_FUNCTION, find_entry},
                                   {METATABLE_FUNCTION, find_metatable},
                                   {NULL, NULL}};

static bool key_is_variable(lua_State *L) {
  lua_pushvalue(L, 2);
  bool is_variable = lua_rawget(L, lua_upvalueindex(WAS_ASSIGNED)) != LUA_TNIL;
  lua_pop(L, 1);
  return is_variable;
}

static int read_name(lua_State *L) {
  lua_pushvalue(L, 2);
  if (lua_rawget(L, lua_upvalueindex(VALUES)) != LUA_TNIL || key_is_variable(L)) return 1;
  lua_pushvalue(L, 2);
  lua_gettable(L, lua_upvalueindex(GLOBALS));
  return 1;
}

static int assign_name(lua_State *L) {
  bool is_variable = key_is_variable(L);
  if (is_variable) {
    lua_pushvalue(L, 2);
    lua_pushboolean(L, true);
    lua_rawset(L, lua_upvalueindex(WAS_ASSIGNED));
  }
  lua_settable(L, lua_upvalueindex(is_variable ? VALUES : GLOBALS));
  return 0;
}

// Pops the variable's value. The three tables are above `base`.
static void declare(lua_State *L, int base, const char *name) {
  if (strcmp(name, "_ENV") == 0) {
    lua_replace(L, base + GLOBALS);
    return;
  }
  vm_push_string(L, name);
  lua_pushvalue(L, -1);
  lua_pushboolean(L, false);
  lua_rawset(L, base + WAS_ASSIGNED);
  lua_insert(L, -2);
  lua_rawset(L, base + VALUES);
}

// Pushes the three tables.
static void copy_variables(lua_State *L, const Frame *frame_or_null) {
  int base = lua_gettop(L);
  lua_newtable(L);
  vm_set_functions(L, finders);
  lua_newtable(L);
  lua_pushglobaltable(L);
  if (!frame_or_null) return;
  const char *name;
  for (int number = 1; (name = frame_push_upvalue(L, frame_or_null, number)); number++) declare(L, base, name);
  for (int number = 1; (name = frame_push_local(L, frame_or_null, number)); number++)
    name[0] == '(' ? lua_pop(L, 1) : declare(L, base, name);
}

static void push_environment(lua_State *L, int base) {
  lua_newtable(L);
  vm_new_metatable(L, "scope", NULL);
  for (int table = VALUES; table <= GLOBALS; table++) lua_pushvalue(L, base + table);
  luaL_setfuncs(L, (const luaL_Reg[]){{"__index", read_name}, {"__newindex", assign_name}, {NULL, NULL}}, GLOBALS);
  lua_setmetatable(L, -2);
}

static void write_back(lua_State *L, int base, const Frame *frame) {
  vm_reserve_stack(L, LUA_MINSTACK);
  for (lua_pushnil(L); lua_next(L, base + WAS_ASSIGNED); lua_pop(L, 1)) {
    if (!lua_toboolean(L, -1)) continue;
    const char *name = lua_tostring(L, -2);
    int local = frame_find_local(L, frame, name), upvalue = frame_find_upvalue(L, frame, name);
    frame_push_function(L, frame);
    lua_pushvalue(L, -3);
    lua_rawget(L, base + VALUES);
    local ? frame_set_local(L, frame, local) : (void)lua_setupvalue(L, -2, upvalue);
    lua_pop(L, 1);
  }
}

static bool compile(lua_State *L, const char *keyword, const char *text) {
  char *code = heap_format("%s%s", keyword, text);
  int status = luaL_loadbufferx(L, code, strlen(code), "=debugger", "t");
  free(code);
  return status == LUA_OK;
}

static void push_compiled(lua_State *L, const char *text) {
  if (compile(L, "return ", text)) return;
  lua_pop(L, 1);
  if (!compile(L, "", text)) lua_error(L);
}

static int push_extra_arguments(lua_State *L, const Frame *frame) {
  int count = 0;
  do vm_reserve_stack(L, 1);
  while (frame_push_local(L, frame, -++count));
  return count - 1;
}

int scope_run(Game *game, lua_State *L, int frame_index, const char *text) {
  Frame frame;
  bool has_frame = frame_find(game, frame_index, &frame);
  if (!has_frame && frame_index != NO_FRAME) vm_error(L, "there is no such frame");
  vm_reserve_stack(L, LUA_MINSTACK);
  int base = lua_gettop(L);
  copy_variables(L, has_frame ? &frame : NULL);
  push_compiled(L, text);
  push_environment(L, base);
  lua_setupvalue(L, -2, 1);
  lua_call(L, has_frame ? push_extra_arguments(L, &frame) : 0, LUA_MULTRET);
  if (has_frame) write_back(L, base, &frame);
  lua_rotate(L, base + 1, -GLOBALS);
  lua_pop(L, GLOBALS);
  vm_reserve_stack(L, LUA_MINSTACK);
  return lua_gettop(L) - base;
}

void scope_push_value(Game *game, lua_State *L, int frame, const char *expression) {
  int top = lua_gettop(L);
  scope_run(game, L, frame, expression);
  lua_settop(L, top + 1);
}

static int run_statement(lua_State *L) {
  const DebugStatement *statement = lua_touserdata(L, 2);
  scope_run(lua_touserdata(L, 1), L, statement->frame, statement->text);
  return 0;
}

// The statement gets a new thread, so that the inspection thread keeps the size of its stack.
static int run_statement_in_new_thread(lua_State *L) {
  lua_State *thread = lua_newthread(L);
  lua_pushcfunction(thread, run_statement);
  lua_pushlightuserdata(thread, lua_touserdata(L, 1));
  lua_pushlightuserdata(thread, lua_touserdata(L, 2));
  watchdog_resume(vm_of(L), thread);
  bool succeeded = vm_pcall(thread, 2, 0);
  watchdog_return(vm_of(L), L);
  if (!succeeded) vm_warn(L, &(ScriptPlace){0}, "a change from the debugger failed: %s", lua_tostring(thread, -1));
  return 0;
}

void scope_run_statement(Game *game, const DebugStatement *statement) {
  lua_State *L = game->inspection_thread;
  OuterUpdate *outer = heap_alloc(sizeof *outer);
  watchdog_begin_nested(&game->model.vm, L, outer);
  lua_pushcfunction(L, run_statement_in_new_thread);
  lua_pushlightuserdata(L, game);
  lua_pushlightuserdata(L, (void *)statement);
  if (lua_pcall(L, 2, 0, 0) != LUA_OK) lua_pop(L, 1); // There was no memory for the thread.
  watchdog_end_nested(&game->model.vm, outer);
  free(outer);
}
