#include "compiled_files.h"

#include "hash.h"
#include "module_records.h"
#include "notice.h"
#include "paths.h"

const char *compiled_files_path_of(lua_State *L, const char *chunk_name) {
  Path path;
  if (chunk_name[0] != '@' || project_normalize(chunk_name + 1, &path) || path_ends_with(path.text, ".lua"))
    return NULL;
  const char *problem;
  const Source *source = modules_of(L)->searches > 0 ? modules_find_source(L, path.text, &problem)
                                                     : sources_named(vm_of(L)->sources, path.text, strlen(path.text));
  return source && source->text.bytes ? source->path : NULL;
}

static CompiledFile **link_to(lua_State *L, const char *path) {
  CompiledFile **link = &modules_of(L)->compiled;
  while (*link && strcmp((*link)->path, path) != 0) link = &(*link)->next;
  return link;
}

CompiledFile *compiled_files_find(lua_State *L, const char *path) { return *link_to(L, path); }

int compiled_files_count(lua_State *L) {
  int count = 0;
  for (const CompiledFile *file = modules_of(L)->compiled; file; file = file->next) count++;
  return count;
}

// The strings are user values of the userdata, which keeps them alive.
static const char *keep_string(lua_State *L, int slot) {
  const char *text = lua_tostring(L, -1);
  lua_setiuservalue(L, -2, slot);
  return text;
}

void compiled_files_add(lua_State *L, const char *path, int code) {
  enum { PATH = 1, CODE, HOST };
  CompiledFile *file = lua_newuserdatauv(L, sizeof *file, HOST);
  vm_push_string(L, path);
  file->path = keep_string(L, PATH);
  lua_pushvalue(L, code);
  file->code = keep_string(L, CODE);
  vm_push_string(L, modules_loading_file(L) ? modules_loading_file(L) : "");
  file->host = keep_string(L, HOST);
  file->text_hash = hash_text(0, sources_open(vm_of(L)->sources, path, false)->text.bytes);
  file->reference = luaL_ref(L, LUA_REGISTRYINDEX);
  CompiledFile **link = link_to(L, path), *former = *link;
  file->next = former ? former->next : NULL;
  *link = file;
  if (!former) return;
  // A compiler that keeps a cache may not have looked at the new text.
  bool is_unaffected = former->text_hash != file->text_hash && strcmp(former->code, file->code) == 0;
  luaL_unref(L, LUA_REGISTRYINDEX, former->reference);
  if (is_unaffected && modules_are_reloading(L)) vm_notice(L, "%s compiles to the same Lua as before", path);
}
