#include "grids.h"

#include "vm/read_only.h"
#include "vm/vectors.h"

static const char *expected_for(PropertyType type) {
  if (type == PROPERTY_POINTS3) return "a list of points such as { { 0, 0, 0 }, { 1, 0, 0 } }";
  return type == PROPERTY_TRIANGLES ? "a list of triples such as { { 1, 2, 3 }, { 3, 2, 4 } }"
                                    : "a list of rows such as { { 0, 1 }, { 1, 2 } }";
}

// The row is on top of the stack.
static void read_row(lua_State *L, const char *what, PropertyType type, int row, int columns, double *numbers) {
  Vec3 point;
  if (type == PROPERTY_POINTS3) {
    if (!to_vec3(L, -1, &point))
      vm_error(L, "%s: point %d must be a vec3 or three numbers, not %s", what, row, describe_type(L, -1).text);
    memcpy(numbers, &point, sizeof point);
    return;
  }
  const char *noun = type == PROPERTY_TRIANGLES ? "triangle" : "row";
  read_only_unwrap(L, -1);
  if (!lua_istable(L, -1))
    vm_error(L, "%s: expected %s, but item %d is %s", what, expected_for(type), row, describe_type(L, -1).text);
  if (lua_rawlen(L, -1) != (size_t)columns)
    vm_error(L, "%s: %s %d has %d numbers, and needs %d", what, noun, row, (int)lua_rawlen(L, -1), columns);
  for (int column = 0; column < columns; column++, lua_pop(L, 1)) {
    if (lua_rawgeti(L, -1, column + 1) != LUA_TNUMBER)
      vm_error(L, "%s: %s %d has %s among its numbers", what, noun, row, describe_type(L, -1).text);
    numbers[column] = lua_tonumber(L, -1);
  }
}

static size_t first_row_length(lua_State *L) {
  lua_rawgeti(L, -1, 1);
  read_only_unwrap(L, -1);
  size_t length = lua_istable(L, -1) ? lua_rawlen(L, -1) : 0;
  lua_pop(L, 1);
  return length;
}

NumberGrid grid_check(lua_State *L, const char *what, PropertyType type) {
  read_only_unwrap(L, -1);
  if (!lua_istable(L, -1)) type_error(L, -1, what, expected_for(type));
  size_t rows = lua_rawlen(L, -1), columns = type == PROPERTY_GRID ? first_row_length(L) : 3, entries = 0;
  if ((double)rows * (double)MAX(columns, 1) > PROPERTY_MAX_NUMBERS || columns > PROPERTY_MAX_NUMBERS)
    vm_error(L, "%s: it can have at most %d numbers", what, PROPERTY_MAX_NUMBERS);
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) entries++;
  if (entries != rows) vm_error(L, "%s: expected %s, but the table has gaps or named keys", what, expected_for(type));
  // vm_to_tagged may read the block's first bytes as a tag, so its first number is left unused.
  double *numbers = lua_newuserdatauv(L, (rows * columns + 1) * sizeof(double), 0);
  *numbers++ = 0;
  for (size_t row = 0; row < rows; row++, lua_pop(L, 1)) {
    lua_rawgeti(L, -2, (lua_Integer)row + 1);
    read_row(L, what, type, (int)row + 1, (int)columns, numbers + row * columns);
  }
  lua_replace(L, -2);
  return (NumberGrid){numbers, (int)rows, (int)columns};
}

void grid_push(lua_State *L, PropertyType type, NumberGrid grid) {
  lua_createtable(L, grid.rows, 0);
  const double *numbers = grid.items;
  for (int row = 1; row <= grid.rows; row++, numbers += grid.columns) {
    type == PROPERTY_POINTS3 ? push_vec3(L, (Vec3){numbers[0], numbers[1], numbers[2]})
                             : lua_createtable(L, grid.columns, 0);
    for (int column = 0; type != PROPERTY_POINTS3 && column < grid.columns; column++) {
      type == PROPERTY_TRIANGLES ? lua_pushinteger(L, (lua_Integer)numbers[column])
                                 : lua_pushnumber(L, numbers[column]);
      lua_rawseti(L, -2, column + 1);
    }
    lua_rawseti(L, -2, row);
  }
}
