// Lists of points, lists of triangles and rows of numbers, as scripts write them.
#pragma once

#include "model.h"

// Replaces the list on top of the stack with a block that holds its numbers.
NumberGrid grid_check(lua_State *L, const char *what, PropertyType type);
void grid_push(lua_State *L, PropertyType type, NumberGrid grid);
