#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "array.h"
#include "model/tables.h"
#include "project/tokens.h"
#include "save_format.h"
#include "stable_sort.h"
#include "vm/read_only.h"
#include "vm/vectors.h"

// A list of at most this many values, none of them a table, is written on one line.
enum { MAX_INLINE = 16 };

typedef enum KeyType { KEY_INTEGER, KEY_FLOAT, KEY_STRING, KEY_BOOLEAN } KeyType; // in the order of the file

typedef struct Key {
  KeyType type;
  lua_Integer integer; // also a boolean
  double number;
  const char *text; // its table keeps it alive
  size_t length;
} Key;

typedef struct Writer {
  lua_State *L;
  ARRAY(char) text;
  ARRAY(Key) keys; // of all the open tables
  int depth;       // how many are open
  const void *tables[SAVE_MAX_DEPTH];
  Key path[SAVE_MAX_DEPTH]; // the key that each has reached
} Writer;

static _Noreturn void refuse_value(const Writer *writer, const char *reason) {
  char path[200] = "value";
  for (const Key *key = writer->path; key < writer->path + writer->depth; key++) {
    size_t length = strlen(path), room = sizeof path - length;
    if (key->type == KEY_STRING) snprintf(path + length, room, ".%s", key->text);
    if (key->type == KEY_INTEGER) snprintf(path + length, room, "[%lld]", key->integer);
    if (key->type == KEY_FLOAT) snprintf(path + length, room, "[%g]", key->number);
    if (key->type == KEY_BOOLEAN) snprintf(path + length, room, key->integer ? "[true]" : "[false]");
  }
  vm_error(writer->L, "Files.save: cannot save %s: %s", path, reason);
}

static void write_bytes(Writer *writer, const char *bytes, size_t size) {
  int start = writer->text.count;
  if (size > (size_t)(SAVE_MAX_BYTES - start)) refuse_value(writer, "the file would be larger than 16 MB");
  array_resize(HEAP, writer->text, start + (int)size);
  memcpy(writer->text.items + start, bytes, size);
}

static void write_text(Writer *writer, const char *text) { write_bytes(writer, text, strlen(text)); }

static void write_integer(Writer *writer, lua_Integer integer) {
  char text[24];
  snprintf(text, sizeof text, "%lld", integer);
  write_text(writer, text);
}

// It has enough digits to read back as the same bits, and never looks like an integer.
static void write_float(Writer *writer, double number) {
  if (!isfinite(number)) {
    write_text(writer, isnan(number) ? "nan" : number > 0 ? "inf" : "-inf");
    return;
  }
  char text[32];
  for (int digits = 15; digits <= 17; digits++) {
    snprintf(text, sizeof text, "%.*g", digits, number);
    if (strtod(text, NULL) == number) break;
  }
  write_text(writer, text);
  if (!strpbrk(text, ".e")) write_text(writer, ".0");
}

// The length of the well-formed UTF-8 sequence of several bytes that begins there, or 0. The text ends with a zero.
static size_t multibyte_length(const unsigned char *text) {
  if (text[0] < 0xc2 || text[0] > 0xf4) return 0;
  size_t length = text[0] < 0xe0 ? 2 : text[0] < 0xf0 ? 3 : 4;
  uint32_t code = text[0] & (0x7fU >> length);
  for (size_t i = 1; i < length; i++) {
    if ((text[i] & 0xc0) != 0x80) return 0;
    code = code << 6 | (text[i] & 0x3fU);
  }
  bool is_shortest = code >= (length == 4 ? 0x10000U : length == 3 ? 0x800U : 0x80U);
  return is_shortest && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) ? length : 0;
}

// Whatever an editor might change is escaped, so the file is always valid UTF-8.
static void write_string(Writer *writer, const char *text, size_t length) {
  write_text(writer, "\"");
  for (size_t at = 0, size; at < length; at += MAX(size, 1)) {
    unsigned char byte = (unsigned char)text[at];
    bool is_quoted = byte == '"' || byte == '\\';
    size = byte >= ' ' && byte <= '~' ? 1 : multibyte_length((const unsigned char *)text + at);
    char escape[8] = "\\n";
    if (size == 0 && byte != '\n') snprintf(escape, sizeof escape, "\\%03d", byte);
    if (is_quoted) write_text(writer, "\\");
    size ? write_bytes(writer, text + at, size) : write_text(writer, escape);
  }
  write_text(writer, "\"");
}

static bool is_bare_key(const Key *key) {
  if (key->type != KEY_STRING || isdigit((unsigned char)key->text[0])) return false;
  Token token = token_first(key->text);
  return token.kind == TOKEN_WORD && token.length == key->length;
}

static void write_key(Writer *writer, const Key *key) {
  if (is_bare_key(key)) {
    write_text(writer, key->text);
    write_text(writer, " = ");
    return;
  }
  write_text(writer, "[");
  switch (key->type) {
  case KEY_INTEGER: write_integer(writer, key->integer); break;
  case KEY_FLOAT: write_float(writer, key->number); break;
  case KEY_STRING: write_string(writer, key->text, key->length); break;
  case KEY_BOOLEAN: write_text(writer, key->integer ? "true" : "false"); break;
  }
  write_text(writer, "] = ");
}

static Key read_key(const Writer *writer, int index) {
  lua_State *L = writer->L;
  if (lua_isinteger(L, index)) return (Key){KEY_INTEGER, .integer = lua_tointeger(L, index)};
  switch (lua_type(L, index)) {
  case LUA_TNUMBER: return (Key){KEY_FLOAT, .number = lua_tonumber(L, index)};
  case LUA_TBOOLEAN: return (Key){KEY_BOOLEAN, .integer = lua_toboolean(L, index)};
  case LUA_TSTRING: return (Key){KEY_STRING, .text = lua_tostring(L, index), .length = lua_rawlen(L, index)};
  default: refuse_value(writer, lua_pushfstring(L, "one of its keys is %s", describe_type(L, index).text));
  }
}

static void push_key(lua_State *L, const Key *key) {
  switch (key->type) {
  case KEY_INTEGER: lua_pushinteger(L, key->integer); break;
  case KEY_FLOAT: lua_pushnumber(L, key->number); break;
  case KEY_STRING: lua_pushlstring(L, key->text, key->length); break;
  case KEY_BOOLEAN: lua_pushboolean(L, (int)key->integer); break;
  }
}

static int compare_keys(const void *first, const void *second) {
  const Key *a = first, *b = second;
  if (a->type != b->type) return (int)a->type - (int)b->type;
  if (a->type == KEY_FLOAT) return (a->number > b->number) - (a->number < b->number);
  if (a->type != KEY_STRING) return (a->integer > b->integer) - (a->integer < b->integer);
  int order = memcmp(a->text, b->text, MIN(a->length, b->length));
  return order ? order : (a->length > b->length) - (a->length < b->length);
}

// Adds the keys of the table on top of the stack, in order. Returns whether it fits on one line.
static bool gather_keys(Writer *writer) {
  lua_State *L = writer->L;
  int first = writer->keys.count;
  bool is_flat = true;
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    if (writer->keys.count > SAVE_MAX_BYTES / 2) refuse_value(writer, "the file would be larger than 16 MB");
    Key key = read_key(writer, -2);
    array_push(HEAP, writer->keys, key);
    is_flat &= key.type == KEY_INTEGER && !lua_istable(L, -1);
  }
  int count = writer->keys.count - first;
  if (count > 1) stable_sort(writer->keys.items + first, (size_t)count, sizeof(Key), compare_keys);
  return is_flat && count <= MAX_INLINE;
}

static void start_line(Writer *writer) {
  write_text(writer, "\n");
  for (int level = 0; level <= writer->depth; level++) write_text(writer, "  ");
}

static void check_nesting(const Writer *writer, const void *table) {
  for (int level = 0; level < writer->depth; level++)
    if (writer->tables[level] == table) refuse_value(writer, "it contains itself");
  if (writer->depth == SAVE_MAX_DEPTH) refuse_value(writer, "its tables are nested more than 100 deep");
}

static void write_value(Writer *writer);

static void write_table(Writer *writer) {
  lua_State *L = writer->L;
  vm_reserve_stack(L, LUA_MINSTACK);
  check_nesting(writer, lua_topointer(L, -1));
  int first = writer->keys.count;
  bool is_inline = gather_keys(writer);
  int end = writer->keys.count;
  write_text(writer, "{");
  writer->tables[writer->depth] = lua_topointer(L, -1);
  lua_Integer next_position = 1;
  for (int i = first; i < end; i++, writer->depth--) {
    Key key = writer->path[writer->depth++] = writer->keys.items[i];
    is_inline ? write_text(writer, " ") : start_line(writer);
    if (key.type == KEY_INTEGER && key.integer == next_position) {
      next_position++;
    } else {
      write_key(writer, &key);
    }
    push_key(L, &key);
    lua_rawget(L, -2);
    write_value(writer);
    write_text(writer, is_inline && i + 1 == end ? " " : ",");
  }
  if (!is_inline) start_line(writer);
  write_text(writer, "}");
  writer->keys.count = first;
}

static void write_vector(Writer *writer, Coordinates vector) {
  write_text(writer, coordinates_type(vector.count));
  for (int axis = 0; axis < vector.count; axis++) {
    write_text(writer, axis == 0 ? "(" : ", ");
    write_float(writer, vector.at[axis]);
  }
  write_text(writer, ")");
}

// Pops the value.
static void write_value(Writer *writer) {
  lua_State *L = writer->L;
  Coordinates vector;
  read_only_unwrap(L, -1);
  if (lua_isboolean(L, -1)) {
    write_text(writer, lua_toboolean(L, -1) ? "true" : "false");
  } else if (lua_type(L, -1) == LUA_TNUMBER) {
    lua_isinteger(L, -1) ? write_integer(writer, lua_tointeger(L, -1)) : write_float(writer, lua_tonumber(L, -1));
  } else if (lua_type(L, -1) == LUA_TSTRING) {
    write_string(writer, lua_tostring(L, -1), lua_rawlen(L, -1));
  } else if (lua_istable(L, -1) && !table_is_engines(L, lua_gettop(L))) {
    write_table(writer);
  } else if (to_coordinates(L, -1, &vector)) {
    write_vector(writer, vector);
  } else {
    refuse_value(writer, lua_pushfstring(L, "it is %s, which is not plain data", describe_type(L, -1).text));
  }
  lua_pop(L, 1);
}

// Its arguments are the Writer and the value.
static int write_file(lua_State *L) {
  Writer *writer = lua_touserdata(L, 1);
  write_text(writer, SAVE_NAME " {\n  version = ");
  write_integer(writer, SAVE_VERSION);
  write_text(writer, ",\n  value = ");
  write_value(writer);
  write_text(writer, ",\n}\n");
  lua_pushlstring(L, writer->text.items, (size_t)writer->text.count);
  return 1;
}

void save_push_text(lua_State *L, int index) {
  Writer writer = {.L = L};
  lua_pushcfunction(L, write_file);
  lua_pushlightuserdata(L, &writer);
  lua_pushvalue(L, index);
  bool is_written = vm_try(L, 2, 1);
  array_free(HEAP, writer.text);
  array_free(HEAP, writer.keys);
  if (!is_written) vm_rethrow(L);
}
