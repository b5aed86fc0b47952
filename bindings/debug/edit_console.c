// Evaluating what is typed at the console: as an expression if it is one, and otherwise as statements.
#include <stdlib.h>

#include "edits.h"
#include "heap.h"
#include "model/handles.h"
#include "project/tokens.h"
#include "show.h"

// Pushes the compiled function, or the error. The preamble goes on the text's first line, to keep line numbers right.
static bool compile(lua_State *L, const char *preamble, const char *keyword, const char *text) {
  char *code = heap_format("%s%s%s\n", preamble, keyword, text);
  int status = luaL_loadbufferx(L, code, strlen(code), "=console", "t");
  free(code);
  return status == LUA_OK;
}

void edit_console_on(Game *game, lua_State *L, const GameEdit *edit) {
  ObjectId selected = object_with_serial(scene_of(L), edit->object);
  // With nothing selected, no local is declared, so that it does not hide a game's own global named `selected`.
  const char *preamble = id_is_none(selected) ? "" : "local selected = ...; ";
  if (!compile(L, preamble, "return ", edit->text)) {
    lua_pop(L, 1);
    if (!compile(L, preamble, "", edit->text)) lua_error(L);
  }
  object_push(L, selected);
  lua_call(L, 1, LUA_MULTRET);
  show_values(L, game->show, lua_gettop(L));
}

// A lua_Reader's state. It supplies the pieces in turn, and records whether the parser read to the end.
typedef struct PieceReader {
  const char *pieces[3];
  int next;
  bool ran_out;
} PieceReader;

static const char *read_piece(lua_State *L, void *context, size_t *size) {
  (void)L;
  PieceReader *reader = context;
  reader->ran_out = reader->next == COUNT_OF(reader->pieces);
  const char *piece = reader->ran_out ? "" : reader->pieces[reader->next++];
  *size = strlen(piece);
  return piece;
}

typedef enum Syntax { SYNTAX_VALID, SYNTAX_INVALID, SYNTAX_UNFINISHED } Syntax;

// Lua's parser stops at the first error, so if it fails after reading everything, the text is merely incomplete. The
// trailing space keeps its lookahead from reaching the end when the error is in the last token.
static Syntax check_syntax(lua_State *L, const char *start, const char *text) {
  PieceReader reader = {.pieces = {start, text, "\n "}};
  if (lua_load(L, read_piece, &reader, "=console", "t") == LUA_OK) return SYNTAX_VALID;
  return reader.ran_out ? SYNTAX_UNFINISHED : SYNTAX_INVALID;
}

// The game's VM is not used, since whatever allocates there is part of the simulation.
bool console_text_is_unfinished(const char *text) {
  if (!text[0]) return false;
  lua_State *L = luaL_newstate();
  if (!L) fatal("there is no memory to read the console's input");
  Syntax as_expression = check_syntax(L, "return ", text), as_statements = check_syntax(L, " ", text);
  lua_close(L);
  if (as_expression == SYNTAX_VALID || as_statements == SYNTAX_VALID) return false;
  return (token_is(token_first(text), "{") ? as_expression : as_statements) == SYNTAX_UNFINISHED;
}
