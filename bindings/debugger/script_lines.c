// Finds the lines of a script that have code. Lua's API lists them only for a function that exists as a value, so this
// compiles the text and reads the line tables in Lua 5.4's precompiled form.
#include <lauxlib.h>
#include <string.h>

#include "game_debug.h"
#include "project/sources.h"

enum {
  HEADER_SIZE = 16 + sizeof(lua_Integer) + sizeof(lua_Number), // with the main function's count of upvalues
  INSTRUCTION_SIZE = 4,
  UPVALUE_SIZE = 3,
  ABSOLUTE_LINE = -0x80, // in place of a difference: the line is the next in the table of absolute lines
};

typedef ARRAY(unsigned char) Dump;

typedef struct DumpReader {
  const unsigned char *next, *end;
  IntArray *lines;
} DumpReader;

static const unsigned char *take_bytes(DumpReader *reader, size_t size) {
  const unsigned char *bytes = reader->next;
  reader->next += MIN(size, (size_t)(reader->end - reader->next));
  return bytes;
}

static int take_byte(DumpReader *reader) { return reader->next < reader->end ? *reader->next++ : 0x80; }

// Seven bits to a byte, most significant first. The last byte has its top bit set.
static size_t take_size(DumpReader *reader) {
  size_t size = 0;
  for (int byte = 0; !(byte & 0x80); size = size << 7 | (size_t)(byte & 0x7f)) byte = take_byte(reader);
  return size;
}

static void skip_string(DumpReader *reader) {
  size_t size_plus_one = take_size(reader);
  if (size_plus_one > 0) take_bytes(reader, size_plus_one - 1);
}

static void skip_constants(DumpReader *reader) {
  enum { TYPE_BITS = 0x0f };
  for (size_t left = take_size(reader); left > 0; left--) {
    int tag = take_byte(reader);
    if ((tag & TYPE_BITS) == LUA_TSTRING) skip_string(reader);
    if ((tag & TYPE_BITS) == LUA_TNUMBER)
      take_bytes(reader, tag == LUA_TNUMBER ? sizeof(lua_Integer) : sizeof(lua_Number));
  }
}

static void mark_line(const DumpReader *reader, int line, int flag) {
  if (line > 0 && line < reader->lines->count) reader->lines->items[line] |= flag;
}

// A function with `...` begins with an instruction for which Lua reports no line.
static void read_line_tables(DumpReader *reader, int first_line, bool is_vararg) {
  size_t count = take_size(reader);
  const unsigned char *differences = take_bytes(reader, count);
  count = (size_t)(reader->next - differences);
  take_size(reader);
  int line = first_line;
  for (size_t i = 0; i < count; i++) {
    int difference = differences[i] < 0x80 ? differences[i] : differences[i] - 0x100;
    if (difference == ABSOLUTE_LINE) take_size(reader);
    line = difference == ABSOLUTE_LINE ? (int)take_size(reader) : line + difference;
    if (i > 0 || !is_vararg) mark_line(reader, line, first_line ? LINE_HAS_FUNCTION_CODE : LINE_HAS_TOP_LEVEL_CODE);
  }
}

static void skip_variable_names(DumpReader *reader) {
  for (size_t left = take_size(reader); left > 0; left--) {
    skip_string(reader);
    take_size(reader);
    take_size(reader);
  }
  for (size_t left = take_size(reader); left > 0; left--) skip_string(reader);
}

static void read_function(DumpReader *reader) {
  skip_string(reader);
  int first_line = (int)take_size(reader);
  mark_line(reader, first_line, LINE_BEGINS_FUNCTION);
  take_size(reader); // its last line
  take_byte(reader); // its number of parameters
  bool is_vararg = take_byte(reader);
  take_byte(reader); // its number of registers
  take_bytes(reader, take_size(reader) * INSTRUCTION_SIZE);
  skip_constants(reader);
  take_bytes(reader, take_size(reader) * UPVALUE_SIZE);
  for (size_t left = take_size(reader); left > 0; left--) read_function(reader);
  read_line_tables(reader, first_line, is_vararg);
  skip_variable_names(reader);
}

static int append_to_dump(lua_State *L, const void *bytes, size_t size, void *context) {
  (void)L;
  Dump *dump = context;
  for (size_t i = 0; i < size; i++) array_push(HEAP, *dump, ((const unsigned char *)bytes)[i]);
  return 0;
}

bool script_classify_lines(const char *text, IntArray *lines) {
  size_t size;
  const char *code = source_code(&(Source){.text = {(char *)text, strlen(text)}}, &size);
  int count = 2;
  for (size_t i = 0; i < size; i++) count += code[i] == '\n' || code[i] == '\r';
  array_fill_zeros(HEAP, *lines, count);
  lua_State *L = luaL_newstate();
  Dump dump = {0};
  bool compiles =
      L && luaL_loadbufferx(L, code, size, "=", "t") == LUA_OK && lua_dump(L, append_to_dump, &dump, false) == 0;
  if (compiles && dump.count > HEADER_SIZE)
    read_function(&(DumpReader){dump.items + HEADER_SIZE, dump.items + dump.count, lines});
  if (L) lua_close(L);
  array_free(HEAP, dump);
  return compiles;
}
