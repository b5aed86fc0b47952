// Asks scripts/lib/editor/plans.lua how to make an edit, and reads its answer.
#include <stdlib.h>

#include "game/game_state.h"
#include "heap.h"
#include "model/call_sites.h"
#include "planner_state.h"
#include "requests.h"

void game_note_call_sites(Game *game) {
  if (!game->model.call_sites) game->model.call_sites = heap_alloc(sizeof(CallSites));
}

// Leaves the function's result on the stack, or its error.
static bool call_planner(lua_State *L, Game *game, const char *function, const SourceEdit *edit) {
  lua_getfield(L, -1, function);
  request_push(L, game, edit);
  return lua_pcall(L, 1, 1, 0) == LUA_OK;
}

// It has no bytes if the table on top of the stack lacks the key.
static Text text_field(lua_State *L, const char *key) {
  Text text = {0};
  if (lua_getfield(L, -1, key) == LUA_TSTRING) {
    const char *bytes = lua_tolstring(L, -1, &text.size);
    text.bytes = heap_copy(bytes, text.size + 1);
  }
  lua_pop(L, 1);
  return text;
}

static SourcePlace read_place(lua_State *L) {
  lua_getfield(L, -1, "line");
  int line = (int)lua_tointeger(L, -1);
  lua_pop(L, 1);
  return (SourcePlace){text_field(L, "path").bytes, line};
}

static SourceOption read_option(lua_State *L) {
  SourceOption option = {text_field(L, "label").bytes, .place = read_place(L)};
  lua_getfield(L, -1, "files");
  for (int i = 1; lua_rawgeti(L, -1, i) == LUA_TTABLE; i++, lua_pop(L, 1))
    array_push(HEAP, option.files, {text_field(L, "path").bytes, text_field(L, "before"), text_field(L, "after")});
  lua_pop(L, 2);
  return option;
}

static SourcePlan read_plan(lua_State *L) {
  SourcePlan plan = {0};
  if (lua_getfield(L, -1, "obstacle") == LUA_TTABLE) {
    plan.obstacle = text_field(L, "reason").bytes;
    plan.place = read_place(L);
  }
  lua_getfield(L, -2, "options");
  for (int i = 1; lua_rawgeti(L, -1, i) == LUA_TTABLE; i++, lua_pop(L, 1))
    array_push(HEAP, plan.options, read_option(L));
  return plan;
}

SourcePlan source_plan(Game *game, const SourceEdit *edit) {
  static const char *const functions[] = {[SOURCE_SET] = "set",           [SOURCE_KEEP] = "set",
                                          [SOURCE_DELETE] = "delete",     [SOURCE_DUPLICATE] = "duplicate",
                                          [SOURCE_REPARENT] = "reparent", [SOURCE_ADD] = "add"};
  lua_State *L = planner_state_open(game);
  SourcePlan plan = call_planner(L, game, functions[edit->kind], edit)
                        ? read_plan(L)
                        : (SourcePlan){.obstacle = heap_format("The editor failed: %s", lua_tostring(L, -1))};
  lua_close(L);
  return plan;
}

void source_plan_free(SourcePlan *plan) {
  array_each (option, plan->options) {
    array_each (file, option->files) {
      free(file->path);
      free(file->before.bytes);
      free(file->after.bytes);
    }
    array_free(HEAP, option->files);
    free(option->label);
    free(option->place.path);
  }
  array_free(HEAP, plan->options);
  free(plan->obstacle);
  free(plan->place.path);
  *plan = (SourcePlan){0};
}

void source_list_prefabs(Game *game, PrefabNames *prefabs) {
  prefab_names_free(prefabs);
  lua_State *L = planner_state_open(game);
  bool found = call_planner(L, game, "prefabs", &(SourceEdit){0});
  for (int i = 1; found && lua_rawgeti(L, -1, i) == LUA_TTABLE; i++, lua_pop(L, 2)) {
    char *name = text_field(L, "name").bytes;
    lua_getfield(L, -1, "is3d");
    array_push(HEAP, *prefabs, {name, lua_toboolean(L, -1)});
  }
  lua_close(L);
}

void prefab_names_free(PrefabNames *prefabs) {
  array_each (prefab, *prefabs) free(prefab->name);
  array_free(HEAP, *prefabs);
}
