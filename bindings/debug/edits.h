// What each kind of edit does. These run in protected mode on an empty stack, and raise an error to refuse the edit.
#pragma once

#include <lua.h>

#include "game/game_state.h"
#include "game_edit.h"

typedef void EditEffect(Game *game, const GameEdit *edit);

// Leaves the line's results on the empty stack of `L`, formatted as one string.
void edit_console_on(Game *game, lua_State *L, const GameEdit *edit);
EditEffect edit_drag;
EditEffect edit_set;
