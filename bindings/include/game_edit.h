// The one way in which a tool changes the simulation. An edit is an input, like a key press: the same edits between
// the same ticks give the same game. So it is plain data, which names objects by their `id` and holds values as Lua
// text.
#pragma once

#include "game.h"
#include "geometry3.h"

typedef enum EditKind {
  EDIT_CONSOLE, // evaluates `text`, with `selected` standing for `object`
  EDIT_SET,     // sets `field` of `object`'s `component` to the value of the Lua expression `text`
  EDIT_DRAG,    // pulls the point `anchor` of `object` towards `target`
  EDIT_RESTART,
  EDIT_DRAG3,     // the same as EDIT_DRAG, for a GameObject3D
  EDIT_STATEMENT, // runs `text` as the debugger does, in no frame
} EditKind;

static inline bool edit_is_undone_on_error(EditKind kind) {
  return kind == EDIT_CONSOLE || kind == EDIT_SET || kind == EDIT_STATEMENT;
}

enum { EDIT_OBJECT_ITSELF = -1 };

// Fields that the edit's kind does not use are zero.
typedef struct GameEdit {
  EditKind kind;
  int64_t object; // its `id`, or 0 for none
  int component;  // its position on the object, from 0, or EDIT_OBJECT_ITSELF; with no object, as in a Subject
  const char *field, *text;
  Vec3 anchor;  // in the object's frame
  Vec3 target;  // in the world
  bool at_once; // the game is paused, so the object is placed at the target instead of being pulled
} GameEdit;

typedef enum EditStatus {
  EDIT_APPLIED,
  EDIT_REFUSED, // a console line or a new value raised an error; all that it did is undone, and game_error is as before
  EDIT_FAILED,  // a script failed in a drag or a restart, as it might in a tick: see game_error
} EditStatus;

typedef struct EditResult {
  EditStatus status;
  const char *text; // why it was refused, or a console line's values, or ""; valid until the next edit
} EditResult;

// Call it between ticks. A restart that succeeds clears game_error.
EditResult game_apply_edit(Game *game, const GameEdit *edit);

// Tries a console line, and undoes it. If it changed nothing or was refused, this gives its result and its printing,
// and returns true. Otherwise it has no effect at all.
bool game_try_console_line(Game *game, const GameEdit *edit, EditResult *result);

// Whether the text is the start of some Lua that a further line could complete. It touches no game.
bool console_text_is_unfinished(const char *text);
