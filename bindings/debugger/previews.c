#include "previews.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "heap.h"
#include "model/handles.h"
#include "model/instances.h"
#include "utf8_validity.h"
#include "vm/read_only.h"
#include "vm/vectors.h"

enum { ENTRIES_SHOWN = 4, NESTED_STRING_BYTES = 24 };

static void add_escape(luaL_Buffer *buffer, unsigned char byte) {
  char escape[sizeof "\\255"];
  const char *plain = byte == '\n' ? "n" : byte == '\t' ? "t" : byte == '"' ? "\"" : byte == '\\' ? "\\" : NULL;
  plain ? snprintf(escape, sizeof escape, "\\%s", plain) : snprintf(escape, sizeof escape, "\\%03d", byte);
  luaL_addstring(buffer, escape);
}

static const char *push_quoted(lua_State *L, int index, size_t limit) {
  size_t size, done = 0;
  const char *bytes = lua_tolstring(L, index, &size);
  luaL_Buffer buffer;
  luaL_buffinit(L, &buffer);
  luaL_addchar(&buffer, '"');
  while (done < MIN(size, limit)) {
    unsigned char byte = (unsigned char)bytes[done];
    size_t plain = byte < ' ' || byte == '"' || byte == '\\' ? 0 : utf8_valid_size(bytes + done, size - done);
    plain ? luaL_addlstring(&buffer, bytes + done, plain) : add_escape(&buffer, byte);
    done += MAX(plain, 1);
  }
  luaL_addstring(&buffer, done < size ? "\"..." : "\"");
  luaL_pushresult(&buffer);
  return lua_tostring(L, -1);
}

const char *preview_push_literal(lua_State *L, int index) { return push_quoted(L, index, SIZE_MAX); }

bool preview_is_name(lua_State *L, int index) {
  static const char *const keywords[] = {"and",      "break",  "do",   "else", "elseif", "end",  "false", "for",
                                         "function", "goto",   "if",   "in",   "local",  "nil",  "not",   "or",
                                         "repeat",   "return", "then", "true", "until",  "while"};
  if (lua_type(L, index) != LUA_TSTRING) return false;
  size_t size;
  const char *text = lua_tolstring(L, index, &size);
  for (size_t i = 0; i < size; i++)
    if (!isalnum((unsigned char)text[i]) && text[i] != '_') return false;
  for (size_t i = 0; i < COUNT_OF(keywords); i++)
    if (strcmp(text, keywords[i]) == 0) return false;
  return size > 0 && !isdigit((unsigned char)text[0]);
}

lua_Integer preview_list_length(lua_State *L, int table) {
  table = lua_absindex(L, table);
  lua_Integer length = 0;
  for (; lua_rawgeti(L, table, length + 1) != LUA_TNIL; lua_pop(L, 1)) length++;
  lua_pop(L, 1);
  return length;
}

const char *preview_push_type(lua_State *L, int index) {
  int slot = instance_slot(L, index);
  if (slot) return lua_pushfstring(L, "%s", instance_at(L, slot)->class->name);
  int type = lua_isuserdata(L, index) ? luaL_getmetafield(L, index, "__name") : LUA_TNIL;
  return type == LUA_TSTRING ? lua_tostring(L, -1) : lua_pushfstring(L, "%s", luaL_typename(L, index));
}

static const char *push_component(lua_State *L, int index, ComponentId id) {
  const Scene *scene = scene_of(L);
  const char *type = preview_push_type(L, index);
  ObjectId owner = component_exists(scene, id) ? component_object(scene, id) : NO_OBJECT;
  if (id_is_none(owner)) return type;
  lua_pushfstring(L, " on '%s'", object_name(scene, owner));
  lua_concat(L, 2);
  return lua_tostring(L, -1);
}

static const char *push_function(lua_State *L, int index) {
  ScriptPlace place = vm_function_place(L, index);
  if (!place.file[0]) return lua_pushliteral(L, "built-in function");
  return lua_pushfstring(L, "function at %s:%d", place.file, place.line);
}

static int to_string(lua_State *L) {
  luaL_tolstring(L, 1, NULL);
  return 1;
}

// A __tostring that fails must not keep the other variables from being shown.
static const char *push_own_text(lua_State *L, int index) {
  lua_pushcfunction(L, to_string);
  lua_pushvalue(L, index);
  if (lua_pcall(L, 1, 1, 0) == LUA_OK) return lua_tostring(L, -1);
  lua_pop(L, 1);
  return lua_pushfstring(L, "%s (its __tostring failed)", luaL_typename(L, index));
}

static bool has_own_text(lua_State *L, int index) {
  if (luaL_getmetafield(L, index, "__tostring") == LUA_TNIL) return false;
  lua_pop(L, 1);
  return true;
}

// Pushes the text of any value but a table's entries. Returns NULL, and pushes nothing, for a plain table.
static const char *push_unless_plain_table(lua_State *L, int index, size_t string_bytes) {
  const ComponentHandle *component = component_handle(L, index);
  int slot = instance_slot(L, index);
  if (component || slot) return push_component(L, index, component ? component->id : instance_at(L, slot)->component);
  if (lua_type(L, index) == LUA_TSTRING) return push_quoted(L, index, string_bytes);
  if (lua_isfunction(L, index)) return push_function(L, index);
  if (class_at(L, index)) return lua_pushfstring(L, "class %s", class_at(L, index)->name);
  if (lua_istable(L, index) && !has_own_text(L, index)) return NULL;
  return push_own_text(L, index);
}

// Pushes the text of the key and value on top of the stack.
static void push_entry(lua_State *L, bool is_listed) {
  int key = lua_gettop(L) - 1;
  if (is_listed) {
    lua_pushliteral(L, "");
  } else if (preview_is_name(L, key)) {
    lua_pushfstring(L, "%s = ", lua_tostring(L, key));
  } else {
    const char *text = push_unless_plain_table(L, key, NESTED_STRING_BYTES);
    lua_pushfstring(L, "[%s] = ", text ? text : "{...}");
    if (text) lua_remove(L, -2);
  }
  if (!push_unless_plain_table(L, key + 1, NESTED_STRING_BYTES)) lua_pushliteral(L, "{...}");
  lua_concat(L, 2);
}

static const char *push_entries(lua_State *L, int index) {
  lua_pushvalue(L, index);
  read_only_unwrap(L, -1);
  lua_pushliteral(L, "{");
  int text = lua_gettop(L), table = text - 1, count = 0;
  for (lua_pushnil(L); count <= ENTRIES_SHOWN && lua_next(L, table); lua_pop(L, 2)) {
    bool is_listed = lua_isinteger(L, -2) && lua_tointeger(L, -2) == count + 1;
    count < ENTRIES_SHOWN ? push_entry(L, is_listed) : (void)lua_pushliteral(L, "...");
    lua_pushfstring(L, "%s%s%s", lua_tostring(L, text), count++ ? ", " : " ", lua_tostring(L, -1));
    lua_replace(L, text);
  }
  lua_pushfstring(L, "%s%s", lua_tostring(L, text), count ? " }" : "}");
  lua_replace(L, table);
  lua_settop(L, table);
  return lua_tostring(L, -1);
}

const char *preview_push(lua_State *L, int index, size_t string_bytes) {
  index = lua_absindex(L, index);
  vm_reserve_stack(L, LUA_MINSTACK);
  const char *text = push_unless_plain_table(L, index, string_bytes);
  return text ? text : push_entries(L, index);
}

static bool has_children(lua_State *L, int index) {
  const ObjectHandle *object = vm_to_tagged(L, index, TAG_OBJECT);
  const ComponentHandle *component = component_handle(L, index);
  if (object) return object_exists(scene_of(L), object->id);
  if (component) return component_exists(scene_of(L), component->id);
  if (!lua_istable(L, index)) return vm_to_tagged(L, index, TAG_HIT) || to_coordinates(L, index, &(Coordinates){0});
  lua_pushnil(L);
  return lua_next(L, index) || lua_getmetatable(L, index);
}

void preview_describe(lua_State *L, size_t string_bytes, Variable *variable) {
  int value = lua_gettop(L);
  variable->value = heap_format("%s", preview_push(L, value, string_bytes));
  variable->type = heap_format("%s", preview_push_type(L, value));
  variable->has_children = has_children(L, value);
  lua_pushvalue(L, value);
  read_only_unwrap(L, -1);
  if (lua_istable(L, -1)) variable->list_length = (int)preview_list_length(L, -1);
  lua_settop(L, value);
}

void variable_free(Variable *variable) {
  free(variable->name);
  free(variable->value);
  free(variable->type);
  free(variable->expression);
  *variable = (Variable){0};
}

void variables_free(Variables *variables) {
  array_each (variable, *variables) variable_free(variable);
  array_free(HEAP, *variables);
}
