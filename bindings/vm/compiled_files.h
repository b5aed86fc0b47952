// The Lua that a compiler, such as Fennel's, has made from a project's file. Whatever reads a script's text to learn
// about its code reads this in place of the file.
#pragma once

#include "vm.h"

// It is in the arena, so a failed reload or a rewind puts back the text that is running.
typedef struct CompiledFile {
  struct CompiledFile *next;
  const char *path, *code;
  const char *host;   // the file that was loading when it was compiled, and that it is reloaded with; or ""
  uint64_t text_hash; // of the file's own text, when it was compiled
  int reference;      // in the registry
} CompiledFile;

// Call it when `load` has accepted the string at `code` under a chunk name of "@" and this path.
void compiled_files_add(lua_State *L, const char *path, int code);
// The file's path if the chunk name is that of a project's file in another language than Lua, or else NULL.
const char *compiled_files_path_of(lua_State *L, const char *chunk_name);

// Returns NULL if no Lua has been made from the file. It allocates nothing.
CompiledFile *compiled_files_find(lua_State *L, const char *path);
int compiled_files_count(lua_State *L);
