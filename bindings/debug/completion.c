// The names that could follow what has been typed at the console. Like the inspector, it only iterates tables, since
// indexing one by a new string would allocate, and that would change the simulation.
#include <ctype.h>
#include <stdlib.h>

#include "game/game_state.h"
#include "game_inspect.h"
#include "heap.h"
#include "model/handles.h"

enum { MAX_INHERITANCE = 8 };

typedef struct Word {
  const char *text;
  size_t length;
} Word;

#define WORD(literal) ((Word){literal, sizeof(literal) - 1})
#define SELECTED WORD("selected")

static bool words_equal(Word a, Word b) { return a.length == b.length && memcmp(a.text, b.text, a.length) == 0; }
static Word word_at(lua_State *L, int index) { return (Word){lua_tostring(L, index), lua_rawlen(L, index)}; }
static bool is_name_letter(char letter) { return isalnum((unsigned char)letter) || letter == '_'; }

// Pushes the value under that key in the table on top of the stack, or returns false.
static bool push_member(lua_State *L, Word key) {
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    if (lua_type(L, -2) != LUA_TSTRING || !words_equal(word_at(L, -2), key)) continue;
    lua_remove(L, -2);
    return true;
  }
  return false;
}

// Replaces a metatable with the table that its values inherit from, or with nil. The engine's own __index functions
// have their table of members as their first upvalue.
static void follow_metatable(lua_State *L) {
  int metatable = lua_gettop(L);
  if (!push_member(L, WORD("__index"))) lua_pushnil(L);
  if (lua_iscfunction(L, -1)) lua_getupvalue(L, -1, 1);
  if (!lua_istable(L, -1)) lua_pushnil(L);
  lua_replace(L, metatable);
  lua_settop(L, metatable);
}

// Replaces the value on top of the stack with the next table that its members are looked up in, or with nil.
static void go_to_inherited(lua_State *L) {
  lua_getmetatable(L, -1) ? follow_metatable(L) : lua_pushnil(L);
  lua_replace(L, -2);
}

// Replaces the value on top of the stack with that member of it, or with nil.
static void go_to_member(lua_State *L, Word key) {
  for (int depth = 0; depth < MAX_INHERITANCE; depth++, go_to_inherited(L)) {
    if (!lua_istable(L, -1) || !push_member(L, key)) continue;
    lua_replace(L, -2);
    return;
  }
  lua_pushnil(L);
  lua_replace(L, -2);
}

static void offer(Completions *completions, Word typed, Word name) {
  if (name.length < typed.length || memcmp(name.text, typed.text, typed.length) != 0) return;
  if (name.length == 0 || isdigit((unsigned char)name.text[0]) || (name.text[0] == '_' && typed.length == 0)) return;
  for (size_t i = 0; i < name.length; i++)
    if (!is_name_letter(name.text[i])) return;
  array_push(HEAP, completions->names, heap_format("%s", name.text));
}

static void offer_members(Completions *completions, lua_State *L, Word typed, bool only_functions) {
  for (int depth = 0; depth < MAX_INHERITANCE; depth++, go_to_inherited(L)) {
    if (!lua_istable(L, -1)) continue;
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
      if (lua_type(L, -2) == LUA_TSTRING && (!only_functions || lua_isfunction(L, -1)))
        offer(completions, typed, word_at(L, -2));
  }
}

static int compare_names(const void *a, const void *b) { return strcmp(*(char *const *)a, *(char *const *)b); }

static void sort_distinct(PathList *names) {
  if (names->count == 0) return;
  qsort(names->items, (size_t)names->count, sizeof *names->items, compare_names);
  int kept = 1;
  for (int i = 1; i < names->count; i++)
    strcmp(names->items[i], names->items[kept - 1]) == 0 ? free(names->items[i])
                                                         : (void)(names->items[kept++] = names->items[i]);
  names->count = kept;
}

// Where the names that are joined by dots or colons, and end at the cursor, begin. Two dots are an operator.
static int start_of_path(const char *line, int cursor) {
  while (cursor > 0 && (is_name_letter(line[cursor - 1]) || line[cursor - 1] == ':' ||
                        (line[cursor - 1] == '.' && (cursor < 2 || line[cursor - 2] != '.'))))
    cursor--;
  return cursor;
}

Completions console_complete(Game *game, const char *line, int cursor, ObjectId selected) {
  lua_State *L = game->inspection_thread;
  bool has_selection = object_alive(game->model.scene, selected);
  const char *path = line + start_of_path(line, cursor), *end = line + cursor;
  Word word = {path, 0};
  lua_pushglobaltable(L);
  for (;; word = (Word){word.text + word.length + 1, 0}) {
    while (word.text + word.length < end && is_name_letter(word.text[word.length])) word.length++;
    if (word.text + word.length == end) break;
    if (word.text == path && has_selection && words_equal(word, SELECTED)) {
      object_push_metatable(L, object_is_3d(game->model.scene, selected));
      follow_metatable(L);
      lua_replace(L, -2);
    } else {
      go_to_member(L, word);
    }
  }
  Completions completions = {.typed = (int)word.length};
  offer_members(&completions, L, word, word.text > path && word.text[-1] == ':');
  lua_pop(L, 1);
  if (word.text == path && has_selection) offer(&completions, word, SELECTED);
  sort_distinct(&completions.names);
  return completions;
}
