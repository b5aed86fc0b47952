// The lines that were entered at a prompt, to be called up again.
#pragma once

#include "array.h"

// Zero-initialise one.
typedef struct History {
  ARRAY(char *) lines;
  int steps_back; // 0 at the line that is being written
  char *draft;    // that line, while an older one is shown
} History;

void history_free(History *history);

// Skips an empty line and a repeat. Returns to the newest end either way.
void history_add(History *history, const char *line);

// Moves to an older line (1) or a newer (-1), and returns it; or NULL at either end. `shown` is the prompt's text.
const char *history_step(History *history, int direction, const char *shown);
