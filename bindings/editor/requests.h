// Describes an edit to the planner in scripts/lib/editor/, whose engine.lua gives the form of the tables.
#pragma once

#include <lua.h>

#include "game_source.h"

// Pushes an EditRequest onto the planner's state.
void request_push(lua_State *planner, Game *game, const SourceEdit *edit);
