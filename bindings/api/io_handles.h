// The file handles that io.open returns. Each holds all of its file's bytes as a string, so it is part of the
// simulation like any other value, and holds nothing open.
#pragma once

#include "vm/vm.h"

// Defines io.type and io.close, and pushes the metatable of handles.
void io_handles_open(lua_State *L);
// Replaces the string on top of the stack with a handle that reads it. `metatable` is an absolute or upvalue index.
void io_handle_push(lua_State *L, int metatable);
// The method `lines`, whose arguments are the handle and the formats.
int io_handle_lines(lua_State *L);
