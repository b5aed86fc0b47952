// `hit`, the argument of collision callbacks: a value that may be kept.
#pragma once

#include "objects/model.h"

void hits_open(lua_State *L);
void hit_push(lua_State *L, const Hit *hit);
