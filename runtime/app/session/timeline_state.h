// What a Timeline is made of, and how its session drives it.
#pragma once

#include "session/keyframes.h"

typedef struct ValueOverride {
  GameEdit edit; // owns its texts
  bool applied;  // in the current re-simulation
} ValueOverride;

// The state for re-simulating the marked range.
typedef struct Resimulation {
  TickRange range;
  bool marked;
  bool has_run;       // at least once since it was marked
  bool has_old_trail; // `old_trail` is set
  int start;          // where a re-simulation begins, which is after every save so far
  ARRAY(Step) steps;  // the ticks and edits as they were marked
  ARRAY(ValueOverride) overrides;
  ObjectId followed; // the object whose trail is being recorded
} Resimulation;

struct Timeline {
  Session *session;
  Keyframes keyframes;
  double work_ms;           // as in JournalPoint
  double counted_thread_ms; // the thread's processor time that is known to precede the next step
  int reached;              // the furthest position that the game has been at
  bool has_unrecorded_edit; // the game has had an edit that is not in the journal
  int revision;
  ARRAY(TimelineMarker) markers;
  int runs_with_markers; // how many of the journal's runs `markers` covers
  Resimulation resimulation;
};

// The session must have a journal, and be at its start.
Timeline *timeline_create(Session *session, size_t budget);
void timeline_destroy(Timeline *timeline);

// After each step, new or replayed.
void timeline_note_step(Timeline *timeline, bool timed_out, double elapsed_ms);
// Plays the journal's next step.
void timeline_play_step(Timeline *timeline);

// The same, but it runs even a step that the timeout stopped, so that the debugger can see inside it.
void timeline_simulate_step(Timeline *timeline);

// The earliest position that can be reached, or INT_MAX if there is no keyframe.
int timeline_oldest_position(const Timeline *timeline);
// The position in the journal that a tick corresponds to.
int timeline_position_of(const Timeline *timeline, int64_t tick);
void timeline_go_to(Timeline *timeline, int position);
// Takes a keyframe at the current position, if the budget has room.
void timeline_take_keyframe(Timeline *timeline);
void timeline_drop_future(Timeline *timeline);

// Adds an EDIT_SET to the range's next re-simulation, unless the game in its current state refuses it. After an edit is
// accepted, only more of these calls may come before resimulation_run.
EditResult resimulation_override(Timeline *timeline, const GameEdit *edit);
void resimulation_run(Timeline *timeline, bool after_save);
// Before a tick of a looping range: goes to its start if need be.
void timeline_wrap_around(Timeline *timeline);
