// `require`: loading a module once, and running it again for a reload.
#include "arguments.h"
#include "fennel.h"
#include "searchers.h"

static bool is_loaded(lua_State *L, const char *module) {
  lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  bool listed = has_field(L, -1, module);
  lua_pop(L, 1);
  return listed;
}

void modules_expect(lua_State *L, const char *module) {
  if (is_loaded(L, module)) return;
  searchers_find(L, module);
  lua_pop(L, 2);
}

static const FileRun *run_of(lua_State *L, const Source *source) {
  const FileRun *run = modules_of(L)->loading;
  while (run && run->path != source->path) run = run->outer;
  return run;
}

// "a.b" and "a/b" are one name.
static bool is_same_name(const char *first, const char *second) {
  for (; *first && *second; first++, second++)
    if (*first != *second && !(strchr("./", *first) && strchr("./", *second))) return false;
  return *first == *second;
}

// A searcher may give one file, such as an archive, for many modules. Only the first of them is that file's module.
static bool belongs_to_another(lua_State *L, const Source *source, const char *module) {
  const FileRun *run = run_of(L, source);
  if (run) return !run->module || !is_same_name(run->module, module);
  int top = lua_gettop(L);
  bool is_taken = modules_push_record(L, source->path) &&
                  (lua_getfield(L, -1, "module") != LUA_TSTRING || !is_same_name(lua_tostring(L, -1), module));
  lua_settop(L, top);
  return is_taken;
}

// The arguments of `require` and the values that it works with, by stack index.
enum { NAME = 1, LOADED, PATHS };

// One file must give one module. Pushes it, if another name has loaded it.
static bool push_under_other_name(lua_State *L, const Source *source) {
  int top = lua_gettop(L);
  if (modules_push_record(L, source->path) && lua_getfield(L, -1, "module") == LUA_TSTRING &&
      lua_rawget(L, LOADED) != LUA_TNIL)
    return true;
  lua_settop(L, top);
  return false;
}

// Pushes what the module's loader or file returns.
static void load_module(lua_State *L, const char *module) {
  FoundModule found = searchers_find(L, module);
  const Source *source = found.source;
  if (!source || (found.has_loader && belongs_to_another(L, source, module))) {
    lua_pushvalue(L, NAME);
    lua_insert(L, -2);
    lua_call(L, 2, 1);
    return;
  }
  if (run_of(L, source))
    vm_error(L, "require: a cycle: %s needs %s, which is still loading", modules_loading_file(L), source->path);
  lua_pushvalue(L, NAME);
  vm_push_string(L, source->path);
  lua_rawset(L, PATHS);
  if (push_under_other_name(L, source)) return;
  (found.has_loader ? modules_run_loader : modules_run_source)(L, source, module);
}

void modules_run_again(lua_State *L, int record, const Source *source, const char *module) {
  if (!module || !has_field(L, record, "has_loader")) {
    modules_run_source(L, source, module);
    return;
  }
  FoundModule found = searchers_find(L, module);
  if (found.source != source)
    vm_error(L, "%s:1: the file cannot be reloaded, because require '%s' no longer finds it", source->path, module);
  if (!found.has_loader) lua_pop(L, 2);
  (found.has_loader ? modules_run_loader : modules_run_source)(L, source, module);
}

static bool push_loaded(lua_State *L) {
  lua_pushvalue(L, NAME);
  return lua_gettable(L, LOADED) != LUA_TNIL;
}

// Unlike Lua's `require`, it returns one value, so that a call at the end of a description's list adds only one entry.
static int require_module(lua_State *L) {
  const char *module = check_string(L, NAME, "require");
  lua_settop(L, NAME);
  lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  registry_push(L, modules_of(L)->paths);
  if (!push_loaded(L) || !lua_toboolean(L, -1)) {
    load_module(L, module);
    if (lua_isnil(L, -1) && !push_loaded(L)) lua_pushboolean(L, true);
    lua_pushvalue(L, NAME);
    lua_pushvalue(L, -2);
    lua_settable(L, LOADED);
    fennel_adapt(L, module);
  }
  lua_pushvalue(L, NAME);
  lua_rawget(L, PATHS);
  modules_note_dependency(L);
  return 1;
}

// The name is the path without its ending, and without those first folders that a search path supplies.
void modules_require_file(lua_State *L, const char *path) {
  int top = lua_gettop(L);
  const char *end = strrchr(path, '.');
  if (!end) return;
  for (const char *start = path; start < end; start += strcspn(start, "/") + 1, lua_settop(L, top)) {
    lua_pushcfunction(L, require_module);
    const char *module = luaL_gsub(L, lua_pushlstring(L, start, (size_t)(end - start)), "/", ".");
    lua_remove(L, -2);
    const Source *source = searchers_try(L, module).source;
    if (!source || strcmp(source->path, path) != 0) continue;
    lua_settop(L, top + 2);
    lua_call(L, 1, 0);
    return;
  }
}

void modules_open(lua_State *L, uint64_t seed) {
  Modules *modules = vm_of(L)->modules = arena_alloc(vm_of(L)->arena, sizeof *modules);
  modules->seed = seed;
  modules->random = random_seeded(seed);
  modules->records = registry_add_table(L);
  modules->paths = registry_add_table(L);
  searchers_open(L);
  vm_push_function(L, require_module);
  lua_setglobal(L, "require");
}
