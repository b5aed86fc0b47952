// One case of a test file, played in a game of its own.
#pragma once

#include "game.h"

typedef struct CaseResult {
  bool passed;
  int case_count; // in the file; 0 if it declares none or fails to load
} CaseResult;

// Runs the case with this number, from 1, and prints how it went. `path` is relative to the options' project, and
// `title` is what the user calls the file.
CaseResult test_case_run(const GameOptions *options, const char *path, const char *title, int number);
