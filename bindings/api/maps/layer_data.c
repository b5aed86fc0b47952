// Decodes a layer's tiles, in each of the forms that Tiled stores them in.
#define ZLIB_CONST
#include <nettle/base64.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "maps.h"

enum { GRID = 1, DATA, FIRST_COLUMN, FIRST_ROW, COLUMNS, ROWS, ENCODING, COMPRESSION };

// A rectangle of a grid that is being filled, row by row.
typedef struct Filling {
  uint32_t *row;
  int stride, columns, column;
  size_t count, expected; // of tiles; those past the expected are only counted
} Filling;

static void put(Filling *filling, uint32_t tile) {
  if (filling->count++ >= filling->expected) return;
  if (filling->column == filling->columns) {
    filling->row += filling->stride;
    filling->column = 0;
  }
  filling->row[filling->column++] = tile;
}

// Each of these returns NULL, or a phrase that says what is wrong.

static const char *read_list(lua_State *L, Filling *filling) {
  for (lua_Integer i = 1; lua_rawgeti(L, DATA, i) != LUA_TNIL; i++, lua_pop(L, 1)) {
    int is_whole;
    lua_Integer tile = lua_tointegerx(L, -1, &is_whole);
    if (!is_whole || lua_type(L, -1) != LUA_TNUMBER || tile < 0 || tile > UINT32_MAX)
      return lua_pushfstring(L, "has something other than a tile's number at place %I", i);
    put(filling, (uint32_t)tile);
  }
  return NULL;
}

static const char *skip_space(const char *at) {
  while (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t') at++;
  return at;
}

static const char *read_csv(lua_State *L, Filling *filling, const char *text, size_t size) {
  for (const char *at = skip_space(text); at < text + size; at = skip_space(at + (*at == ','))) {
    const char *start = at;
    uint64_t tile = 0;
    for (; *at >= '0' && *at <= '9' && tile <= UINT32_MAX; at++) tile = 10 * tile + (uint64_t)(*at - '0');
    bool is_number = at > start && tile <= UINT32_MAX;
    at = skip_space(at);
    if (!is_number || (*at != ',' && at < text + size))
      return lua_pushfstring(L, "has something other than a tile's number at place %I",
                             (lua_Integer)filling->count + 1);
    put(filling, (uint32_t)tile);
  }
  return NULL;
}

typedef struct Bytes {
  uint8_t *items;
  size_t size;
} Bytes;

// They live for as long as the userdata that this pushes.
static Bytes push_bytes(lua_State *L, size_t size) { return (Bytes){lua_newuserdatauv(L, size, 0), size}; }

static const char too_much[] = "unpacks to more tiles than it has cells";

// These two shorten `to` to what they have written. Unpacking stops when it is full, however much the data holds.
static const char *inflate_into(Bytes from, Bytes *to) {
  enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
  z_stream stream = {
      .next_in = from.items, .avail_in = (uInt)from.size, .next_out = to->items, .avail_out = (uInt)to->size};
  int status = inflateInit2(&stream, ZLIB_OR_GZIP) == Z_OK ? inflate(&stream, Z_FINISH) : Z_MEM_ERROR;
  to->size = stream.total_out;
  inflateEnd(&stream);
  if (status == Z_STREAM_END) return NULL;
  return status == Z_BUF_ERROR && stream.avail_out == 0 ? too_much : "has compressed data that is damaged or cut off";
}

static const char *unzstd_into(Bytes from, Bytes *to) {
  to->size = ZSTD_decompress(to->items, to->size, from.items, from.size);
  if (!ZSTD_isError(to->size)) return NULL;
  return ZSTD_getErrorCode(to->size) == ZSTD_error_dstSize_tooSmall ? too_much
                                                                    : "has compressed data that is damaged or cut off";
}

static const char *read_base64(lua_State *L, Filling *filling, const char *text, size_t size, const char *compression) {
  enum { TILE_BYTES = 4 };
  Bytes bytes = push_bytes(L, BASE64_DECODE_LENGTH(size));
  struct base64_decode_ctx decoder;
  base64_decode_init(&decoder);
  if (!base64_decode_update(&decoder, &bytes.size, bytes.items, size, text) || !base64_decode_final(&decoder))
    return "has Base64 that is damaged or cut off";
  if (*compression) {
    bool is_zstd = strcmp(compression, "zstd") == 0;
    if (!is_zstd && strcmp(compression, "zlib") != 0 && strcmp(compression, "gzip") != 0)
      return lua_pushfstring(L, "has the unknown compression '%s'", compression);
    Bytes packed = bytes;
    bytes = push_bytes(L, (filling->expected + 1) * TILE_BYTES);
    const char *problem = is_zstd ? unzstd_into(packed, &bytes) : inflate_into(packed, &bytes);
    if (problem) return problem;
  }
  if (bytes.size % TILE_BYTES != 0) return "has data that ends in the middle of a tile";
  for (const uint8_t *at = bytes.items; at < bytes.items + bytes.size; at += TILE_BYTES)
    put(filling, at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24);
  return NULL;
}

static const char *read_data(lua_State *L, Filling *filling) {
  if (lua_istable(L, DATA)) return read_list(L, filling);
  if (lua_type(L, DATA) != LUA_TSTRING) return "has no tiles";
  size_t size;
  const char *text = lua_tolstring(L, DATA, &size), *encoding = check_string(L, ENCODING, WHAT);
  if (strcmp(encoding, "csv") == 0) return read_csv(L, filling, text, size);
  if (strcmp(encoding, "base64") == 0) return read_base64(L, filling, text, size, check_string(L, COMPRESSION, WHAT));
  return lua_pushfstring(L, "has the unknown encoding '%s'", encoding);
}

int layer_data_fill(lua_State *L) {
  TileGrid *grid = tile_grid_check(L, GRID);
  lua_Integer left = grid->first_column, top = grid->first_row;
  lua_Integer column = check_integer_within(L, FIRST_COLUMN, WHAT, left, left + grid->columns) - left;
  lua_Integer row = check_integer_within(L, FIRST_ROW, WHAT, top, top + grid->rows) - top;
  lua_Integer columns = check_integer_within(L, COLUMNS, WHAT, 0, grid->columns - column);
  size_t expected = (size_t)(columns * check_integer_within(L, ROWS, WHAT, 0, grid->rows - row));
  Filling filling = {grid->cells + (expected ? row * grid->columns + column : 0), grid->columns, (int)columns,
                     .expected = expected};
  const char *problem = read_data(L, &filling);
  if (problem) {
    vm_push_string(L, problem);
  } else if (filling.count != expected) {
    lua_pushfstring(L, "has %I tiles for %I cells", (lua_Integer)filling.count, (lua_Integer)expected);
  } else {
    lua_pushnil(L);
  }
  return 1;
}
