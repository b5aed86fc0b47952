// The inspector's rows for a script's running timers, coroutines and tweens.
#pragma once

#include "inspector_model.h"

void inspector_model_add_timers(InspectorModel *model, int heading, lua_State *L, int slot);
