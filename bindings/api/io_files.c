// `io.open`, `io.lines` and `package.searchpath`, which find the project's files for reading.
#include "file_access.h"
#include "io_handles.h"
#include "vm/arguments.h"
#include "vm/module_records.h"

// Pushes the file's bytes and returns NULL, or pushes nothing and says why. What a compiler reads is code, so it comes
// from the sources, which are watched and reloaded together.
static const char *push_content(lua_State *L, const char *path) {
  Path place;
  const char *problem = file_access_resolve(vm_context(L), path, &place);
  if (problem) return problem;
  if (!modules_loading_file(L) && modules_of(L)->searches == 0) {
    problem = file_access_push(L, vm_context(L), place.text);
    if (problem) lua_pop(L, 1);
    return problem;
  }
  const Source *source = modules_depend_on(L, path, &problem);
  if (!source) return problem;
  Text text = source_verbatim(source);
  lua_pushlstring(L, text.bytes, text.size);
  return NULL;
}

// Pushes a handle, or else a message.
static bool push_opened(lua_State *L, const char *path, const char *mode) {
  const char *problem = mode[0] == 'r' && !strchr(mode, '+') ? push_content(L, path)
                                                             : "io.open can only read; use Files.write or Files.append";
  if (problem) {
    lua_pushfstring(L, "%s: %s", path, problem);
    return false;
  }
  io_handle_push(L, lua_upvalueindex(2));
  return true;
}

static int return_failure(lua_State *L) {
  lua_pushnil(L);
  lua_insert(L, -2);
  return 2;
}

static const char *optional_string(lua_State *L, int index, const char *what, const char *otherwise) {
  return lua_isnoneornil(L, index) ? otherwise : check_string(L, index, what);
}

static int io_open(lua_State *L) {
  const char *path = check_string(L, 1, "io.open");
  return push_opened(L, path, optional_string(L, 2, "io.open", "r")) ? 1 : return_failure(L);
}

static int io_lines(lua_State *L) {
  if (!push_opened(L, check_string(L, 1, "io.lines"), "r")) vm_error(L, "io.lines: %s", lua_tostring(L, -1));
  lua_replace(L, 1);
  return io_handle_lines(L);
}

static int package_searchpath(lua_State *L) {
  enum { NAME = 1, PATTERNS, SEPARATOR, REPLACEMENT, STEM, MESSAGE };
  const char *what = "package.searchpath";
  const char *name = check_string(L, NAME, what), *patterns = check_string(L, PATTERNS, what);
  const char *separator = optional_string(L, SEPARATOR, what, ".");
  const char *replacement = optional_string(L, REPLACEMENT, what, "/");
  lua_settop(L, REPLACEMENT);
  separator[0] ? (void)luaL_gsub(L, name, separator, replacement) : lua_pushvalue(L, NAME);
  lua_pushliteral(L, "");
  for (size_t length; *patterns; patterns += length + strspn(patterns + length, ";"), lua_settop(L, MESSAGE)) {
    length = strcspn(patterns, ";");
    if (length == 0) continue;
    const char *path = luaL_gsub(L, lua_pushlstring(L, patterns, length), "?", lua_tostring(L, STEM));
    if (!push_content(L, path)) {
      lua_pop(L, 1);
      return 1;
    }
    lua_pushfstring(L, "%s%sno file '%s'", lua_tostring(L, MESSAGE), lua_rawlen(L, MESSAGE) > 0 ? "\n\t" : "", path);
    lua_replace(L, MESSAGE);
  }
  return return_failure(L);
}

// Each function has two upvalues: the FileAccess, and the metatable of handles, which is on top of the stack.
static void add_to_library(lua_State *L, const char *library, const luaL_Reg *functions, const FileAccess *access) {
  lua_getglobal(L, library);
  lua_pushlightuserdata(L, (void *)access);
  lua_pushvalue(L, -3);
  luaL_setfuncs(L, functions, 2);
  lua_pop(L, 1);
}

void io_files_open(lua_State *L, const FileAccess *access) {
  io_handles_open(L);
  add_to_library(L, "io", (const luaL_Reg[]){{"open", io_open}, {"lines", io_lines}, {NULL, NULL}}, access);
  add_to_library(L, "package", (const luaL_Reg[]){{"searchpath", package_searchpath}, {NULL, NULL}}, access);
  lua_pop(L, 1);
}
