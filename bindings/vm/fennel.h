// Sets up a project's copy of the Fennel compiler for reloading. scripts/lib/fennel.lua says what that changes.
#pragma once

#include "vm.h"

// Call it when `require` has just loaded a module. It acts only on the last of the compiler's own.
void fennel_adapt(lua_State *L, const char *module);
