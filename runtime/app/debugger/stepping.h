// Decides at which line a step of the debugger ends.
#pragma once

#include "game_debug.h"

typedef enum StepMode { STEP_MODE_NONE, STEP_MODE_IN, STEP_MODE_OVER, STEP_MODE_OUT, STEP_MODE_BACK } StepMode;

// A step stays in its coroutine, so one over `wait` ends some ticks later.
typedef struct StepGoal {
  StepMode mode;
  const void *thread; // NULL if any line will do
  bool is_main_thread;
  int depth;
  uint64_t function;
} StepGoal;

// `from` is the event that the game is stopped at, or NULL if it is stopped outside any script.
StepGoal step_goal_from(StepMode mode, const DebugEvent *from);
// Takes any event. A step back ends at the last line before its start for which this is true.
bool step_goal_accepts(StepGoal *goal, const DebugEvent *event);
