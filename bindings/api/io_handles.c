#include "io_handles.h"

#include "vm/arguments.h"

// Lua's own limits on a numeral that is read, and on the formats of `lines`.
enum { NUMERAL_MAX = 200, FORMATS_MAX = 250 };

typedef struct IoHandle {
  uint32_t tag;
  bool is_closed;
  const char *bytes; // of the string that is its user value
  size_t size;
  lua_Integer position; // may be past the end
} IoHandle;

void io_handle_push(lua_State *L, int metatable) {
  IoHandle *file = lua_newuserdatauv(L, sizeof *file, 1);
  *file = (IoHandle){.tag = TAG_FILE, .bytes = lua_tostring(L, -2), .size = lua_rawlen(L, -2)};
  lua_insert(L, -2);
  lua_setiuservalue(L, -2, 1);
  lua_pushvalue(L, metatable);
  lua_setmetatable(L, -2);
}

static IoHandle *check_open(lua_State *L, const char *what) {
  IoHandle *file = vm_to_tagged(L, 1, TAG_FILE);
  if (!file) type_error(L, 1, what, "a file");
  if (file->is_closed) vm_error(L, "%s: attempt to use a closed file", what);
  return file;
}

// The bytes that are yet to be read. A zero follows them.
static const char *rest_of(const IoHandle *file, size_t *size) {
  size_t start = (size_t)MIN(file->position, (lua_Integer)file->size);
  *size = file->size - start;
  return file->bytes + start;
}

static size_t span_of_one(const char *text, const char *set) { return *text && strchr(set, *text); }

// The length of the longest start of the text that could begin a numeral.
static size_t numeral_length(const char *text) {
  const char *end = text + span_of_one(text, "+-");
  bool is_hexadecimal = end[0] == '0' && span_of_one(end + 1, "xX");
  const char *digits = is_hexadecimal ? "0123456789abcdefABCDEF" : "0123456789";
  const char *first_digit = is_hexadecimal ? end + 2 : end;
  end = first_digit + strspn(first_digit, digits);
  if (*end == '.') end += 1 + strspn(end + 1, digits);
  if (end > first_digit && span_of_one(end, is_hexadecimal ? "pP" : "eE")) {
    end += 1 + span_of_one(end + 1, "+-");
    end += strspn(end, "0123456789");
  }
  return (size_t)(end - text);
}

// Each of these pushes one value, and returns false at the end of the file.

static bool read_number(lua_State *L, IoHandle *file) {
  size_t size;
  const char *rest = rest_of(file, &size);
  size_t spaces = strspn(rest, " \t\n\v\f\r"), length = numeral_length(rest + spaces);
  file->position += (lua_Integer)(spaces + length);
  char numeral[NUMERAL_MAX + 1] = "";
  if (length <= NUMERAL_MAX) memcpy(numeral, rest + spaces, length);
  if (lua_stringtonumber(L, numeral)) return true;
  lua_pushnil(L);
  return false;
}

static bool read_bytes(lua_State *L, IoHandle *file, size_t count) {
  size_t size;
  const char *rest = rest_of(file, &size);
  lua_pushlstring(L, rest, MIN(count, size));
  file->position += (lua_Integer)MIN(count, size);
  return size > 0;
}

static bool read_line(lua_State *L, IoHandle *file, bool keeps_ending) {
  size_t size;
  const char *rest = rest_of(file, &size), *ending = memchr(rest, '\n', size);
  bool found = read_bytes(L, file, ending ? (size_t)(ending - rest) + keeps_ending : size);
  file->position += ending && !keeps_ending;
  return found;
}

static bool read_format(lua_State *L, IoHandle *file, int index) {
  if (lua_type(L, index) == LUA_TNUMBER)
    return read_bytes(L, file, (size_t)check_integer_within(L, index, "read", 0, LUA_MAXINTEGER));
  const char *format = check_string(L, index, "read");
  char letter = format[format[0] == '*'];
  if (letter == 'n') return read_number(L, file);
  if (letter == 'l' || letter == 'L') return read_line(L, file, letter == 'L');
  if (letter != 'a')
    vm_error(L, "read: invalid format '%.40s'; expected \"n\", \"a\", \"l\", \"L\" or a count", format);
  read_bytes(L, file, file->size);
  return true;
}

static int handle_read(lua_State *L) {
  IoHandle *file = check_open(L, "read");
  if (lua_gettop(L) == 1) lua_pushliteral(L, "l");
  int last = lua_gettop(L);
  vm_reserve_stack(L, last + LUA_MINSTACK);
  for (int index = 2; index <= last; index++) {
    if (read_format(L, file, index)) continue;
    lua_pop(L, 1);
    lua_pushnil(L);
    break;
  }
  return lua_gettop(L) - last;
}

// Its upvalues are the arguments of `lines`.
static int next_line(lua_State *L) {
  lua_settop(L, 0);
  vm_reserve_stack(L, FORMATS_MAX + 1);
  for (int index = 1; !lua_isnone(L, lua_upvalueindex(index)); index++) lua_pushvalue(L, lua_upvalueindex(index));
  return handle_read(L);
}

int io_handle_lines(lua_State *L) {
  check_open(L, "lines");
  if (lua_gettop(L) - 1 > FORMATS_MAX) vm_error(L, "lines: it takes at most %d formats", FORMATS_MAX);
  lua_pushcclosure(L, next_line, lua_gettop(L));
  return 1;
}

static int handle_seek(lua_State *L) {
  static const char *const origins[] = {"set", "cur", "end", NULL};
  IoHandle *file = check_open(L, "seek");
  const lua_Integer bases[] = {0, file->position, (lua_Integer)file->size};
  lua_Integer base = lua_isnoneornil(L, 2) ? file->position : bases[check_choice(L, 2, "seek", origins)];
  lua_Integer offset = luaL_optinteger(L, 3, 0);
  if (offset < -base || offset > LUA_MAXINTEGER - base) {
    lua_pushnil(L);
    lua_pushliteral(L, "the position is out of range");
    return 2;
  }
  file->position = base + offset;
  lua_pushinteger(L, file->position);
  return 1;
}

static int handle_close(lua_State *L) {
  check_open(L, "close")->is_closed = true;
  lua_pushboolean(L, true);
  return 1;
}

static int close_at_end_of_scope(lua_State *L) {
  IoHandle *file = vm_to_tagged(L, 1, TAG_FILE);
  if (file) file->is_closed = true;
  return 0;
}

// Its upvalues are io.stdout and io.stderr.
static int io_type(lua_State *L) {
  luaL_checkany(L, 1);
  const IoHandle *file = vm_to_tagged(L, 1, TAG_FILE);
  bool is_stream = lua_rawequal(L, 1, lua_upvalueindex(1)) || lua_rawequal(L, 1, lua_upvalueindex(2));
  if (file || is_stream) {
    vm_push_string(L, file && file->is_closed ? "closed file" : "file");
  } else {
    lua_pushnil(L);
  }
  return 1;
}

void io_handles_open(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"read", handle_read}, {"lines", io_handle_lines}, {"seek", handle_seek}, {"close", handle_close}, {NULL, NULL}};
  lua_getglobal(L, "io");
  vm_set_functions(L, (const luaL_Reg[]){{"close", handle_close}, {NULL, NULL}});
  lua_getfield(L, -1, "stdout");
  lua_getfield(L, -2, "stderr");
  luaL_setfuncs(L, (const luaL_Reg[]){{"type", io_type}, {NULL, NULL}}, 2);
  lua_pop(L, 1);
  vm_new_metatable(L, "file", (const luaL_Reg[]){{"__close", close_at_end_of_scope}, {NULL, NULL}});
  lua_newtable(L);
  vm_set_functions(L, methods);
  lua_setfield(L, -2, "__index");
}
