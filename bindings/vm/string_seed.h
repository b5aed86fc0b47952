// Lua seeds its string hash from addresses and the clock, which changes the order of `pairs` from run to run, and
// offers no way to choose the seed. This is the only code that knows Lua 5.4's private structures.
#pragma once

#include <lua.h>

// Like lua_newstate, with a fixed seed. Ends the program if this Lua is not laid out as expected.
lua_State *new_state_with_fixed_seed(lua_Alloc allocate, void *context);
