// Lua values as one line of text. These allocate and may call __tostring, so use them only in a dry run.
#pragma once

#include "debug_state.h"

enum { PREVIEW_STRING_BYTES = 1000 };

// Each pushes a string, and returns it.

// A string is cut after `string_bytes`, and a table shows its first few entries.
const char *preview_push(lua_State *L, int index, size_t string_bytes);
// The string as Lua source that is valid UTF-8, whatever its bytes are.
const char *preview_push_literal(lua_State *L, int index);
const char *preview_push_type(lua_State *L, int index);

// Whether the value is a string that can follow a dot.
bool preview_is_name(lua_State *L, int index);
// How many of the table's entries are numbered from 1 with no gap.
lua_Integer preview_list_length(lua_State *L, int table);

// Describes the value on top of the stack. The variable is left with no name and no expression.
void preview_describe(lua_State *L, size_t string_bytes, Variable *variable);
