#include "file_access.h"

#include <stdio.h>
#include <stdlib.h>

// Hidden files such as .git/hooks, .vscode and .envrc are refused, because other programs may execute their contents.
static bool is_hidden(const char *path) { return path[0] == '.' || strstr(path, "/."); }

const char *file_access_resolve(const FileAccess *access, const char *path, Path *place) {
  Path normal;
  Text resolved;
  const char *problem = project_normalize(path, &normal);
  if (!problem) problem = disk_read(access->output->disk, DISK_RESOLVE, normal.text, sizeof place->text, &resolved);
  if (problem) return problem;
  snprintf(place->text, sizeof place->text, "%s", resolved.bytes);
  free(resolved.bytes);
  return is_hidden(normal.text) || is_hidden(place->text)
             ? "files and folders whose names begin with a dot are off limits"
             : NULL;
}

static int push_text(lua_State *L) {
  const Text *text = lua_touserdata(L, 1);
  lua_pushlstring(L, text->bytes, text->size);
  return 1;
}

// Pushes the file's content and returns NULL. On failure, pushes "" and returns the reason.
static const char *push_from_disk(lua_State *L, const FileAccess *access, const char *place) {
  Text text;
  const char *problem = disk_read(access->output->disk, DISK_READ_DATA, place, access->max_read, &text);
  lua_pushcfunction(L, push_text);
  lua_pushlightuserdata(L, &text);
  int status = lua_pcall(L, 1, 1, 0);
  free(text.bytes);
  if (status != LUA_OK) lua_error(L);
  return problem;
}

// Writes are queued during a reload or an edit. This applies the queued ones to the content on top of the stack, so
// that a script reads what it wrote. Returns whether there were any.
static bool apply_held_writes(lua_State *L, const FileAccess *access, const char *place) {
  bool any = false;
  array_each (effect, access->output->queue) {
    if (!effect->path || strcmp(effect->path, place) != 0) continue;
    if (effect->kind == EFFECT_WRITE_FILE) lua_pop(L, 1);
    lua_pushlstring(L, effect->text, effect->size);
    if (effect->kind == EFFECT_APPEND_FILE) lua_concat(L, 2);
    any = true;
  }
  return any;
}

const char *file_access_push(lua_State *L, const FileAccess *access, const char *place) {
  const char *problem = push_from_disk(L, access, place);
  return apply_held_writes(L, access, place) ? NULL : problem;
}
