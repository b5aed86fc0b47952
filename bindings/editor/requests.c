#include "requests.h"

#include <stdlib.h>

#include "game/game_state.h"
#include "model/current_scene.h"
#include "model/origins.h"
#include "usage.h"
#include "value_origin.h"

typedef struct RequestWriter {
  lua_State *planner, *game;
  const CallSites *sites;
  CallUsage usage;
} RequestWriter;

static void set_integer(lua_State *L, const char *key, lua_Integer value) {
  lua_pushinteger(L, value);
  lua_setfield(L, -2, key);
}

static void set_boolean(lua_State *L, const char *key, bool value) {
  lua_pushboolean(L, value);
  lua_setfield(L, -2, key);
}

// NULL is nil.
static void set_string(lua_State *L, const char *key, const char *value) {
  lua_pushstring(L, value);
  lua_setfield(L, -2, key);
}

static void set_function(const RequestWriter *writer, const SourceFunction *function) {
  lua_State *L = writer->planner;
  set_string(L, "path", function->path);
  set_boolean(L, "stale", function_is_stale(writer->game, function));
  set_integer(L, "firstLine", function->first_line);
  set_integer(L, "lastLine", function->last_line);
  set_integer(L, "parameterCount", function->parameter_count);
  set_integer(L, "callCount", function->calls.count);
}

// `object` is the one that the site made, if it made one.
static void set_stack(const RequestWriter *writer, const char *key, int number, ObjectId object) {
  lua_State *L = writer->planner;
  lua_newtable(L);
  uint64_t path = 0;
  for (const CallSite *site; (site = call_site_at(writer->sites, number)); number = site->outer) {
    path = call_path_key(path, site);
    lua_newtable(L);
    set_function(writer, &writer->sites->functions.items[site->function]);
    set_integer(L, "line", site->line);
    set_integer(L, "callNumber", site->call);
    set_boolean(L, "direct", site->is_direct);
    set_integer(L, "copies", MAX(key_map_get(&writer->usage.copies, path), 1));
    set_integer(L, "roots", MAX(key_map_get(&writer->usage.roots, call_key(site)), 1));
    set_boolean(L, "isRoot", !id_is_none(object) && call_made_root(writer->game, object, site));
    table_append(L, -2);
  }
  lua_setfield(L, -2, key);
}

// With no object, it is the scene's.
static void set_stack_of(const RequestWriter *writer, const char *key, ObjectId object) {
  id_is_none(object) ? current_scene_push_description(writer->game) : origin_push_object(writer->game, object);
  set_stack(writer, key, site_of_description(writer->game), object);
}

static void set_object(const RequestWriter *writer, ObjectId object) {
  const Scene *scene = scene_of(writer->game);
  set_integer(writer->planner, "object", object_alive(scene, object) ? object_serial(scene, object) : 0);
}

static void push_value(const RequestWriter *writer, const SourceValue *value, SourceEditKind kind) {
  lua_State *L = writer->planner;
  ValueOrigin origin = value_origin_find(writer->game, value, kind == SOURCE_KEEP);
  lua_newtable(L);
  set_string(L, "old", origin.old);
  free(origin.old);
  set_stack(writer, "stack", origin.site, NO_OBJECT);
  set_object(writer, value->object);
  set_string(L, "field", value->field);
  set_string(L, "text", value->text);
  set_string(L, "shown", value->shown);
  set_boolean(L, "isDerived", kind == SOURCE_REPARENT);
  set_boolean(L, "builtin", origin.is_builtin);
  set_string(L, "wrap", origin.unlisted);
  if (!origin.refusal) return;
  lua_pushfstring(L, "%s %s.", value->field, origin.refusal);
  lua_setfield(L, -2, "refusal");
}

void request_push(lua_State *planner, Game *game, const SourceEdit *edit) {
  RequestWriter writer = {planner, game->inspection_thread, .sites = game->model.call_sites};
  call_usage_count(&writer.usage, writer.game);
  lua_newtable(planner);
  lua_newtable(planner);
  for (int i = 0; i < edit->value_count; i++) {
    push_value(&writer, &edit->values[i], edit->kind);
    table_append(planner, -2);
  }
  lua_setfield(planner, -2, "values");
  lua_newtable(planner);
  for (int i = 0; i < edit->object_count; i++) {
    lua_newtable(planner);
    set_stack_of(&writer, "stack", edit->objects[i]);
    set_object(&writer, edit->objects[i]);
    table_append(planner, -2);
  }
  lua_setfield(planner, -2, "objects");
  set_stack_of(&writer, "parent", edit->parent);
  set_boolean(planner, "shares", edit->kind == SOURCE_KEEP);
  set_string(planner, "text", edit->text);
  set_string(planner, "prefab", edit->prefab);
  call_usage_free(&writer.usage);
}
