#include "scene_reload.h"

#include "definition.h"
#include "game/tick.h"
#include "hash.h"
#include "model/current_scene.h"
#include "model/descriptions.h"
#include "model/handles.h"
#include "model/origins.h"
#include "model/prefabs.h"
#include "model/saved_call.h"
#include "model/tables.h"
#include "patch.h"
#include "project/sources.h"
#include "vm/modules.h"
#include "vm/notice.h"
#include "vm/source_text.h"
#include "worklist.h"

typedef struct NameWalk {
  int names, baselines, claimed;
  int table_names; // table -> the hash of the first name that it was found under
  Worklist work;
} NameWalk;

static bool is_scene(lua_State *L, int value) {
  const Description *description = description_at(L, value);
  return description && description->kind == DESCRIBES_SCENE;
}

static bool is_files_own_table(lua_State *L, const NameWalk *walk, int value) {
  return table_has(L, walk->baselines, value) || !(table_has(L, walk->claimed, value) || table_is_engines(L, value));
}

// The value is on top of the stack.
static void visit(lua_State *L, NameWalk *walk, uint64_t name) {
  int value = lua_gettop(L);
  bool is_lua_function = lua_isfunction(L, value) && !lua_iscfunction(L, value);
  if (is_lua_function || is_scene(L, value)) {
    lua_pushvalue(L, value);
    lua_rawseti(L, walk->names, (lua_Integer)name);
  }
  if (is_lua_function && source_defines(L, value, modules_loading_file(L))) worklist_add(L, &walk->work, value);
  if (!lua_istable(L, value) || table_has(L, walk->table_names, value) || !is_files_own_table(L, walk, value)) return;
  lua_pushinteger(L, (lua_Integer)name);
  table_put(L, walk->table_names, value, value + 1);
  worklist_add(L, &walk->work, value);
}

// Among the roots, a class's members are under its Definition.
static void visit_entries(lua_State *L, NameWalk *walk, int table, uint64_t name, bool are_roots) {
  int key = lua_gettop(L) + 1;
  for (lua_pushnil(L); lua_next(L, table); lua_settop(L, key)) {
    if (lua_type(L, key + 1) < LUA_TTABLE) continue;
    if (lua_type(L, key) == LUA_TSTRING) {
      visit(L, walk, hash_text(name, lua_tostring(L, key)));
    } else if (lua_isinteger(L, key)) {
      visit(L, walk, hash_u64(name, (uint64_t)lua_tointeger(L, key)));
    } else if (are_roots) {
      visit(L, walk, hash_text(name, definition_title(lua_touserdata(L, key))));
    }
  }
}

void scene_reload_push_names(Reloader *reloader, lua_State *L, int roots, int baselines) {
  vm_reserve_stack(L, LUA_MINSTACK);
  NameWalk walk = {.names = table_new(L), .baselines = baselines};
  registry_push(L, reloader->claimed_tables);
  walk.claimed = lua_gettop(L);
  walk.table_names = table_new(L);
  walk.work.table = table_new(L);
  int next = walk.work.table + 1;
  visit_entries(L, &walk, roots, 0, true);
  for (; worklist_take(L, &walk.work); lua_settop(L, next - 1)) {
    if (lua_istable(L, next)) {
      table_push(L, walk.table_names, next);
      visit_entries(L, &walk, next, (uint64_t)lua_tointeger(L, -1), false);
      continue;
    }
    const char *variable;
    for (int n = 1; (variable = lua_getupvalue(L, next, n)); n++, lua_settop(L, next))
      visit(L, &walk, hash_text(0, variable));
  }
  lua_settop(L, walk.names);
}

// Returns whether the scene was made by a function.
static bool push_source(lua_State *L) {
  current_scene_push_call(L);
  bool has_call = lua_toboolean(L, -1);
  has_call ? (void)lua_getiuservalue(L, -1, SAVED_CALLEE) : current_scene_push_description(L);
  lua_replace(L, -2);
  return has_call;
}

// It is 0 if the function's own text cannot be told from that of others.
static uint64_t code_of(lua_State *L, int function) {
  FunctionText text = source_text_of_function(L, function);
  return code_count_functions(text.code, text.lines.first) == 1 ? code_hash_function(text.code, text.lines, "") : 0;
}

void scene_reload_begin(Reloader *reloader, lua_State *L) {
  reloader->scene_code = push_source(L) ? code_of(L, -1) : 0;
  lua_pop(L, 1);
}

// Each kind of candidate is false while there is none, and true once there are two that differ.
static void offer_candidate(lua_State *L, RegistryKey found, int candidate) {
  registry_push(L, found);
  bool is_first = !lua_toboolean(L, -1) || lua_rawequal(L, -1, candidate);
  lua_pop(L, 1);
  is_first ? lua_pushvalue(L, candidate) : lua_pushboolean(L, true);
  registry_set(L, found);
}

void scene_reload_follow_code(Reloader *reloader, lua_State *L, int names) {
  if (!reloader->scene_code) return;
  for (lua_pushnil(L); lua_next(L, names); lua_pop(L, 1)) {
    if (source_defines(L, -1, modules_loading_file(L)) && code_of(L, -1) == reloader->scene_code)
      offer_candidate(L, reloader->scene_by_code, lua_gettop(L));
  }
}

void scene_reload_follow_names(Reloader *reloader, lua_State *L, int before, int now) {
  int source = lua_gettop(L) + 1, name = source + 1, candidate = source + 3;
  push_source(L);
  for (lua_pushnil(L); lua_next(L, before); lua_settop(L, name)) {
    if (!lua_rawequal(L, name + 1, source)) continue;
    if (table_push(L, now, name) == lua_type(L, source) && !lua_rawequal(L, candidate, source))
      offer_candidate(L, reloader->scene_by_name, candidate);
  }
  lua_pop(L, 1);
}

// What a scene's file returns is the scene, whatever other names the old description had.
void scene_reload_follow_result(Reloader *reloader, lua_State *L, int before, int now) {
  if (!push_source(L) && lua_toboolean(L, -1) && lua_rawequal(L, -1, before)) {
    description_check(L, now, "what the scene's file returns", DESCRIBES_SCENE);
    lua_pushvalue(L, now);
    registry_set(L, reloader->scene_by_name);
  }
  lua_pop(L, 1);
}

static bool has_run_again(Reloader *reloader, lua_State *L, const char *path) {
  vm_push_string(L, source_host_of(L, path));
  bool has_run = registry_get(L, reloader->files_run, -1) != LUA_TNIL;
  lua_pop(L, 2);
  return has_run;
}

static void explain_untraced(Reloader *reloader, lua_State *L, int source) {
  bool is_function = lua_isfunction(L, source);
  ScriptPlace place = is_function ? vm_function_place(L, source) : description_place(L, source);
  const Source *file = sources_named(vm_of(L)->sources, place.file, strlen(place.file));
  if (file && file->is_missing)
    vm_notice(L, "%s is gone, so the scene that it made is not patched until you load it again", place.file);
  if (!has_run_again(reloader, L, place.file)) return;
  PlacePrefix prefix = place_prefix(place.file, place.line);
  if (is_function) {
    vm_notice(L,
              "%sthe function that made this scene cannot be found again, so edits to it are not applied until you "
              "load the scene again; a function is found if a file's top level defines it",
              prefix.text);
  } else {
    vm_notice(L,
              "%sthis scene was given to Scene.load as a plain description, so it is not patched; to make it "
              "reloadable, pass its function or its file, as in Scene.load(makeLevel, 2)",
              prefix.text);
  }
}

// Pushes the source's successor and returns true, or pushes a boolean. Unchanged code counts for more than a name,
// since a function may have been renamed, or another put before it in a list. But it may also just have a twin in
// another file.
static bool take_successor(Reloader *reloader, lua_State *L, int source) {
  registry_push(L, reloader->scene_by_name);
  registry_push(L, reloader->scene_by_code);
  bool is_outdated = has_run_again(reloader, L, vm_function_place(L, source).file);
  bool is_named_unchanged = lua_isfunction(L, -2) && code_of(L, -2) == reloader->scene_code;
  lua_isfunction(L, -1) && is_outdated && !is_named_unchanged ? lua_replace(L, -2) : lua_pop(L, 1);
  lua_pushboolean(L, false);
  registry_set(L, reloader->scene_by_name);
  lua_pushboolean(L, false);
  registry_set(L, reloader->scene_by_code);
  return !lua_isboolean(L, -1);
}

// Pushes the scene as it now is, as in current_scene.h, and returns true; or returns false if there is nothing new.
static bool push_saved_scene(Reloader *reloader, lua_State *L) {
  int source = lua_gettop(L) + 1, successor = source + 1;
  bool has_call = push_source(L);
  bool is_traced = take_successor(reloader, L, source);
  if (!is_traced && lua_toboolean(L, source)) explain_untraced(reloader, L, source);
  if (!has_call) {
    lua_pushboolean(L, false);
    lua_pushvalue(L, successor);
    return is_traced;
  }
  if (is_traced) {
    current_scene_push_call(L);
    lua_pushvalue(L, successor);
    lua_setiuservalue(L, -2, SAVED_CALLEE);
  }
  if (current_scene_push_again(L, true)) return true;
  vm_notice(L, "the scene was not patched, because an argument of its function has been destroyed");
  return false;
}

static bool restarts_on_reload(const Description *scene) {
  const Property *reload = property_find(scene_settings_type.properties, "reload");
  return strcmp(reload->choices[description_value(scene, reload).choice], "restart") == 0;
}

static void patch_saved_scene(Reloader *reloader, Game *game) {
  lua_State *L = game_lua(game);
  int top = lua_gettop(L);
  bool is_saved = push_saved_scene(reloader, L);
  if (is_saved && restarts_on_reload(description_at(L, -1))) {
    game_start_scene(game);
    vm_notice(L, "the scene has started over");
  } else if (is_saved) {
    origins_build_index(L, NO_OBJECT);
    patch_scene(L, lua_gettop(L));
  }
  lua_settop(L, top);
}

// They are listed first, since patching one may make or destroy others.
static void patch_prefab_instances(lua_State *L) {
  const Scene *scene = scene_of(L);
  int list = table_new(L);
  for (ObjectId id = object_next_created(scene, NO_OBJECT); !id_is_none(id);
       id = object_next_created(scene, id), lua_settop(L, list)) {
    origin_push_object(L, id);
    if (description_push_held(L, -1, DESCRIPTION_SOURCE) == LUA_TNIL) continue;
    object_push(L, id);
    table_append(L, list);
  }
  for (int i = 1; lua_rawgeti(L, list, i) != LUA_TNIL; i++, lua_settop(L, list)) {
    ObjectId id = ((const ObjectHandle *)lua_touserdata(L, -1))->id;
    origin_push(L, -1);
    if (!object_alive(scene, id) || !prefab_call_again(L, lua_gettop(L)) || !object_alive(scene, id)) continue;
    origins_build_index(L, id);
    patch_object(L, id, lua_gettop(L));
  }
  lua_settop(L, list - 1);
}

void scene_reload_patch(Reloader *reloader, Game *game) {
  vm_reserve_stack(game_lua(game), LUA_MINSTACK);
  patch_saved_scene(reloader, game);
  patch_prefab_instances(game_lua(game));
}
