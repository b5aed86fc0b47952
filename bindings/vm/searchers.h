// `package`, and the search through package.searchers for a module's loader.
#pragma once

#include "module_records.h"

// Defines `package`, all but `searchpath`.
void searchers_open(lua_State *L);

typedef struct FoundModule {
  const Source *source; // the project's file that the module comes from, or NULL
  bool has_loader;      // or else it is a Lua file on package.path, which is yet to be compiled
} FoundModule;

// Pushes the loader and its data, or two values of no use if it has none. Raises if no searcher finds the module.
FoundModule searchers_find(lua_State *L, const char *module);
// The same, but in place of raising that error it pushes its message, and returns neither a source nor a loader.
FoundModule searchers_try(lua_State *L, const char *module);

// Whether a script has changed package.searchers.
bool searchers_are_extended(lua_State *L);
