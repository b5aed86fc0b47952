// The editor's changes to files, which it writes, undoes and redoes. A file that something else has saved meanwhile is
// never written over.
#pragma once

#include "game_source.h"

// The bytes in which two versions of a file differ. Index 0 is the version before an edit, and 1 the version after it.
typedef struct FileSplice {
  char *path;
  size_t start;
  Text middles[2];
  uint64_t hashes[2]; // of the whole file
} FileSplice;

typedef ARRAY(FileSplice) HistoryStep;

// Zero-initialise one.
typedef struct EditHistory {
  ARRAY(HistoryStep) steps;
  int done; // how many of them are in the files
} EditHistory;

// These three change all the files of a step or none. Each returns NULL, or a message for the caller to free.

// Writes the files, but adds no step yet, since the game may refuse them.
char *history_write(const Game *game, const SourceOption *option, HistoryStep *step);
// Takes the step from version `from` to the other.
char *history_step_apply(const Game *game, const HistoryStep *step, int from);
// Undoes a step, or with `forward` redoes one. There must be one.
char *history_move(EditHistory *history, const Game *game, bool forward);

// Takes ownership of the step, and drops those that were undone.
void history_add(EditHistory *history, HistoryStep step);
void history_step_free(HistoryStep *step);
void history_free(EditHistory *history);

static inline bool history_can_move(const EditHistory *history, bool forward) {
  return forward ? history->done < history->steps.count : history->done > 0;
}
