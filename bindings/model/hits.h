// `hit`, the argument of collision callbacks. It is a copy, so a script may keep it after the callback returns.
#pragma once

#include "model.h"

void hits_open(lua_State *L);
void hit_push(lua_State *L, const Hit *hit);
// A HitVisitor that adds to the list on top of the stack.
void hit_append(void *L, const Hit *hit);

// Calls a script's onPreCollision, if it has one, and changes the rule as its result says. It reports an error.
void hit_decide(lua_State *L, int slot, const Hit *hit, HitRule *rule);
