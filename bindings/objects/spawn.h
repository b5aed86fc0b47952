// Making descriptions live. Everything in one spawn exists, with its references set, before the first `awake`. If any
// of it is refused, all of it is destroyed, no script has run, and the error is raised.
#pragma once

#include "objects/model.h"

// Each takes the description at an absolute index. The first two push what they made.
void spawn_object(lua_State *L, int description, ObjectId parent);
void spawn_component(lua_State *L, int description, ObjectId object);
// Into an empty scene.
void spawn_scene(lua_State *L, int description);
