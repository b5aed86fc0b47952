// Finds the source text of running Lua code, for project/declarations.h to read.
#pragma once

#include "errors.h"
#include "project/declarations.h"

// The code of the file, as the game is running it. It is empty if there is no such file.
const char *source_text_of(lua_State *L, const char *file);

typedef struct FunctionText {
  const char *file, *code; // both are empty unless it is a function from a script's file
  LineRange lines;
} FunctionText;

// The text lasts as long as the function at `index`, or until the next save.
FunctionText source_text_of_function(lua_State *L, int index);

// The line that the innermost file's top level has reached.
ScriptPlace source_top_level_place(lua_State *L);

// The variable that the line assigns a class or a prefab to.
DeclaredName source_variable_at(lua_State *L, const ScriptPlace *place);

// The file whose run includes this one's. That is the file itself, unless another compiled and ran it, as by
// fennel.dofile.
const char *source_host_of(lua_State *L, const char *file);

// Whether the value is a function whose text is in that file, or in one that it is the host of.
bool source_defines(lua_State *L, int value, const char *path);
