#include "modules.h"

#include <stdlib.h>

#include "arguments.h"
#include "compiled_files.h"
#include "hash.h"
#include "module_records.h"
#include "project/typography.h"
#include "watchdog.h"

const char *modules_loading_file(lua_State *L) { return modules_of(L)->loading ? modules_of(L)->loading->path : NULL; }
int modules_loading_run(lua_State *L) { return modules_of(L)->loading ? modules_of(L)->loading->number : 0; }
bool modules_are_reloading(lua_State *L) { return modules_of(L)->is_reloading; }
Random *modules_game_random(lua_State *L) { return &modules_of(L)->random; }

Random *modules_random(lua_State *L) {
  return modules_of(L)->loading ? &modules_of(L)->loading->random : modules_game_random(L);
}

const Source *modules_find_source(lua_State *L, const char *path, const char **problem) {
  Path normal;
  *problem = project_normalize(path, &normal);
  if (*problem) return NULL;
  const Source *source = sources_open(vm_of(L)->sources, normal.text, false);
  *problem = source->problem;
  return source->text.bytes ? source : NULL;
}

void modules_note_dependency(lua_State *L) {
  const FileRun *run = modules_of(L)->loading;
  // A loader reads its own file, which does not make that file one that something requires.
  if (run && lua_isstring(L, -1) && strcmp(lua_tostring(L, -1), run->path) != 0) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, run->requires);
    lua_pushvalue(L, -2);
    lua_pushboolean(L, true);
    lua_rawset(L, -3);
    lua_pop(L, 1);
  }
  lua_pop(L, 1);
}

const Source *modules_depend_on(lua_State *L, const char *path, const char **problem) {
  Path normal;
  if (!project_normalize(path, &normal)) {
    vm_push_string(L, normal.text);
    modules_note_dependency(L);
  }
  return modules_find_source(L, path, problem);
}

// Lua's message starts with the file's name, which it may have shortened, and ":line:".
static int line_of_syntax_error(const char *message) {
  for (const char *colon = strchr(message, ':'); colon; colon = strchr(colon + 1, ':')) {
    char *end;
    long line = strtol(colon + 1, &end, 10);
    if (line > 0 && *end == ':') return (int)line;
  }
  return 0;
}

// Replaces Lua's syntax error, on top of the stack, if its cause is a lookalike character such as a typographic quote.
static void explain_bad_character(lua_State *L, const Source *source, const char *code) {
  BadCharacter bad = typography_find_bad_character(code);
  if (!bad.cause || bad.line > line_of_syntax_error(lua_tostring(L, -1))) return;
  lua_pop(L, 1);
  lua_pushfstring(L, "%s:%d: this line has %s", source->path, bad.line, bad.cause);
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
  const char *chunk_name = lua_pushfstring(L, "@%s", source->path);
  unsigned outer = watchdog_enter_engine(vm_of(L));
  int status = luaL_loadbufferx(L, code, size, chunk_name, "t");
  watchdog_leave(vm_of(L), outer);
  lua_remove(L, -2);
  if (status == LUA_ERRSYNTAX) explain_bad_character(L, source, code);
  return status == LUA_OK;
}

bool modules_compile(lua_State *L, const char *path) {
  const char *problem;
  const Source *source = modules_find_source(L, path, &problem);
  if (!source) lua_pushfstring(L, "cannot read '%s': %s", path, problem);
  return source && compile(L, source);
}

bool modules_push_record(lua_State *L, const char *path) {
  registry_push(L, modules_of(L)->records);
  vm_push_string(L, path);
  bool found = lua_rawget(L, -2) == LUA_TTABLE;
  lua_remove(L, -2);
  return found;
}

// Pushes the file's record, made if need be.
static void open_record(lua_State *L, const char *path) {
  if (modules_push_record(L, path)) return;
  lua_pop(L, 1);
  lua_newtable(L);
  registry_push(L, modules_of(L)->records);
  vm_push_string(L, path);
  lua_pushvalue(L, -3);
  lua_pushvalue(L, -2);
  lua_setfield(L, -2, "path");
  lua_rawset(L, -3);
  lua_pushvalue(L, -2);
  lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
  lua_pop(L, 1);
}

// Pushes package.loaded[module].
static void push_module(lua_State *L, const char *module) {
  lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  vm_push_string(L, module);
  lua_rawget(L, -2);
  lua_remove(L, -2);
}

// Updates the file's record. Its arguments are the file's result, and its name if it is a module.
static int record_run(lua_State *L) {
  const FileRun *run = modules_of(L)->loading;
  const char *module = lua_tostring(L, 2);
  if (module && lua_isnil(L, 1)) {
    push_module(L, module);
  } else {
    lua_pushvalue(L, 1);
  }
  int value = lua_gettop(L), record = value + 1;
  open_record(L, run->path);
  bool again = has_field(L, record, "waiting");
  if (again && lua_isnil(L, value) && has_field(L, record, "value"))
    vm_error(L, "%s:1: the file no longer returns anything; is it completely saved?", run->path);
  lua_pushvalue(L, value);
  const FileListener *listener = &modules_of(L)->listener;
  listener->after(listener->context, L, record, again);
  lua_pushvalue(L, -1);
  lua_setfield(L, record, "value");
  lua_rawgeti(L, LUA_REGISTRYINDEX, run->requires);
  lua_setfield(L, record, "requires");
  lua_pushnil(L);
  lua_setfield(L, record, "waiting");
  run->has_loader ? lua_pushboolean(L, true) : lua_pushnil(L);
  lua_setfield(L, record, "has_loader");
  if (module) {
    lua_pushvalue(L, 2);
    lua_setfield(L, record, "module");
  }
  return 1;
}

static void begin_run(lua_State *L, const Source *source) {
  Modules *modules = modules_of(L);
  luaL_checkstack(L, LUA_MINSTACK, "files require each other too deeply");
  modules->listener.before(modules->listener.context, L, source);
}

// Calls the function that is on the stack, under a module's two arguments, and leaves its result in its place.
static void run_function(lua_State *L, const Source *source, const char *module, bool has_loader) {
  Modules *modules = modules_of(L);
  lua_newtable(L);
  FileRun run = {.outer = modules->loading,
                 .path = source->path,
                 .module = module,
                 .has_loader = has_loader,
                 .number = ++modules->run_count,
                 .requires = luaL_ref(L, LUA_REGISTRYINDEX),
                 .random = random_seeded(hash_text(modules->seed, source->path))};
  modules->loading = &run;
  unsigned outer = watchdog_enter_script(vm_of(L));
  bool succeeded = vm_try(L, module ? 2 : 0, 1);
  if (succeeded) {
    watchdog_enter_engine(vm_of(L));
    lua_pushcfunction(L, record_run);
    lua_insert(L, -2);
    module ? vm_push_string(L, module) : lua_pushnil(L);
    succeeded = vm_try(L, 2, 1);
  }
  watchdog_leave(vm_of(L), outer);
  modules->loading = run.outer;
  luaL_unref(L, LUA_REGISTRYINDEX, run.requires);
  if (!succeeded) vm_rethrow(L);
}

void modules_run_source(lua_State *L, const Source *source, const char *module) {
  begin_run(L, source);
  if (!compile(L, source)) lua_error(L);
  if (module) {
    vm_push_string(L, module);
    vm_push_string(L, source->path);
  }
  run_function(L, source, module, false);
}

void modules_run_loader(lua_State *L, const Source *source, const char *module) {
  begin_run(L, source);
  // If the searcher compiled the file, it did so while the file that requires it was loading.
  CompiledFile *compiled = compiled_files_find(L, source->path);
  if (compiled) compiled->host = compiled->path;
  vm_push_string(L, module);
  lua_insert(L, -2);
  run_function(L, source, module, true);
}

const Source *modules_expect_file(lua_State *L, const char *path) {
  const char *problem;
  const Source *source = modules_find_source(L, path, &problem);
  if (!source) vm_error(L, "cannot read '%s': %s", path, problem);
  return source;
}

void modules_run_file(lua_State *L, const char *path) { modules_run_source(L, modules_expect_file(L, path), NULL); }
