// Turns a map's XML and JSON files into Lua tables.
#include <expat.h>
#include <stdlib.h>

#include "json_events.h"
#include "maps.h"
#include "model/asset_files.h"

enum { MAX_DEPTH = JSON_MAX_DEPTH, MAX_JSON_VALUES = 10000000, MAX_XML_TAGS = 5000000 };

static const AssetContent *check_content(lua_State *L) { return &check_asset(L, 1, WHAT, ASSET_MAP_FILE)->content; }

static int file_version(lua_State *L) {
  lua_pushinteger(L, check_asset(L, 1, WHAT, ASSET_MAP_FILE)->version);
  return 1;
}

static lua_Integer count_bytes(const char *from, const char *to, char wanted) {
  lua_Integer count = 0;
  for (; from < to; from++) count += *from == wanted;
  return count;
}

static int return_problem(lua_State *L, const char *problem, lua_Integer line) {
  lua_pushnil(L);
  vm_push_string(L, problem);
  lua_pushinteger(L, line);
  return 3;
}

// The function is given `context`. Lua may run out of memory in it, and a library's memory must then still be freed.
static bool try_with(lua_State *L, lua_CFunction function, void *context, int result_count) {
  vm_push_function(L, function);
  lua_pushlightuserdata(L, context);
  return vm_try(L, 1, result_count);
}

// The elements that are open are on the stack, above a list that receives the root.
typedef struct XmlReading {
  lua_State *L;
  const AssetContent *content;
  XML_Parser parser;
  ARRAY(char) text; // since the last tag
  int depth;
} XmlReading;

static void XMLCALL start_element(void *context, const char *name, const char **attributes) {
  XmlReading *reading = context;
  lua_State *L = reading->L;
  if (++reading->depth > MAX_DEPTH) XML_StopParser(reading->parser, XML_FALSE);
  reading->text.count = 0;
  vm_reserve_stack(L, 4);
  lua_createtable(L, 0, 4);
  vm_push_string(L, name);
  lua_setfield(L, -2, "name");
  lua_pushinteger(L, (lua_Integer)XML_GetCurrentLineNumber(reading->parser));
  lua_setfield(L, -2, "line");
  lua_newtable(L);
  for (; *attributes; attributes += 2) {
    vm_push_string(L, attributes[1]);
    lua_setfield(L, -2, attributes[0]);
  }
  lua_setfield(L, -2, "attributes");
}

static void XMLCALL end_element(void *context, const char *name) {
  (void)name;
  XmlReading *reading = context;
  lua_pushlstring(reading->L, reading->text.items, (size_t)reading->text.count);
  lua_setfield(reading->L, -2, "text");
  table_append(reading->L, -2);
  reading->text.count = 0;
  if (reading->depth <= MAX_DEPTH) reading->depth--;
}

static void XMLCALL add_text(void *context, const char *text, int length) {
  XmlReading *reading = context;
  int before = reading->text.count;
  array_resize(HEAP, reading->text, before + length);
  if (length > 0) memcpy(reading->text.items + before, text, (size_t)length);
}

// An entity can expand to any size, and no editor of maps declares one.
static void XMLCALL refuse_entity(void *context, const char *name, int is_parameter, const char *value, int length,
                                  const char *base, const char *system_id, const char *public_id,
                                  const char *notation) {
  (void)name, (void)is_parameter, (void)value, (void)length, (void)base, (void)system_id, (void)public_id,
      (void)notation;
  XML_StopParser(((XmlReading *)context)->parser, XML_FALSE);
}

static const char *xml_problem(const XmlReading *reading) {
  enum XML_Error error = XML_GetErrorCode(reading->parser);
  if (error == XML_ERROR_ABORTED)
    return reading->depth > MAX_DEPTH ? "its elements are nested more than 1000 deep" : "it may not declare entities";
  bool is_cut = error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN || error == XML_ERROR_PARTIAL_CHAR;
  return is_cut ? "the file is cut off"
                : lua_pushfstring(reading->L, "it is not valid XML: %s", XML_ErrorString(error));
}

static int parse_xml(lua_State *L) {
  XmlReading *reading = lua_touserdata(L, 1);
  lua_newtable(L);
  if (XML_Parse(reading->parser, reading->content->bytes, (int)reading->content->size, true) == XML_STATUS_OK) {
    lua_rawgeti(L, -1, 1);
    return 1;
  }
  lua_settop(L, 1);
  return return_problem(L, xml_problem(reading), (lua_Integer)XML_GetCurrentLineNumber(reading->parser));
}

static int read_xml(lua_State *L) {
  XmlReading reading = {L, .content = check_content(L)};
  if (count_bytes(reading.content->bytes, reading.content->bytes + reading.content->size, '<') > MAX_XML_TAGS)
    return return_problem(L, "it has more than 5,000,000 tags; store its layers as CSV", 1);
  reading.parser = XML_ParserCreate(NULL);
  if (!reading.parser) fatal("out of memory");
  XML_SetUserData(reading.parser, &reading);
  XML_SetElementHandler(reading.parser, start_element, end_element);
  XML_SetCharacterDataHandler(reading.parser, add_text);
  XML_SetEntityDeclHandler(reading.parser, refuse_entity);
  bool succeeded = try_with(L, parse_xml, &reading, 3);
  XML_ParserFree(reading.parser);
  array_free(HEAP, reading.text);
  if (!succeeded) vm_rethrow(L);
  return 3;
}

// The tables that are open are on the stack, above a list that receives the root. An object has its next key above it.
typedef struct JsonReading {
  lua_State *L;
  const AssetContent *content;
  JsonReader reader;
  int depth;
  int lengths[JSON_MAX_DEPTH + 1]; // of the open arrays, or -1 for an object
} JsonReading;

// A whole number becomes an integer, however it is written.
static void push_number(lua_State *L, const char *text, size_t length) {
  char digits[64] = "";
  memcpy(digits, text, MIN(length, sizeof digits - 1));
  if (length >= sizeof digits || !lua_stringtonumber(L, digits)) lua_pushnumber(L, strtod(text, NULL));
  if (lua_isinteger(L, -1)) return;
  int is_whole;
  lua_Integer whole = lua_tointegerx(L, -1, &is_whole);
  if (!is_whole) return;
  lua_pop(L, 1);
  lua_pushinteger(L, whole);
}

// A null is left out of an object, and is false in an array, so that the array has no holes.
static void add_json(void *context, JsonEvent event, const char *text, size_t length) {
  JsonReading *reading = context;
  lua_State *L = reading->L;
  if (event == JSON_OBJECT || event == JSON_ARRAY) {
    vm_reserve_stack(L, 4);
    lua_newtable(L);
    reading->lengths[++reading->depth] = event == JSON_ARRAY ? 0 : -1;
    return;
  }
  reading->depth -= event == JSON_END;
  int *count = &reading->lengths[reading->depth];
  if (event == JSON_NUMBER) push_number(L, text, length);
  if (event == JSON_STRING || event == JSON_KEY) lua_pushlstring(L, text, length);
  if (event == JSON_TRUE || event == JSON_FALSE) lua_pushboolean(L, event == JSON_TRUE);
  if (event == JSON_NULL) *count < 0 ? lua_pushnil(L) : lua_pushboolean(L, false);
  if (event != JSON_KEY) *count < 0 ? lua_rawset(L, -3) : lua_rawseti(L, -2, ++*count);
}

static int parse_json(lua_State *L) {
  JsonReading *reading = lua_touserdata(L, 1);
  lua_newtable(L);
  const char *problem = json_read(&reading->reader, reading->content);
  if (problem) return return_problem(L, problem, reading->reader.line);
  lua_rawgeti(L, -1, 1);
  return 1;
}

static int read_json(lua_State *L) {
  JsonReading reading = {L, check_content(L), .reader = {.visit = add_json, .context = &reading}};
  const char *text = reading.content->bytes, *end = text + reading.content->size;
  if (count_bytes(text, end, ',') + count_bytes(text, end, '[') > MAX_JSON_VALUES)
    return return_problem(L, "it has more than 10,000,000 values; compress its layers", 1);
  bool succeeded = try_with(L, parse_json, &reading, 3);
  json_reader_free(&reading.reader);
  if (!succeeded) vm_rethrow(L);
  return 3;
}

const luaL_Reg map_file_functions[] = {
    {"fileVersion", file_version}, {"readXml", read_xml}, {"readJson", read_json}, {NULL, NULL}};
