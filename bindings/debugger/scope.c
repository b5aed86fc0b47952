#include "scope.h"

#include <stdlib.h>

#include "frames.h"
#include "heap.h"
#include "model/handles.h"
#include "vm/read_only.h"

// A function that the text defines may outlive the frame. It then sees copies of the frame's variables.
typedef struct Scope {
  Frame frame;
  bool is_live;
} Scope;

// The upvalues of the environment's metamethods, and their order on the stack. NAMES is the set of the variables'
// names.
enum { SCOPE = 1, COPIES, NAMES, GLOBALS };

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
  bool is_variable = lua_rawget(L, lua_upvalueindex(NAMES)) != LUA_TNIL;
  lua_pop(L, 1);
  return is_variable;
}

static const Frame *live_frame(lua_State *L) {
  const Scope *scope = lua_touserdata(L, lua_upvalueindex(SCOPE));
  return scope->is_live ? &scope->frame : NULL;
}

static int read_name(lua_State *L) {
  bool is_variable = key_is_variable(L);
  if (is_variable && live_frame(L)) return frame_push_variable(L, live_frame(L), lua_tostring(L, 2));
  lua_pushvalue(L, 2);
  if (lua_rawget(L, lua_upvalueindex(COPIES)) != LUA_TNIL || is_variable) return 1;
  lua_pushvalue(L, 2);
  lua_gettable(L, lua_upvalueindex(GLOBALS));
  return 1;
}

static int assign_name(lua_State *L) {
  bool is_variable = key_is_variable(L);
  if (is_variable && live_frame(L)) {
    frame_set_variable(L, live_frame(L), lua_tostring(L, 2));
  } else {
    lua_settable(L, lua_upvalueindex(is_variable ? COPIES : GLOBALS));
  }
  return 0;
}

// Pops the variable's value. The scope and its tables are above `base`.
static void copy_variable(lua_State *L, int base, const char *name) {
  if (strcmp(name, "_ENV") == 0) {
    lua_replace(L, base + GLOBALS);
    return;
  }
  vm_push_string(L, name);
  lua_pushvalue(L, -1);
  lua_pushboolean(L, true);
  lua_rawset(L, base + NAMES);
  lua_insert(L, -2);
  lua_rawset(L, base + COPIES);
}

static void copy_variables(lua_State *L, int base, const Frame *frame) {
  const char *name;
  for (int number = 1; (name = frame_push_upvalue(L, frame, number)); number++) copy_variable(L, base, name);
  for (int number = 1; (name = frame_push_local(L, frame, number)); number++)
    name[0] == '(' ? lua_pop(L, 1) : copy_variable(L, base, name);
}

// Pushes the scope and its three tables.
static Scope *push_scope(Game *game, lua_State *L, int frame) {
  int base = lua_gettop(L);
  Scope *scope = lua_newuserdatauv(L, sizeof *scope, 0);
  *scope = (Scope){0};
  scope->is_live = frame_find(game, frame, &scope->frame);
  if (!scope->is_live && frame != NO_FRAME) vm_error(L, "there is no such frame");
  lua_newtable(L);
  vm_set_functions(L, finders);
  lua_newtable(L);
  lua_pushglobaltable(L);
  if (scope->is_live) copy_variables(L, base, &scope->frame);
  return scope;
}

static void push_environment(lua_State *L, int base) {
  lua_newtable(L);
  vm_new_metatable(L, "scope", NULL);
  for (int upvalue = SCOPE; upvalue <= GLOBALS; upvalue++) lua_pushvalue(L, base + upvalue);
  luaL_setfuncs(L, (const luaL_Reg[]){{"__index", read_name}, {"__newindex", assign_name}, {NULL, NULL}}, GLOBALS);
  lua_setmetatable(L, -2);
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
  do vm_reserve_stack(L, 2); // The error handler needs one too.
  while (frame_push_local(L, frame, -++count));
  return count - 1;
}

int scope_run(Game *game, lua_State *L, int frame, const char *text) {
  vm_reserve_stack(L, LUA_MINSTACK);
  int base = lua_gettop(L);
  Scope *scope = push_scope(game, L, frame);
  bool has_frame = scope->is_live;
  push_compiled(L, text);
  push_environment(L, base);
  lua_setupvalue(L, -2, 1);
  bool succeeded = vm_try(L, has_frame ? push_extra_arguments(L, &scope->frame) : 0, LUA_MULTRET);
  scope->is_live = false;
  if (!succeeded) vm_rethrow(L);
  vm_reserve_stack(L, LUA_MINSTACK);
  if (has_frame) copy_variables(L, base, &scope->frame);
  lua_rotate(L, base + 1, -GLOBALS);
  lua_pop(L, GLOBALS);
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
