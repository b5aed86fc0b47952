// Tells apart the calls on one line, which Lua's debug interface cannot. Nothing here allocates in Lua, or uses its
// stack.
#pragma once

#include "array.h"
#include "vm.h"

// The bytecode of a running Lua function.
typedef struct CallPosition {
  const uint32_t *code;
  int size;    // in instructions
  int current; // the instruction that is being carried out
} CallPosition;

// The frame is from lua_getstack, and must be that of a Lua function.
CallPosition call_position_of(const lua_Debug *frame);
// Appends the instructions that are calls. Their order is that in which the calls end in the source.
void call_position_list_calls(CallPosition position, IntArray *calls);
