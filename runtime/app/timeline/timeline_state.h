// What a Timeline is made of, and how its session drives it.
#pragma once

#include "timeline/keyframes.h"

typedef struct Tuning {
  GameEdit edit; // owns its texts
  bool applied;  // in the run under way
} Tuning;

// What it takes to run the marked stretch again.
typedef struct Rehearsal {
  Stretch stretch;
  bool marked;
  bool has_run;         // again
  bool trail_has_moved; // `old_trail` is set
  int start;            // the position at which a run begins: after every save so far
  ARRAY(Step) steps;    // the ticks and edits as they were marked
  ARRAY(Tuning) tunings;
  ObjectId followed; // while a trail is being made
} Rehearsal;

struct Timeline {
  Session *session;
  Keyframes keyframes;
  double work_ms;           // as in a Place
  double counted_thread_ms; // how much of this thread's time is known to be no part of the next step
  int reached;              // the furthest position that the game has been at
  bool disturbed;           // the game has had an edit that is not in the journal
  int revision;
  ARRAY(TimelineMark) marks;
  int runs_marked; // of the journal's
  Rehearsal rehearsal;
};

// The session must have a journal, and be at its start.
Timeline *timeline_create(Session *session, size_t budget);
void timeline_destroy(Timeline *timeline);

// After each step, new or replayed.
void timeline_note_step(Timeline *timeline, bool timed_out, double elapsed_ms);
// Plays the journal's next step.
void timeline_play_step(Timeline *timeline);

// Where the session is when it is at a tick.
int timeline_position_of(const Timeline *timeline, int64_t tick);
void timeline_go_to(Timeline *timeline, int position);
// Makes it quick to come back here, if there is room.
void timeline_keep_place(Timeline *timeline);
void timeline_drop_future(Timeline *timeline);

// Makes an EDIT_SET part of the stretch's next run, unless the game as it is now refuses it. If it does not, nothing
// but more of these may come before stretch_run_again.
EditResult stretch_tune(Timeline *timeline, const GameEdit *edit);
void stretch_run_again(Timeline *timeline, bool after_save);
// Before a tick of a looping stretch: goes to its start if need be.
void stretch_wrap_around(Timeline *timeline);
