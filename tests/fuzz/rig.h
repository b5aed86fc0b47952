// A game of tests/fuzz/api that prints and writes nothing, and whose allocations can be made to fail. The programs that
// use it run from the top of the repository.
#pragma once

#include "game/game_state.h"

typedef struct Rig {
  Game *game;
  int saves;   // the scene file reads differently for each value
  char *tally; // what the scripts last wrote to the file of that name, or NULL
  // Of the times that Lua asks for more memory, those from `first_refused` to `last_refused` fail.
  int64_t requests, first_refused, last_refused;
} Rig;

// The rig must not move while it is open.
void rig_open(Rig *rig, GameOptions options);
void rig_close(Rig *rig);

// Lets `granted` requests through and refuses the next `refused`. Lua collects garbage and asks again after one.
void rig_refuse(Rig *rig, int64_t granted, int64_t refused);

// Looks at the game as the window and its tools do, and ends the program if an invariant is broken.
void rig_check(Rig *rig);

// Calls `work` in a process of its own. Returns whether that ended well, with no long gap between checks.
bool run_apart(void (*work)(void *context), void *context);
