// The snapshots from which a timeline simulates forward, kept within a budget of bytes. Which ticks get one depends on
// the clock. That is safe because it changes only how long a seek takes.
#pragma once

#include "game_snapshot.h"
#include "session/session.h"

// A position in the journal, with the session's own state at that position.
typedef struct JournalPoint {
  int position;
  SessionState state;
  double simulated_seconds;
  Input last_input;
  double work_ms; // the estimated processor time to simulate from the start to here
} JournalPoint;

typedef struct Keyframe {
  JournalPoint point;
  GameSnapshot *snapshot;
  bool essential; // the step before it timed out, so it cannot be simulated again
} Keyframe;

// Set the budget and zero the rest.
typedef struct Keyframes {
  size_t budget;
  bool are_sparse;
  ARRAY(Keyframe) kept; // in order
  GameSnapshot *spare;  // memory for the next keyframe, or NULL
  SnapshotSeries series;
  size_t kept_bytes;             // without the series
  size_t script_bytes;           // the size of Lua's heap at the last call of keyframes_take
  double work_ms;                // at that call
  double usual_ms, preparing_ms; // the usual cost of a keyframe, and what the next has cost so far
  double total_ms, worst_ms;
} Keyframes;

void keyframes_free(Keyframes *keyframes);
size_t keyframes_bytes(const Keyframes *keyframes);

// The last one at or before the position, or NULL.
const Keyframe *keyframes_find(const Keyframes *keyframes, int position);
void keyframes_drop_after(Keyframes *keyframes, int position);

typedef enum KeyframePriority {
  KEYFRAME_IF_DUE,    // if enough has been simulated since the last one; it may take several calls
  KEYFRAME_NOW,       // if there is room
  KEYFRAME_ESSENTIAL, // at the expense of any other; if it still does not fit, all are dropped
} KeyframePriority;

// Takes a keyframe if the priority calls for one. To make room it first thins out the keyframes far from `point`, and
// then drops the oldest. It always keeps one, which may be the new one, at or before the position `needed_from`.
void keyframes_take(Keyframes *keyframes, const Game *game, JournalPoint point, KeyframePriority priority,
                    int needed_from);
