// `Files`: reading, writing, appending to and saving files within the project.
#include "api.h"
#include "file_access.h"
#include "saves/save_format.h"
#include "vm/arguments.h"
#include "vm/output.h"

static const FileAccess *files_of(lua_State *L) { return vm_context(L); }

static void check_place(lua_State *L, const char *what, Path *place) {
  const char *path = check_string(L, 1, what), *problem = file_access_resolve(files_of(L), path, place);
  if (problem) vm_error(L, "%s: cannot use '%.200s': %s", what, path, problem);
}

// Returns 1 for the content, or 2 for nil and a message.
static int fetch(lua_State *L, const char *what) {
  Path place;
  check_place(L, what, &place);
  const char *problem = file_access_push(L, files_of(L), place.text);
  if (!problem) return 1;
  lua_pushnil(L);
  lua_pushfstring(L, "%s: %s", lua_tostring(L, 1), problem);
  return 2;
}

static int files_read(lua_State *L) { return fetch(L, "Files.read"); }

static int files_load(lua_State *L) {
  if (fetch(L, "Files.load") == 2) return 2;
  save_push_value(L, lua_gettop(L), lua_tostring(L, 1));
  return 1;
}

static int store(lua_State *L, const char *what, EffectKind kind) {
  Path place;
  check_place(L, what, &place);
  if (lua_type(L, 2) != LUA_TSTRING) type_error(L, 2, what, "a string to write");
  size_t size;
  const char *text = lua_tolstring(L, 2, &size);
  const char *problem = output_emit(files_of(L)->output, kind, place.text, text, size);
  if (problem) vm_error(L, "%s: cannot write '%s': %s", what, lua_tostring(L, 1), problem);
  lua_pushboolean(L, true);
  return 1;
}

static int files_write(lua_State *L) { return store(L, "Files.write", EFFECT_WRITE_FILE); }
static int files_append(lua_State *L) { return store(L, "Files.append", EFFECT_APPEND_FILE); }

static int files_save(lua_State *L) {
  check_string(L, 1, "Files.save");
  if (lua_isnoneornil(L, 2)) type_error(L, 2, "Files.save", "a value to save");
  save_push_text(L, 2);
  lua_replace(L, 2);
  return store(L, "Files.save", EFFECT_WRITE_FILE);
}

void files_open(lua_State *L, Output *output, size_t max_read) {
  static const luaL_Reg functions[] = {{"read", files_read}, {"write", files_write}, {"append", files_append},
                                       {"save", files_save}, {"load", files_load},   {NULL, NULL}};
  FileAccess *files = arena_alloc(arena_of(L), sizeof *files);
  *files = (FileAccess){output, max_read};
  vm_new_module(L, "Files", functions, files);
  lua_pop(L, 1);
  io_files_open(L, files);
}
