#include "searchers.h"

#include "arguments.h"

#define INDENT "\n  "

// Tries each pattern of package.path. If none names a file, it pushes the reasons and returns NULL.
static const Source *find_on_path(lua_State *L, const char *module) {
  int top = lua_gettop(L);
  const char *stem = luaL_gsub(L, module, ".", "/");
  registry_push(L, modules_of(L)->package);
  lua_getfield(L, -1, "path");
  const char *patterns = check_string(L, -1, "package.path");
  lua_pushliteral(L, "");
  for (size_t length; *patterns; patterns += length + strspn(patterns + length, ";")) {
    length = strcspn(patterns, ";");
    if (length == 0) continue;
    const char *separator = lua_rawlen(L, -1) > 0 ? "\n\t" : "";
    const char *problem, *path = luaL_gsub(L, lua_pushlstring(L, patterns, length), "?", stem);
    const Source *source = modules_depend_on(L, path, &problem);
    if (source) {
      lua_settop(L, top);
      return source;
    }
    lua_pushfstring(L, "%s%s: %s", separator, path, problem);
    lua_rotate(L, -3, 1);
    lua_pop(L, 2);
    lua_concat(L, 2);
  }
  lua_replace(L, top + 1);
  lua_settop(L, top + 1);
  return NULL;
}

static int search_preload(lua_State *L) {
  check_string(L, 1, "package.searchers[1]");
  lua_getfield(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
  lua_pushvalue(L, 1);
  if (lua_gettable(L, -2) == LUA_TNIL) return 1;
  lua_pushliteral(L, ":preload:");
  return 2;
}

static int search_lua_files(lua_State *L) {
  const Source *source = find_on_path(L, check_string(L, 1, "package.searchers[2]"));
  if (!source) return 1;
  if (!modules_compile(L, source->path)) return lua_error(L);
  vm_push_string(L, source->path);
  return 2;
}

// It stands where Lua has its two searchers for C libraries, since scripts insert their own by position.
static int search_nothing(lua_State *L) {
  lua_pushnil(L);
  return 1;
}

// Calls the searcher on top of the stack, and leaves two results in its place. A searcher may be a compiler.
static void call_searcher(lua_State *L, const char *module) {
  vm_push_string(L, module);
  modules_of(L)->searches++;
  bool succeeded = vm_try_as_compiler(L, 1, 2);
  modules_of(L)->searches--;
  if (!succeeded) vm_rethrow(L);
}

// A searcher says which file it found in its loader's data or, if it compiled the file itself, in the chunk's name.
static const Source *source_of_loader(lua_State *L, int loader) {
  const char *problem;
  if (lua_type(L, loader + 1) == LUA_TSTRING) return modules_depend_on(L, lua_tostring(L, loader + 1), &problem);
  lua_Debug chunk;
  lua_pushvalue(L, loader);
  lua_getinfo(L, ">S", &chunk);
  return chunk.source[0] == '@' && strcmp(chunk.what, "main") == 0 ? modules_depend_on(L, chunk.source + 1, &problem)
                                                                   : NULL;
}

// Adds a searcher's reason to the message at that index. A reload may have installed one searcher several times.
static void add_reason(lua_State *L, int message, const char *reason) {
  const char *lines = luaL_gsub(L, reason + strspn(reason, "\n\t"), "\n\t", INDENT);
  if (strstr(lua_tostring(L, message), lines)) return;
  lua_pushfstring(L, "%s" INDENT "%s", lua_tostring(L, message), lines);
  lua_replace(L, message);
}

FoundModule searchers_try(lua_State *L, const char *module) {
  vm_reserve_stack(L, LUA_MINSTACK);
  int message = lua_gettop(L) + 1, searchers = message + 2, loader = message + 3;
  lua_pushfstring(L, "require: module '%s' not found", module);
  registry_push(L, modules_of(L)->package);
  lua_getfield(L, -1, "searchers");
  check_table(L, searchers, "package.searchers");
  for (int position = 1; lua_rawgeti(L, searchers, position) != LUA_TNIL; position++, lua_settop(L, searchers)) {
    lua_CFunction builtin = lua_tocfunction(L, loader);
    FoundModule found = {0};
    if (builtin == search_lua_files) {
      lua_pop(L, 1);
      found.source = find_on_path(L, module);
    } else {
      call_searcher(L, module);
      // Release 0.1.0 accepted a callable table in package.preload.
      found.has_loader = builtin == search_preload ? !lua_isnil(L, loader) : lua_isfunction(L, loader);
      if (found.has_loader && builtin != search_preload) found.source = source_of_loader(L, loader);
    }
    if (found.source || found.has_loader) {
      lua_settop(L, loader + 1);
      lua_rotate(L, message, 2);
      lua_settop(L, message + 1);
      return found;
    }
    if (lua_type(L, loader) == LUA_TSTRING) add_reason(L, message, lua_tostring(L, loader));
  }
  lua_settop(L, message);
  return (FoundModule){0};
}

FoundModule searchers_find(lua_State *L, const char *module) {
  FoundModule found = searchers_try(L, module);
  if (!found.source && !found.has_loader) vm_error(L, "%s", lua_tostring(L, -1));
  return found;
}

static const lua_CFunction builtin_searchers[] = {search_preload, search_lua_files, search_nothing, search_nothing};

bool searchers_are_extended(lua_State *L) {
  int top = lua_gettop(L);
  registry_push(L, modules_of(L)->package);
  lua_pushliteral(L, "searchers");
  bool is_same = lua_rawget(L, -2) == LUA_TTABLE && lua_rawlen(L, -1) == COUNT_OF(builtin_searchers);
  for (size_t index = 0; is_same && index < COUNT_OF(builtin_searchers); index++, lua_pop(L, 1)) {
    lua_rawgeti(L, -1, (lua_Integer)index + 1);
    is_same = lua_tocfunction(L, -1) == builtin_searchers[index];
  }
  lua_settop(L, top);
  return !is_same;
}

static int open_package(lua_State *L) {
  lua_newtable(L);
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  lua_setfield(L, -2, "loaded");
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
  lua_setfield(L, -2, "preload");
  lua_pushliteral(L, "?.lua;?/init.lua");
  lua_setfield(L, -2, "path");
  lua_pushliteral(L, "");
  lua_setfield(L, -2, "cpath");
  lua_pushliteral(L, "/\n;\n?\n!\n-\n");
  lua_setfield(L, -2, "config");
  lua_newtable(L);
  for (size_t index = 0; index < COUNT_OF(builtin_searchers); index++) {
    vm_push_function(L, builtin_searchers[index]);
    table_append(L, -2);
  }
  lua_setfield(L, -2, "searchers");
  return 1;
}

void searchers_open(lua_State *L) {
  luaL_requiref(L, "package", open_package, true);
  modules_of(L)->package = registry_add(L);
}
