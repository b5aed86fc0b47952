// `Files`: reading, writing, appending to and saving files within the project.
#include <stdio.h>
#include <stdlib.h>

#include "api.h"
#include "project/confinement.h"
#include "saves/save_format.h"
#include "vm/arguments.h"
#include "vm/output.h"

typedef struct FilesApi {
  Output *output;
  size_t max_read;
} FilesApi;

static const FilesApi *files_of(lua_State *L) { return vm_context(L); }

// Hidden files such as .git/hooks, .vscode and .envrc are refused, because other programs may execute their contents.
static bool is_hidden(const char *path) { return path[0] == '.' || strstr(path, "/."); }

static void check_place(lua_State *L, const char *what, Path *place) {
  Path normal;
  const char *path = check_string(L, 1, what), *problem = project_normalize(path, &normal);
  Text resolved;
  if (!problem)
    problem = disk_read(files_of(L)->output->disk, DISK_RESOLVE, normal.text, sizeof place->text, &resolved);
  if (problem) vm_error(L, "%s: cannot use '%.200s': %s", what, path, problem);
  snprintf(place->text, sizeof place->text, "%s", resolved.bytes);
  free(resolved.bytes);
  if (is_hidden(normal.text) || is_hidden(place->text))
    vm_error(L, "%s: cannot use '%.200s': files and folders whose names begin with a dot are off limits", what, path);
}

static int push_text(lua_State *L) {
  const Text *text = lua_touserdata(L, 1);
  lua_pushlstring(L, text->bytes, text->size);
  return 1;
}

// Pushes the file's content and returns NULL. On failure, pushes "" and returns the reason.
static const char *push_from_disk(lua_State *L, const char *place) {
  Text text;
  const char *problem = disk_read(files_of(L)->output->disk, DISK_READ_DATA, place, files_of(L)->max_read, &text);
  lua_pushcfunction(L, push_text);
  lua_pushlightuserdata(L, &text);
  int status = lua_pcall(L, 1, 1, 0);
  free(text.bytes);
  if (status != LUA_OK) lua_error(L);
  return problem;
}

// Writes are queued during a reload or an edit. This applies the queued ones to the content on top of the stack, so
// that a script reads what it wrote. Returns whether there were any.
static bool apply_held_writes(lua_State *L, const char *place) {
  bool any = false;
  array_each (effect, files_of(L)->output->queue) {
    if (!effect->path || strcmp(effect->path, place) != 0) continue;
    if (effect->kind == EFFECT_WRITE_FILE) lua_pop(L, 1);
    lua_pushlstring(L, effect->text, effect->size);
    if (effect->kind == EFFECT_APPEND_FILE) lua_concat(L, 2);
    any = true;
  }
  return any;
}

// Returns 1 for the content, or 2 for nil and a message.
static int fetch(lua_State *L, const char *what) {
  Path place;
  check_place(L, what, &place);
  const char *problem = push_from_disk(L, place.text);
  if (apply_held_writes(L, place.text) || !problem) return 1;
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
  static const luaL_Reg functions[] = {
      {"read", files_read}, {"write", files_write}, {"append", files_append}, {"save", files_save}, {"load", files_load}, {NULL, NULL}};
  FilesApi *files = arena_alloc(arena_of(L), sizeof *files);
  *files = (FilesApi){output, max_read};
  vm_new_module(L, "Files", functions, files);
  lua_pop(L, 1);
}
