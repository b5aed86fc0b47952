// A hash of everything in Lua that scripts can reach, to find out whether running some code has changed any of it.
#pragma once

#include "vm/vm.h"

// It allocates, so call it only in a dry run. Garbage and the stack of `L` are left out.
uint64_t heap_digest(lua_State *L);
