// A thread that times the calls of the thread that made it, and interrupts with a signal one that runs too long. A call
// in time pays a few stores, and no system call.
#pragma once

#include <stdbool.h>

typedef enum Lateness {
  ON_TIME,
  OVERDUE,      // past the limit
  LONG_OVERDUE, // past it again
  STUCK,        // overdue, and long without overseer_note_progress
} Lateness;

typedef struct Overseer Overseer;

// `interrupt` runs in a signal handler on the calling thread, only during a call, and again until there is progress.
// With a limit of 0 it never runs.
Overseer *overseer_create(double limit_ms, void (*interrupt)(void *context, Lateness lateness), void *context);
void overseer_destroy(Overseer *overseer);

void overseer_begin_call(Overseer *overseer);
void overseer_end_call(Overseer *overseer);

// While paused, the call's time does not count. A call begins unpaused.
void overseer_pause(Overseer *overseer, bool paused);

// Says that an overdue call is being brought to its end.
void overseer_note_progress(Overseer *overseer);

// Excuses the time that making one object of a scene may take. What is not used at once mostly lapses.
void overseer_note_object(Overseer *overseer);
