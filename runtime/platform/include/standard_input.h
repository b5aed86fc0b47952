// Lines from standard input, read without ever waiting for them.
#pragma once

#include "array.h"

// Zero-initialise one.
typedef struct StandardInput {
  ARRAY(char) partial; // the line that has not yet ended
  bool overlong;       // its start has been dropped
  bool ended;
} StandardInput;

enum { INPUT_LINE_MAX = 1 << 20 }; // bytes

// `line` has no line ending. It is NULL for one that was too long to keep.
typedef void LineReceiver(void *context, const char *line);

// Passes on the lines that have arrived, but few enough that a flood cannot stall the caller.
void standard_input_poll(StandardInput *input, LineReceiver *receive, void *context);
bool standard_input_is_terminal(void);
void standard_input_free(StandardInput *input);
