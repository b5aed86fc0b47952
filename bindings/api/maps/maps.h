// The engine functions behind Tilemap, which is written in Lua in scripts/lib/tilemap/. Ordinary scripts do not have
// them, but can alter the tables that they read, so they validate everything. scripts/lib/tilemap/engine.lua describes
// each.
#pragma once

#include "vm/arguments.h"

#define WHAT "Tilemap"

enum { MAX_CELLS = 1 << 24, FURTHEST_CELL = 1 << 28 };

// A rectangle of cells, as a userdata. An empty cell is 0.
typedef struct TileGrid {
  uint32_t tag;
  int first_column, first_row, columns, rows;
  uint32_t cells[]; // row by row
} TileGrid;

TileGrid *tile_grid_check(lua_State *L, int index);

// Arguments: a grid, the data, the first column, the first row, the columns and the rows to fill, the encoding and the
// compression.
int layer_data_fill(lua_State *L);

extern const luaL_Reg tile_grid_functions[], map_drawing_functions[], map_file_functions[];
