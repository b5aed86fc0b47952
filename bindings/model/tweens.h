// Tweens. Each is a timer that is due in every tick, and that moves some keys of a target by ordinary gets and sets.
#pragma once

#include "model.h"

// The body of self:tween, whose arguments are on the stack. Returns 1, for the handle.
int tween_start(lua_State *L, int slot);
