// The state of the module loader, and its records of files. The loader, `require` and reloading share it.
//
// Each file that has run to its end has a record. It is a table, to which the FileListener may add fields:
//   path
//   value       what the file returned; FileListener.after still finds that of the run before
//   requires    the set of paths that its top level required or looked for
//   module      the name under which `require` ran it, if it did
//   has_loader  true if a searcher gave the function that ran it
//   waiting     true while a reload has yet to run it
#pragma once

#include "modules.h"
#include "project/sources.h"

typedef struct FileListener {
  void (*before)(void *context, lua_State *L, const Source *source);
  // The file's result is on top of the stack, and may be replaced. `again` says that a reload was waiting for this run.
  void (*after)(void *context, lua_State *L, int record, bool again);
  void *context;
} FileListener;

typedef struct Modules {
  RegistryKey records; // by path, and also as a list in the order in which they first ran to their end
  RegistryKey paths;   // of each name that `require` has loaded
  RegistryKey package;
  uint64_t seed;
  Random random; // the game's own stream
  int run_count;
  struct FileRun *loading;       // the innermost file whose top level is running
  int searches;                  // how many searchers are running
  struct CompiledFile *compiled; // a list
  bool is_reloading;
  FileListener listener;
} Modules;

static inline Modules *modules_of(lua_State *L) { return vm_of(L)->modules; }

typedef struct FileRun {
  struct FileRun *outer;
  const char *path;
  const char *module; // or NULL
  bool has_loader;
  int number;
  int requires; // a registry reference to the set so far
  Random random;
} FileRun;

static inline bool has_field(lua_State *L, int record, const char *name) {
  bool found = lua_getfield(L, record, name) != LUA_TNIL;
  lua_pop(L, 1);
  return found;
}

// Returns NULL, with the reason in `*problem`, unless the file can be read.
const Source *modules_find_source(lua_State *L, const char *path, const char **problem);
// The same, and the loading file now depends on it. A missing or broken file is a dependency too: the loading file may
// catch the error, and must reload once it is fixed.
const Source *modules_depend_on(lua_State *L, const char *path, const char **problem);
// Pops a normalized path, which the loading file now depends on, or nil.
void modules_note_dependency(lua_State *L);
// Pushes the file's record, or nil, and returns whether there is one.
bool modules_push_record(lua_State *L, const char *path);
// Pushes what the file returns. A module's top level is given its name and path.
void modules_run_source(lua_State *L, const Source *source, const char *module);
// The same for a module whose loader and loader data are on top of the stack, and are popped.
void modules_run_loader(lua_State *L, const Source *source, const char *module);
// Runs the file of the record at an absolute index in the way that it first ran, and pushes what it returns.
void modules_run_again(lua_State *L, int record, const Source *source, const char *module);
