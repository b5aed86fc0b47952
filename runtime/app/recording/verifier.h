// Holds a replay against what its recording says happened, and reports the first difference of each kind.
#pragma once

#include "recording/reader.h"

typedef struct Verifier {
  const char *name; // of the file
  const Recording *recording;
  int position;    // the furthest that has been checked
  int checkpoints; // how many of them have been passed
  int agreed_tick; // of the last that matched, or -1
  bool physics_differs, scripts_differ, course_differs;
  bool ends_in_timeout, finished;
} Verifier;

// Listens to the recording's journal, after cutting it where the timeout makes the rest impossible to repeat.
void verifier_open(Verifier *verifier, const char *name, const Recording *recording);
// Whether all that was replayed went as recorded.
bool verifier_agrees(const Verifier *verifier);
