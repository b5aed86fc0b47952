// The cells of a layer. They are kept and searched in C, since a map can have millions.
#include "maps.h"

TileGrid *tile_grid_check(lua_State *L, int index) {
  TileGrid *grid = vm_to_tagged(L, index, TAG_TILE_GRID);
  if (!grid) type_error(L, index, WHAT, "a grid of tiles");
  return grid;
}

static int new_grid(lua_State *L) {
  TileGrid head = {TAG_TILE_GRID, .first_column = (int)check_integer_within(L, 1, WHAT, -FURTHEST_CELL, FURTHEST_CELL)};
  head.first_row = (int)check_integer_within(L, 2, WHAT, -FURTHEST_CELL, FURTHEST_CELL);
  head.columns = (int)check_integer_within(L, 3, WHAT, 0, MAX_CELLS);
  head.rows = (int)check_integer_within(L, 4, WHAT, 0, MAX_CELLS / MAX(head.columns, 1));
  size_t bytes = (size_t)head.columns * (size_t)head.rows * sizeof(uint32_t);
  TileGrid *grid = lua_newuserdatauv(L, sizeof head + bytes, 0);
  *grid = head;
  memset(grid->cells, 0, bytes);
  return 1;
}

// The cell of the arguments (grid, column, row), or NULL if it is outside.
static uint32_t *cell_of_arguments(lua_State *L) {
  TileGrid *grid = tile_grid_check(L, 1);
  uint64_t column = (uint64_t)lua_tointeger(L, 2) - (uint64_t)grid->first_column;
  uint64_t row = (uint64_t)lua_tointeger(L, 3) - (uint64_t)grid->first_row;
  if (column >= (uint64_t)grid->columns || row >= (uint64_t)grid->rows) return NULL;
  return &grid->cells[row * (uint64_t)grid->columns + column];
}

static int get_cell(lua_State *L) {
  const uint32_t *cell = cell_of_arguments(L);
  cell ? lua_pushinteger(L, *cell) : lua_pushnil(L);
  return 1;
}

static int set_cell(lua_State *L) {
  uint32_t *cell = cell_of_arguments(L), value = (uint32_t)check_integer_within(L, 4, WHAT, 0, UINT32_MAX);
  if (cell) *cell = value;
  return 0;
}

// Calls the function with each different value but 0, and the column and row in which it first appears.
static int for_each_value(lua_State *L) {
  enum { GRID = 1, VISIT, MET, RECENT = 1024 };
  const TileGrid *grid = tile_grid_check(L, GRID);
  uint32_t recent[RECENT] = {0}; // spares most cells a look in the table
  lua_settop(L, VISIT);
  lua_newtable(L);
  for (int i = 0; i < grid->columns * grid->rows; i++) {
    uint32_t value = grid->cells[i];
    if (value == 0 || recent[value % RECENT] == value) continue;
    recent[value % RECENT] = value;
    bool is_new = lua_rawgeti(L, MET, value) == LUA_TNIL;
    lua_pop(L, 1);
    if (!is_new) continue;
    lua_pushboolean(L, true);
    lua_rawseti(L, MET, value);
    lua_pushvalue(L, VISIT);
    lua_pushinteger(L, value);
    lua_pushinteger(L, grid->first_column + i % grid->columns);
    lua_pushinteger(L, grid->first_row + i / grid->columns);
    lua_call(L, 3, 0);
  }
  return 0;
}

static int find_runs(lua_State *L) {
  enum { GRID = 1, ROW, CLASSES, RUNS };
  const TileGrid *grid = tile_grid_check(L, GRID);
  lua_Integer row = check_integer_within(L, ROW, WHAT, grid->first_row, grid->first_row + grid->rows - 1);
  check_table(L, CLASSES, WHAT);
  lua_settop(L, CLASSES);
  lua_newtable(L);
  const uint32_t *cells = grid->cells + (row - grid->first_row) * grid->columns;
  lua_Integer class = 0, run_class = 0, length = 0;
  for (int column = 0, first = 0; column <= grid->columns; column++) {
    if (column == grid->columns || cells[column] == 0) {
      class = 0;
    } else if (column == 0 || cells[column] != cells[column - 1]) {
      lua_rawgeti(L, CLASSES, cells[column]);
      class = lua_tointeger(L, -1);
      lua_pop(L, 1);
    }
    if (class == run_class && class >= 0) continue;
    const lua_Integer run[] = {grid->first_column + first, grid->first_column + column - 1, run_class};
    for (size_t i = 0; i < COUNT_OF(run) && run_class != 0; i++) {
      lua_pushinteger(L, run[i]);
      lua_rawseti(L, RUNS, ++length);
    }
    first = column;
    run_class = class;
  }
  return 1;
}

const luaL_Reg tile_grid_functions[] = {
    {"newGrid", new_grid},
    {"getCell", get_cell},
    {"setCell", set_cell},
    {"fillGrid", layer_data_fill},
    {"forEachValue", for_each_value},
    {"findRuns", find_runs},
    {NULL, NULL},
};
