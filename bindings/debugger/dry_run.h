// Runs Lua in a game and then undoes all that it did, even in the middle of a tick.
//
// Both arenas are copied first and the same bytes are put back afterwards, so the simulation cannot tell. The Lua runs
// on a thread of its own, which leaves the C frames of a stopped script as they were.
#pragma once

#include "debug_state.h"

// It runs in protected mode, on an empty stack. Whatever it wants to keep, it copies to the heap.
typedef void DryRunAction(Game *game, lua_State *L, void *context);

// Returns NULL, or the error, which the caller must free.
char *dry_run(Game *game, DryRunAction *action, void *context);

typedef struct DryRunResult {
  char *error;
  bool changed; // it succeeded, and did something other than print
} DryRunResult;

// Unless the result is `changed`, what the action printed is printed. This takes time in proportion to Lua's heap.
DryRunResult dry_run_detecting_change(Game *game, DryRunAction *action, void *context);
