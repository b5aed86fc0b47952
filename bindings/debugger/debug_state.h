// What the files of the debugger share. It is outside the arenas.
#pragma once

#include "game/game_state.h"
#include "game_debug.h"
#include "game_variables.h"

typedef struct DebugState {
  DebugListener listener;
  DebugDetail detail;
  const DebugStatement *statements; // those that are still to come in this step
  int statement_count;

  ScriptPosition position;
  DebugEvent latest;           // of a line or an instruction; it has no file if that was in built-in Lua
  const void *latest_call;     // identifies the call that it was in, or is NULL
  ARRAY(lua_State *) resumers; // the threads that wait for the running one, outermost first
  lua_State *event_thread;     // NULL except during an event
  lua_State *running_at_event;
  bool engine_ran_since_line, engine_ran_since_instruction, coroutine_has_begun;
  char passing_error[256]; // the start of an error that has had its event, and is still being passed outwards

  bool dry_runs_read_files;
  GameUndoState undo; // of a dry run; reused, to avoid page faults
} DebugState;
