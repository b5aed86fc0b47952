// Following a game's scripts as they run, for the debugger. Being followed changes nothing in the simulation.
#pragma once

#include "game.h"

// A moment within one load, tick, reload or edit. It is the same whenever that step is run again. Only code from the
// project's files is counted. Each count starts again when the one before it grows, so counting may begin at an error.
typedef struct ScriptPosition {
  int errors;
  int64_t lines, instructions;
} ScriptPosition;

// Negative if `a` is earlier, and 0 if they are the same.
static inline int script_position_compare(ScriptPosition a, ScriptPosition b) {
  if (a.errors != b.errors) return a.errors < b.errors ? -1 : 1;
  if (a.lines != b.lines) return a.lines < b.lines ? -1 : 1;
  return (a.instructions > b.instructions) - (a.instructions < b.instructions);
}

// Which events are reported. Each level includes those before it. Scripts run at full speed at the first.
typedef enum DebugDetail { DETAIL_ERRORS, DETAIL_LINES, DETAIL_INSTRUCTIONS } DebugDetail;

// The least detail at which there is an event at that position.
static inline DebugDetail script_position_detail(ScriptPosition position) {
  return position.instructions > 0 ? DETAIL_INSTRUCTIONS : position.lines > 0 ? DETAIL_LINES : DETAIL_ERRORS;
}

typedef enum DebugEventKind {
  DEBUG_LINE,          // a line is about to run
  DEBUG_INSTRUCTION,   // an instruction is about to run; if it begins a line, the line's event follows
  DEBUG_ERROR,         // an error that no script will catch has been raised, and its frames are still there
  DEBUG_COROUTINE_END, // only `thread` is set
} DebugEventKind;

typedef struct DebugEvent {
  DebugEventKind kind;
  ScriptPosition position;
  const char *file;      // relative to the project
  int line;              // for an instruction, that of the one before it if both are in the same call
  const void *thread;    // identifies the coroutine
  uint64_t function;     // identifies the function's code
  bool is_main_thread;   // it is in no coroutine
  bool is_top_level;     // it is in no function
  bool is_tail_call;     // the function has taken the place of its caller
  bool follows_engine;   // since the last event of this kind, there was a time when no script was running
  bool begins_coroutine; // it is the first line that its coroutine runs
  const char *message;   // of an error
} DebugEvent;

// The game waits while `hear` runs, and that time does not count for the timeout.
typedef struct DebugListener {
  void (*hear)(void *context, const DebugEvent *event);
  void *context;
} DebugListener;

// Lua that the user ran during a step, in the scope of a frame. It is an input to the game, like an edit.
typedef struct DebugStatement {
  int step; // for the caller's use
  ScriptPosition position;
  int frame; // as in game_variables.h
  const char *text;
} DebugStatement;

// Call this before a step and game_debug_end after it. Each statement is run when its position is reached. They must be
// in order, and stay where they are until the step ends or game_debug_run_statement is called.
void game_debug_begin(Game *game, const DebugStatement *statements, int count);
void game_debug_end(Game *game);

// Call it before game_debug_begin. It lasts until game_debug_end.
void game_debug_listen(Game *game, DebugListener listener);
// Raises the detail until game_debug_end. Call it before game_debug_begin, or from the listener.
void game_debug_need_detail(Game *game, DebugDetail detail);

// The rest are for a listener.

// Lets the rest of the step run unheard, and at full speed unless it still has statements to run.
void game_debug_stop_listening(Game *game);
// How many calls of scripts' functions are under way in the event's coroutine, with any built-in calls between them.
int debug_event_depth(const DebugEvent *event);
// Runs the statement now, in place of those that were still to come in this step.
void game_debug_run_statement(Game *game, const DebugStatement *statement);

// The text of a script as the game is running it, or NULL. Valid until the game next changes.
const char *game_debug_source(Game *game, const char *path);
// The Lua that a compiler, such as Fennel's, has made from the file, or NULL. Its lines are those of the file.
const char *game_debug_compiled_source(Game *game, const char *path);

enum { LINE_HAS_TOP_LEVEL_CODE = 1, LINE_HAS_FUNCTION_CODE = 2, LINE_BEGINS_FUNCTION = 4 };

// Gives those flags for each line of a Lua file, indexed by its number. Returns false if the text does not compile. It
// touches no game.
bool script_classify_lines(const char *text, IntArray *lines);
