#include "vm/modules.h"

#include "vm/check.h"
#include "vm/sources.h"
#include "vm/typography.h"

// KEPT_FILES has the files' records by path, and also as a list in the order in which they first ran to their end.
// KEPT_MODULE_PATHS has the path of each name that `require` has loaded.

typedef struct FileRun {
  struct FileRun *outer;
  const char *path;
  int number;
  int requires; // a registry reference to the set so far
  Random random;
} FileRun;

const char *modules_loading_file(lua_State *L) { return vm_of(L)->loading ? vm_of(L)->loading->path : NULL; }
int modules_loading_run(lua_State *L) { return vm_of(L)->loading ? vm_of(L)->loading->number : 0; }

Random *modules_random(lua_State *L) {
  Vm *vm = vm_of(L);
  return vm->loading ? &vm->loading->random : &vm->state->random;
}

// Returns NULL, with the reason in `*problem`, unless the file can be read.
static const Source *find_source(lua_State *L, const char *path, const char **problem) {
  Path normal;
  *problem = project_normalize(path, &normal);
  if (*problem) return NULL;
  const Source *source = sources_open(vm_of(L)->sources, normal.text, false);
  *problem = source->problem;
  return source->text.bytes ? source : NULL;
}

// Replaces Lua's message, on top of the stack, if a misprint is what it stopped at.
static void explain_misprint(lua_State *L, const Source *source, const char *code) {
  const char *message = lua_tostring(L, -1);
  if (!strstr(message, " near '<\\") && !strstr(message, ": unfinished string near ")) return;
  Misprint misprint = typography_find_misprint(code);
  if (!misprint.cause) return;
  lua_pop(L, 1);
  lua_pushfstring(L, "%s:%d: this line has %s", source->path, misprint.line, misprint.cause);
}

static bool compile(lua_State *L, const Source *source) {
  size_t size;
  const char *code = source_code(source, &size);
  if (typography_is_utf16(source->text)) {
    lua_pushfstring(L, "%s:1: the file is in UTF-16; save it as UTF-8", source->path);
    return false;
  }
  if (code[0] == LUA_SIGNATURE[0]) {
    lua_pushfstring(L, "%s:1: the file is bytecode, and only Lua source can be loaded", source->path);
    return false;
  }
  int status = luaL_loadbufferx(L, code, size, lua_pushfstring(L, "@%s", source->path), "t");
  lua_remove(L, -2);
  if (status == LUA_ERRSYNTAX) explain_misprint(L, source, code);
  return status == LUA_OK;
}

bool modules_compile(lua_State *L, const char *path) {
  const char *problem;
  const Source *source = find_source(L, path, &problem);
  if (!source) lua_pushfstring(L, "cannot read '%s': %s", path, problem);
  return source && compile(L, source);
}

// Pushes the file's record, or nil, and returns whether there is one.
static bool push_record(lua_State *L, const char *path) {
  vm_push_kept(L, KEPT_FILES);
  vm_push_string(L, path);
  bool found = lua_rawget(L, -2) == LUA_TTABLE;
  lua_remove(L, -2);
  return found;
}

// Pushes the file's record, made if need be.
static void open_record(lua_State *L, const char *path) {
  if (push_record(L, path)) return;
  lua_pop(L, 1);
  lua_newtable(L);
  vm_push_kept(L, KEPT_FILES);
  vm_push_string(L, path);
  lua_pushvalue(L, -3);
  lua_pushvalue(L, -2);
  lua_setfield(L, -2, "path");
  lua_rawset(L, -3);
  lua_pushvalue(L, -2);
  lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
  lua_pop(L, 1);
}

static bool has_field(lua_State *L, int record, const char *name) {
  bool found = lua_getfield(L, record, name) != LUA_TNIL;
  lua_pop(L, 1);
  return found;
}

// Pushes package.loaded[module].
static void push_module(lua_State *L, const char *module) {
  lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  vm_push_string(L, module);
  lua_rawget(L, -2);
  lua_remove(L, -2);
}

// Is called with the file's result, and with its name if it is a module.
static int record_run(lua_State *L) {
  const FileRun *run = vm_of(L)->loading;
  const char *module = lua_tostring(L, 2);
  module &&lua_isnil(L, 1) ? push_module(L, module) : lua_pushvalue(L, 1);
  int value = lua_gettop(L), record = value + 1;
  open_record(L, run->path);
  bool again = has_field(L, record, "waiting");
  if (again && lua_isnil(L, value) && has_field(L, record, "value"))
    vm_error(L, "%s:1: the file no longer returns anything; is it completely saved?", run->path);
  lua_pushvalue(L, value);
  vm_of(L)->file_ran(L, record, again);
  lua_pushvalue(L, -1);
  lua_setfield(L, record, "value");
  lua_rawgeti(L, LUA_REGISTRYINDEX, run->requires);
  lua_setfield(L, record, "requires");
  lua_pushnil(L);
  lua_setfield(L, record, "waiting");
  if (module) {
    lua_pushvalue(L, 2);
    lua_setfield(L, record, "module");
  }
  return 1;
}

// Pushes what the file returns. A module's top level is given its name and path.
static void run_source(lua_State *L, const Source *source, const char *module) {
  Vm *vm = vm_of(L);
  luaL_checkstack(L, LUA_MINSTACK, "files require each other too deeply");
  if (!compile(L, source)) lua_error(L);
  if (module) {
    vm_push_string(L, module);
    vm_push_string(L, source->path);
  }
  lua_newtable(L);
  FileRun run = {.outer = vm->loading,
                 .path = source->path,
                 .number = ++vm->state->file_runs,
                 .requires = luaL_ref(L, LUA_REGISTRYINDEX),
                 .random = random_seeded(hash_bytes(vm->options.seed, source->path, strlen(source->path)))};
  vm->loading = &run;
  bool succeeded = vm_try(L, module ? 2 : 0, 1);
  if (succeeded) {
    lua_pushcfunction(L, record_run);
    lua_insert(L, -2);
    module ? vm_push_string(L, module) : lua_pushnil(L);
    succeeded = vm_try(L, 2, 1);
  }
  vm->loading = run.outer;
  luaL_unref(L, LUA_REGISTRYINDEX, run.requires);
  if (!succeeded) vm_rethrow(L);
}

const Source *modules_expect_file(lua_State *L, const char *path) {
  const char *problem;
  const Source *source = find_source(L, path, &problem);
  if (!source) vm_error(L, "cannot read '%s': %s", path, problem);
  return source;
}

void modules_run_file(lua_State *L, const char *path) { run_source(L, modules_expect_file(L, path), NULL); }

static bool requires_any(lua_State *L, int record, int paths) {
  int top = lua_gettop(L);
  bool found = false;
  lua_getfield(L, record, "requires");
  for (lua_pushnil(L); !found && lua_next(L, top + 1); lua_settop(L, top + 2)) {
    lua_pushvalue(L, top + 2);
    found = lua_rawget(L, paths) != LUA_TNIL;
  }
  lua_settop(L, top);
  return found;
}

// Marks as waiting each file that is in the set of paths or depends on one that is, and adds it to the set.
static void mark_waiting(lua_State *L, int files, int paths) {
  int record = lua_gettop(L) + 1, path = record + 1;
  for (bool grew = true; grew; lua_settop(L, record - 1)) {
    grew = false;
    for (int i = 1; lua_rawgeti(L, files, i) != LUA_TNIL; i++, lua_settop(L, record - 1)) {
      if (has_field(L, record, "waiting")) continue;
      lua_getfield(L, record, "path");
      lua_pushvalue(L, path);
      if (lua_rawget(L, paths) == LUA_TNIL && !requires_any(L, record, paths)) continue;
      lua_pushboolean(L, true);
      lua_setfield(L, record, "waiting");
      lua_pushvalue(L, path);
      lua_pushboolean(L, true);
      lua_rawset(L, paths);
      grew = true;
    }
  }
}

// With its names gone from package.loaded, a file is run by whichever file first requires it, as at the start.
static void unload(lua_State *L, int paths) {
  int loaded = lua_gettop(L) + 1, name = loaded + 2;
  lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  vm_push_kept(L, KEPT_MODULE_PATHS);
  for (lua_pushnil(L); lua_next(L, loaded + 1); lua_settop(L, name)) {
    if (lua_rawget(L, paths) == LUA_TNIL) continue;
    lua_pushvalue(L, name);
    lua_pushnil(L);
    lua_rawset(L, loaded);
  }
  lua_settop(L, loaded - 1);
}

static void run_again(lua_State *L, int record) {
  lua_getfield(L, record, "path");
  const Source *source = sources_open(vm_of(L)->sources, lua_tostring(L, -1), false);
  lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  lua_getfield(L, record, "module");
  const char *module = lua_tostring(L, -1);
  run_source(L, source, module);
  if (!module) return;
  if (lua_isnil(L, -1)) {
    lua_pop(L, 1);
    lua_pushboolean(L, true);
  }
  lua_rawset(L, -3);
}

void modules_run_saved(lua_State *L) {
  int files = lua_gettop(L) + 1, paths = files + 1, record = files + 2;
  vm_push_kept(L, KEPT_FILES);
  lua_newtable(L);
  array_each (source, vm_of(L)->sources->files) {
    if (!source_is_due(*source)) continue;
    vm_push_string(L, (*source)->path);
    lua_pushboolean(L, true);
    lua_rawset(L, paths);
  }
  mark_waiting(L, files, paths);
  unload(L, paths);
  for (int i = 1; lua_rawgeti(L, files, i) != LUA_TNIL; i++, lua_settop(L, paths))
    if (has_field(L, record, "waiting")) run_again(L, record);
  lua_settop(L, files - 1);
}

// Pops a path, which the loading file now depends on.
static void note_dependency(lua_State *L) {
  const FileRun *run = vm_of(L)->loading;
  if (run && lua_isstring(L, -1)) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, run->requires);
    lua_pushvalue(L, -2);
    lua_pushboolean(L, true);
    lua_rawset(L, -3);
    lua_pop(L, 1);
  }
  lua_pop(L, 1);
}

// A file that is missing or broken counts too: the loading file may catch the error, and should have another try.
static void note_attempt(lua_State *L, const char *path) {
  Path normal;
  if (project_normalize(path, &normal)) return;
  vm_push_string(L, normal.text);
  note_dependency(L);
}

// Tries each pattern of package.path, and raises if none names a file.
static const Source *search(lua_State *L, const char *module) {
  int top = lua_gettop(L);
  const char *stem = luaL_gsub(L, module, ".", "/");
  vm_push_kept(L, KEPT_PACKAGE);
  lua_getfield(L, -1, "path");
  const char *patterns = check_string(L, -1, "package.path");
  lua_pushfstring(L, "require: module '%s' not found", module);
  for (size_t length; *patterns; patterns += length + strspn(patterns + length, ";")) {
    length = strcspn(patterns, ";");
    if (length == 0) continue;
    const char *problem, *path = luaL_gsub(L, lua_pushlstring(L, patterns, length), "?", stem);
    note_attempt(L, path);
    const Source *source = find_source(L, path, &problem);
    if (source) {
      lua_settop(L, top);
      return source;
    }
    lua_pushfstring(L, "\n  %s: %s", path, problem);
    lua_rotate(L, -3, 1);
    lua_pop(L, 2);
    lua_concat(L, 2);
  }
  vm_error(L, "%s", lua_tostring(L, -1));
}

static bool is_listed(lua_State *L, const char *table, const char *module) {
  lua_getfield(L, LUA_REGISTRYINDEX, table);
  bool listed = has_field(L, -1, module);
  lua_pop(L, 1);
  return listed;
}

void modules_expect(lua_State *L, const char *module) {
  if (!is_listed(L, LUA_LOADED_TABLE, module) && !is_listed(L, LUA_PRELOAD_TABLE, module)) search(L, module);
}

static void refuse_cycle(lua_State *L, const Source *source) {
  const FileRun *innermost = vm_of(L)->loading;
  for (const FileRun *run = innermost; run; run = run->outer) {
    if (run->path == source->path)
      vm_error(L, "require: a cycle: %s needs %s, which is still loading", innermost->path, source->path);
  }
}

// The arguments of `require` and the tables that it works with, by stack index.
enum { NAME = 1, LOADED, PATHS };

// "a.b" and "a/b" are one file, and must give one module. Pushes it, if another name has loaded it.
static bool push_under_other_name(lua_State *L, const Source *source) {
  int top = lua_gettop(L);
  if (push_record(L, source->path) && lua_getfield(L, -1, "module") == LUA_TSTRING && lua_rawget(L, LOADED) != LUA_TNIL)
    return true;
  lua_settop(L, top);
  return false;
}

// Pushes what the module's loader or file returns.
static void load_module(lua_State *L, const char *module) {
  lua_getfield(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
  lua_pushvalue(L, NAME);
  if (lua_gettable(L, -2) != LUA_TNIL) {
    lua_pushvalue(L, NAME);
    lua_call(L, 1, 1);
    return;
  }
  const Source *source = search(L, module);
  refuse_cycle(L, source);
  lua_pushvalue(L, NAME);
  vm_push_string(L, source->path);
  lua_rawset(L, PATHS);
  if (!push_under_other_name(L, source)) run_source(L, source, module);
}

static bool push_loaded(lua_State *L) {
  lua_pushvalue(L, NAME);
  return lua_gettable(L, LOADED) != LUA_TNIL;
}

// It has one result, so that it can end a description's list.
static int require_module(lua_State *L) {
  const char *module = check_string(L, NAME, "require");
  lua_settop(L, NAME);
  lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  vm_push_kept(L, KEPT_MODULE_PATHS);
  if (!push_loaded(L) || !lua_toboolean(L, -1)) {
    load_module(L, module);
    if (lua_isnil(L, -1) && !push_loaded(L)) lua_pushboolean(L, true);
    lua_pushvalue(L, NAME);
    lua_pushvalue(L, -2);
    lua_settable(L, LOADED);
  }
  lua_pushvalue(L, NAME);
  lua_rawget(L, PATHS);
  note_dependency(L);
  return 1;
}

static int open_package(lua_State *L) {
  lua_newtable(L);
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  lua_setfield(L, -2, "loaded");
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
  lua_setfield(L, -2, "preload");
  lua_pushliteral(L, "?.lua;?/init.lua");
  lua_setfield(L, -2, "path");
  lua_pushliteral(L, "/\n;\n?\n!\n-\n");
  lua_setfield(L, -2, "config");
  return 1;
}

void modules_open(lua_State *L) {
  lua_newtable(L);
  vm_keep(L, KEPT_FILES);
  luaL_requiref(L, "package", open_package, true);
  vm_keep(L, KEPT_PACKAGE);
  lua_newtable(L);
  vm_keep(L, KEPT_MODULE_PATHS);
  vm_push_function(L, require_module);
  lua_setglobal(L, "require");
}
