#pragma once

#include "model.h"

// Warns if the script has a collision callback that its object's character will not get from scenery.
void advise_on_character_events(lua_State *L, int slot);
