#include "planner_state.h"

#include <lualib.h>
#include <stdlib.h>

#include "game/game_state.h"
#include "game_inspect.h"
#include "game_source.h"
#include "project/file_search.h"
#include "project/tokens.h"
#include "vm/embedded.h"

// Parsing takes about a second for each megabyte.
enum { MAX_EDITED_BYTES = 2 << 20 };

static const char *why_not_editable(const Game *game, const char *path, Text text) {
  const Source *source = sources_named(&game->sources, path, strlen(path));
  if (text.size > MAX_EDITED_BYTES) return "is larger than the 2 MB that the editor can change";
  if (!source || !source->text.bytes) return NULL;
  if (source->hash != source_hash_of(text)) return "has changed on the disk since the game read it";
  return source->unapplied ? "has a mistake, which must be fixed first" : NULL;
}

static int engine_read(lua_State *L) {
  const char *path = luaL_checkstring(L, 1);
  Text text;
  const char *problem = source_file_read(vm_context(L), path, &text);
  if (!problem) problem = why_not_editable(vm_context(L), path, text);
  problem ? lua_pushnil(L) : (void)lua_pushlstring(L, text.bytes, text.size);
  lua_pushstring(L, problem);
  free(text.bytes);
  return 2;
}

static int engine_list_files(lua_State *L) {
  const char *project = ((const Game *)vm_context(L))->project;
  PathList paths = {0};
  file_search(project, ".lua", &paths);
  size_t prefix = strcmp(project, ".") == 0 ? 0 : strlen(project) + !path_ends_with(project, "/");
  lua_newtable(L);
  array_each (path, paths) {
    lua_pushstring(L, *path + prefix);
    table_append(L, -2);
  }
  path_list_free(&paths);
  return 1;
}

static int engine_tokens(lua_State *L) {
  const char *code = luaL_checkstring(L, 1);
  lua_Integer count = 0;
  lua_newtable(L);
  for (Token token = token_first(code); token.kind != TOKEN_END; token = token_after(token)) {
    lua_Integer numbers[] = {token.text - code + 1, token.text - code + (lua_Integer)token.length, token.line};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
      lua_pushinteger(L, numbers[i]);
      lua_rawseti(L, -2, ++count);
    }
  }
  return 1;
}

static int engine_quote(lua_State *L) {
  size_t length;
  const char *bytes = luaL_checklstring(L, 1, &length);
  char *literal = literal_of_string(bytes, length);
  lua_pushstring(L, literal);
  free(literal);
  return 1;
}

static int engine_euler(lua_State *L) {
  Vec3 angles = quat_to_euler(
      quat_normalized((Quat){lua_tonumber(L, 1), lua_tonumber(L, 2), lua_tonumber(L, 3), lua_tonumber(L, 4)}));
  lua_pushnumber(L, angles.x);
  lua_pushnumber(L, angles.y);
  lua_pushnumber(L, angles.z);
  return 3;
}

lua_State *planner_state_open(Game *game) {
  static const luaL_Reg functions[] = {{"read", engine_read},     {"listFiles", engine_list_files},
                                       {"tokens", engine_tokens}, {"quote", engine_quote},
                                       {"euler", engine_euler},   {NULL, NULL}};
  lua_State *L = luaL_newstate();
  if (!L) fatal("there is no memory to read the source");
  luaL_requiref(L, LUA_GNAME, luaopen_base, true);
  luaL_requiref(L, LUA_STRLIBNAME, luaopen_string, true);
  luaL_requiref(L, LUA_TABLIBNAME, luaopen_table, true);
  luaL_requiref(L, LUA_MATHLIBNAME, luaopen_math, true);
  lua_newtable(L);
  int modules = lua_gettop(L);
  lua_newtable(L);
  lua_pushlightuserdata(L, game);
  luaL_setfuncs(L, functions, 1);
  lua_setfield(L, modules, "engine");
  for (const EmbeddedFile *file = editor_files; file->name; file++) {
    if (luaL_loadbufferx(L, file->text, strlen(file->text), file->name, "t") != LUA_OK) fatal(lua_tostring(L, -1));
    lua_pushvalue(L, modules);
    lua_call(L, 1, 1);
    lua_setfield(L, modules, file->name);
  }
  lua_getfield(L, modules, "plans");
  return L;
}
