// Scans a file's text for mistakes that loading it would not reveal, because they are inside functions: literal paths
// that name no usable file, and unknown keys in descriptions of built-in types.
#pragma once

#include "diagnostics.h"

// The file must already have compiled without errors.
void literals_check(lua_State *L, const char *path, Diagnostics *diagnostics);
