// Decides from samples of processor time whether scripts have run for too long in one load, tick or reload, which is
// called an update here. It reads no clock itself.
#pragma once

#include <limits.h>
#include <stdbool.h>

typedef enum Lateness {
  ON_TIME,
  OVERDUE,      // past the limit
  LONG_OVERDUE, // past the limit and the grace period
  STUCK,        // overdue, and no Lua instruction has run for a long time
} Lateness;

// The number in TimeSample.build while a compiler that is written in Lua runs.
#define BUILD_COMPILER UINT_MAX

typedef struct TimeSample {
  unsigned update;       // numbers the updates; it is odd while one runs
  double elapsed_ms;     // of processor time, since the sample before
  bool is_paused;        // for the physics step, or because the timeout is disabled
  unsigned build;        // numbers the engine's current piece of building, or is 0 while a script runs
  unsigned descriptions; // of objects, made so far in this update
  bool has_progressed;   // Lua has run an instruction since the sample before; known only once overdue
} TimeSample;

// Set `limit_ms`, and zero the rest.
typedef struct TimeBudget {
  double limit_ms;
  TimeSample last;
  double spent_ms, stalled_ms;
  Lateness lateness;
} TimeBudget;

// Returns whether the scripts' thread must be interrupted and told of `lateness`.
bool time_budget_add(TimeBudget *budget, TimeSample sample);
