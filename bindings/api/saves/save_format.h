// The text that Files.save writes and Files.load reads. docs/saves.md defines it.
#pragma once

#include "game.h"
#include "vm/arguments.h"

enum { SAVE_VERSION = 1, SAVE_MAX_DEPTH = 100, SAVE_MAX_BYTES = 16 << 20 };

// Pushes the text for the value at `index`, or raises an error that names the key of what cannot be saved.
void save_push_text(lua_State *L, int index);
// Pushes the value of the text at `index`, or raises an error that names the file, the line and the cause.
void save_push_value(lua_State *L, int index, const char *path);
