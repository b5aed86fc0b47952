// Decides when Lua collects garbage. Most of a game's garbage is vectors that die within their tick, so the collector
// is generational, and its minor collections come between ticks, when hardly any of them is alive.
//
// A major collection cannot be divided in that mode. So a large heap that needs one while a scene runs goes over to
// incremental collection, which is slower but never pauses for long, until the next scene starts.
//
// Every decision follows from the size of the heap, and never from a clock.
#pragma once

#include "vm.h"

void collector_open(lua_State *L);
// For a script that tunes the collector. It then finds it as plain Lua starts it, and is in charge from then on.
void collector_hand_over(lua_State *L);
void collector_end_tick(lua_State *L);
// The player expects a pause here, so a major collection may take as long as it needs.
void collector_end_load(lua_State *L);
