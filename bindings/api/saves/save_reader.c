// A recursive descent over the tokens of a save. It never gives the text to Lua's compiler.
#include <ctype.h>

#include "project/tokens.h"
#include "save_format.h"
#include "vm/vectors.h"

typedef struct Reader {
  lua_State *L;
  const char *path;
  Token token; // the next to be read
} Reader;

static _Noreturn void damaged(const Reader *reader, const char *cause) {
  vm_error(reader->L, "Files.load: '%.200s' is damaged at line %d: %s", reader->path, reader->token.line, cause);
}

static _Noreturn void unexpected(const Reader *reader, const char *expected) {
  Token token = reader->token;
  if (token.kind == TOKEN_END || token_after(token).kind == TOKEN_END) damaged(reader, "it is cut off");
  if (token.kind == TOKEN_UNFINISHED_STRING) damaged(reader, "a string has no closing quote");
  const char *found = lua_pushlstring(reader->L, token.text, MIN(token.length, 40));
  damaged(reader, lua_pushfstring(reader->L, "expected %s, found '%s'", expected, found));
}

static bool accept(Reader *reader, const char *text) {
  if (!token_is(reader->token, text)) return false;
  reader->token = token_after(reader->token);
  return true;
}

static void expect(Reader *reader, const char *text) {
  if (!accept(reader, text)) unexpected(reader, lua_pushfstring(reader->L, "'%s'", text));
}

// The tokenizer splits a number at its signs and its point, so this finds its end.
static void push_number(Reader *reader, const char *expected) {
  char text[64] = "";
  size_t length = strspn(reader->token.text, "+-.0123456789eEinfa");
  if (length < sizeof text) memcpy(text, reader->token.text, length);
  if (strcmp(text, "nan") == 0) {
    lua_pushnumber(reader->L, NAN);
  } else if (strcmp(text + (text[0] == '-'), "inf") == 0) {
    lua_pushnumber(reader->L, text[0] == '-' ? -INFINITY : INFINITY);
  } else if (!lua_stringtonumber(reader->L, text)) {
    unexpected(reader, expected);
  }
  reader->token.length = length;
  reader->token = token_after(reader->token);
}

static double read_float(Reader *reader) {
  push_number(reader, "a number");
  double number = lua_tonumber(reader->L, -1);
  lua_pop(reader->L, 1);
  return number;
}

// Reads what follows a backslash, and moves `*at` past it.
static char read_escape(const Reader *reader, const char **at) {
  static const char letters[] = "nrt\\\"'", bytes[] = "\n\r\t\\\"'";
  const char *letter = strchr(letters, **at);
  if (letter) {
    ++*at;
    return bytes[letter - letters];
  }
  int byte = 0, digits = 0;
  for (; digits < 3 && isdigit((unsigned char)**at); digits++) byte = 10 * byte + (*(*at)++ - '0');
  if (digits == 0 || byte > 255) damaged(reader, "a string has an unknown escape");
  return (char)byte;
}

static void push_string(Reader *reader) {
  luaL_Buffer buffer;
  luaL_buffinit(reader->L, &buffer);
  for (const char *at = reader->token.text + 1, *end = at + reader->token.length - 2; at < end;) {
    char byte = *at++;
    if (byte == '\\') byte = read_escape(reader, &at);
    luaL_addchar(&buffer, byte);
  }
  luaL_pushresult(&buffer);
  reader->token = token_after(reader->token);
}

// Returns false if the next token does not begin a vector or a rotation.
static bool push_vector(Reader *reader) {
  Coordinates vector = {.count = 2};
  while (vector.count <= MAX_COORDINATES && !accept(reader, coordinates_type(vector.count))) vector.count++;
  if (vector.count > MAX_COORDINATES) return false;
  bool is_zero = true;
  for (int axis = 0; axis < vector.count; axis++) {
    expect(reader, axis == 0 ? "(" : ",");
    vector.at[axis] = read_float(reader);
    if (!isfinite(vector.at[axis])) damaged(reader, "a vector is not finite");
    is_zero &= vector.at[axis] == 0;
  }
  if (vector.count == 4 && is_zero) damaged(reader, "a rotation is all zeros");
  expect(reader, ")");
  push_coordinates(reader->L, vector);
  return true;
}

static void push_value(Reader *reader, int depth);

static void push_key(Reader *reader, int depth, lua_Integer *listed) {
  lua_State *L = reader->L;
  if (accept(reader, "[")) {
    push_value(reader, depth);
    if (lua_istable(L, -1) || lua_isuserdata(L, -1) || !lua_rawequal(L, -1, -1))
      damaged(reader, "a key must be a string, a number or a boolean");
    expect(reader, "]");
    expect(reader, "=");
  } else if (reader->token.kind == TOKEN_WORD && !isdigit((unsigned char)reader->token.text[0]) &&
             token_is(token_after(reader->token), "=")) {
    lua_pushlstring(L, reader->token.text, reader->token.length);
    reader->token = token_after(token_after(reader->token));
  } else {
    lua_pushinteger(L, ++*listed);
  }
}

static void push_table(Reader *reader, int depth) {
  lua_State *L = reader->L;
  if (depth > SAVE_MAX_DEPTH) damaged(reader, "its tables are nested more than 100 deep");
  vm_reserve_stack(L, LUA_MINSTACK);
  lua_newtable(L);
  for (lua_Integer listed = 0; !accept(reader, "}");) {
    push_key(reader, depth, &listed);
    lua_pushvalue(L, -1);
    if (lua_rawget(L, -3) != LUA_TNIL)
      damaged(reader, lua_pushfstring(L, "the key '%s' appears twice", luaL_tolstring(L, -2, NULL)));
    lua_pop(L, 1);
    push_value(reader, depth);
    lua_rawset(L, -3);
    if (!accept(reader, ",") && !token_is(reader->token, "}")) unexpected(reader, "',' or '}'");
  }
}

// `depth` is how many tables are open.
static void push_value(Reader *reader, int depth) {
  bool is_true = token_is(reader->token, "true");
  if (accept(reader, "true") || accept(reader, "false")) {
    lua_pushboolean(reader->L, is_true);
  } else if (accept(reader, "{")) {
    push_table(reader, depth + 1);
  } else if (reader->token.kind == TOKEN_STRING && reader->token.text[0] != '[') {
    push_string(reader);
  } else if (!push_vector(reader)) {
    push_number(reader, "a value");
  }
}

static void read_header(Reader *reader) {
  if (reader->token.kind == TOKEN_END) damaged(reader, "it is empty");
  if (!accept(reader, SAVE_NAME))
    damaged(reader, "it does not begin with " SAVE_NAME ", as a file from Files.save does");
  expect(reader, "{");
  expect(reader, "version");
  expect(reader, "=");
  double version = read_float(reader);
  if (version != SAVE_VERSION)
    vm_error(reader->L, "Files.load: '%.200s' is in version %g of the save format, and this Perigee reads version %d",
             reader->path, version, SAVE_VERSION);
  expect(reader, ",");
}

// Pushes the text as the tokenizer needs it: with LF at the end of each line, and no byte order mark.
static const char *push_normalized(const Reader *reader, int index) {
  size_t size;
  const char *text = lua_tolstring(reader->L, index, &size);
  if (size > SAVE_MAX_BYTES) damaged(reader, "it is larger than 16 MB");
  if (strlen(text) != size) damaged(reader, "it has a zero byte in it, so it is not UTF-8 text");
  if (strncmp(text, "\xef\xbb\xbf", 3) == 0) text += 3;
  return luaL_gsub(reader->L, luaL_gsub(reader->L, text, "\r\n", "\n"), "\r", "\n");
}

void save_push_value(lua_State *L, int index, const char *path) {
  Reader reader = {L, path, {.line = 1}};
  reader.token = token_first(push_normalized(&reader, index));
  read_header(&reader);
  expect(&reader, "value");
  expect(&reader, "=");
  push_value(&reader, 0);
  accept(&reader, ",");
  expect(&reader, "}");
  if (reader.token.kind != TOKEN_END) damaged(&reader, "there is more text after its end");
}
