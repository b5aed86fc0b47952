// The frames and values of a game, as text for the debugger. Call these between steps, or from a DebugListener. They
// may run Lua, but all that it does is undone.
//
// A value is named by a Lua expression, which is evaluated in the scope of a frame. Frames are the calls of scripts'
// functions, in the running coroutine and then in those that resumed it. They count from 0, which is the innermost.
#pragma once

#include "game.h"

enum { NO_FRAME = -1 }; // the scope that has only the globals

typedef struct StackFrame {
  char name[128], file[256];
  int line;
  bool has_self, has_object; // there is a variable `self`, and it is a script on an object
} StackFrame;

typedef ARRAY(StackFrame) StackFrames;

// Appends the frames, leaving out the outer part of a very deep stack.
void game_list_frames(Game *game, StackFrames *frames);

// It owns its strings.
typedef struct Variable {
  char *name, *value, *type;
  char *expression; // NULL for a line that only says how many more there are
  bool has_children, is_read_only;
  int list_length; // how many of the children are numbered from 1
} Variable;

typedef ARRAY(Variable) Variables;

void variable_free(Variable *variable);
void variables_free(Variables *variables);

typedef enum ContainerKind { CONTAINER_VALUE, CONTAINER_LOCALS, CONTAINER_UPVALUES, CONTAINER_SCENE } ContainerKind;

typedef struct Container {
  ContainerKind kind;
  int frame;
  char *expression; // of a CONTAINER_VALUE
} Container;

// Zero selects every child.
typedef struct ChildFilter {
  bool omits_numbered, omits_named;
  int first, count;
  const char *name; // or NULL
} ChildFilter;

// Each of these returns NULL, or the error that was raised, which the caller must free.

char *game_list_children(Game *game, const Container *container, ChildFilter filter, Variables *children);
// The text is an expression, or else statements. The result has no name, and must be freed even after an error.
char *game_evaluate(Game *game, int frame, const char *text, Variable *result);
// The same, and it also finds out whether running the text for real would change the game. If not, what it prints is
// printed.
char *game_evaluate_command(Game *game, int frame, const char *text, Variable *result, bool *changes_game);
char *game_evaluate_condition(Game *game, int frame, const char *text, bool *holds);
// Gives a string's own text, and any other value's as in a Variable.
char *game_evaluate_as_text(Game *game, int frame, const char *text, char **result);

// The statement that sets a variable or field to the value of an expression. The caller frees it.
char *game_write_assignment(Game *game, int frame, const char *target, const char *value);

// Lets Lua that will be undone read the project's files. Until this is called, every such read fails.
void game_let_dry_runs_read_files(Game *game);

// A table's field, an upvalue or a built-in property. It can be read at any time in the run, past or future.
typedef struct WatchedField WatchedField;

// Returns NULL, and says why in `problem`, if the expression names nothing that can be watched. The caller frees both.
WatchedField *watched_field_find(Game *game, int frame, const char *expression, char **problem);
void watched_field_destroy(WatchedField *field);

typedef struct FieldText {
  char text[96];
} FieldText;

// A hash of the field's value, in which a field that does not exist counts as nil. It also describes the value, unless
// `text` is NULL. It runs no Lua.
uint64_t watched_field_read(WatchedField *field, Game *game, FieldText *text);
// Whether it may have changed since it was last read, which must have been during the same step. This is cheap enough
// for every instruction.
bool watched_field_may_have_changed(const WatchedField *field, Game *game);
