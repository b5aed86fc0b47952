// How a class keeps its identity when its file runs again, and how edited defaults reach its instances.
#pragma once

#include "objects/classes.h"

// During a reload, pushes the ScriptClass that the loading file made under this name before, emptied, and returns
// true. Otherwise pushes nothing.
bool class_reload_push_former(lua_State *L, const ScriptClass *head);

// Remembers the ScriptClass at `index` as one that the loading file made.
void class_reload_note(lua_State *L, int index);
