// The Lua state that scripts/lib/editor/ runs in. It is not the game's, since whatever allocates there is part of the
// simulation.
#pragma once

#include <lua.h>

#include "game.h"

// Returns a new state, with the module `plans` on its stack. Close it with lua_close.
lua_State *planner_state_open(Game *game);
