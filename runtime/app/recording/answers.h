// What the disk has told a game. A question is an operation and a path; its answer is kept only when it changes, and
// equal bytes are kept once. Until its first answer, a write succeeds, a path resolves to itself and a read fails.
#pragma once

#include "game_disk.h"
#include "key_map.h"

// When a question is put: in which step of the journal, and how often it was put in that step before.
typedef struct Asking {
  int step, repeat;
} Asking;

typedef struct Answer {
  DiskOperation operation;
  int path;    // a blob
  Asking from; // it holds until the question's next answer
  bool failed;
  int content; // a blob: the bytes, or why it failed
} Answer;

// A zeroed one is empty.
typedef struct Answers {
  ARRAY(Text) blobs;         // only grows
  ARRAY(Answer) changes;     // in the order of their steps
  ARRAY(IntArray) histories; // for each question, its indices in `changes`
  KeyMap blob_by_hash, history_by_question;
  KeyMap repeats; // by question, in the step under way
  int step;
} Answers;

void answers_free(Answers *answers);

// Finds or adds a blob, and returns its index.
int answers_intern(Answers *answers, const char *bytes, size_t size);
void answers_add(Answers *answers, Answer answer);
// Forgets the answers of this step and later ones.
void answers_cut(Answers *answers, int step);

// The requests that follow belong to this step.
void answers_begin_step(Answers *answers, int step);
// Puts the request to `disk`, and keeps what it says.
const char *answers_note(Answers *answers, Disk disk, const DiskRequest *request, Text *text);
// Says what was said at this point, and touches no file.
const char *answers_recall(Answers *answers, const DiskRequest *request, Text *text);
