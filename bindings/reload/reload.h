// What makes a file's second run an edit of its first: modules and classes keep their identity and their live data.
#pragma once

#include <lua.h>

// Call it after the libraries are open, and before any file runs.
void reload_open(lua_State *L);

// Applies the sources that are due. If it raises or reports an error, restore a snapshot from before it.
void reload_run_saved(lua_State *L);
