// A session's past: going to any tick of it exactly, playing on from there, and running a range of it again with
// new code or new values. Call these between ticks.
//
// Ticks count from the start of the run. To be at tick T is to be just after it, before any save or edit that followed;
// tick 0 is the scene as loaded, and the last tick is the present, with all that has happened since.
//
// While the session is in the past:
// - session_tick resumes first, unless a range is looping, a recording is being replayed or the debugger has gone back:
//   then it plays the next tick as it was;
// - session_apply_edits resumes first, except for a console line that changes nothing, and session_apply_saves leaves a
// save until play resumes. While a range is marked, a save or an EDIT_SET runs the range again instead, wherever the
// session is.
#pragma once

#include "game.h"

typedef struct Timeline Timeline;

int64_t timeline_now(const Timeline *timeline);
int64_t timeline_last(const Timeline *timeline);
// The earliest tick that can be reached: 0, unless the budget has no room for the oldest keyframes.
int64_t timeline_first(const Timeline *timeline);
bool timeline_in_past(const Timeline *timeline);
// Changes whenever ticks are dropped or re-simulated, which invalidates anything that a caller has cached about them.
int timeline_revision(const Timeline *timeline);

// Takes fewer keyframes from now on, which makes ticks cheaper and seeks slower.
void timeline_make_sparse(Timeline *timeline);

// Restores the game, its draw list, its error and the session's state to that tick, which is clamped. No sound is
// played, and nothing is printed or written.
void timeline_seek(Timeline *timeline, int64_t tick);
// Continues the game from the current tick: drops the later ticks and the marked range, and reloads the current files.
void timeline_resume(Timeline *timeline);

// Calls the visitor at each tick from `from` to `to`, which are clamped, and then returns to the current tick. It costs
// as much as simulating those ticks. The visitor must not change the game.
typedef void TickVisitor(void *context, Game *game, int64_t tick);
void timeline_visit(Timeline *timeline, int64_t from, int64_t to, TickVisitor *visit, void *context);

typedef enum MarkerKind { MARKER_RELOAD, MARKER_EDIT, MARKER_ERROR } MarkerKind;

// A save or edit that followed the tick, or an error in it or after it.
typedef struct TimelineMarker {
  MarkerKind kind;
  int64_t tick;
} TimelineMarker;

// In order. Valid until the session next changes.
const TimelineMarker *timeline_markers(const Timeline *timeline, int *count);

// Where an object was at consecutive ticks. It ends early if the object is destroyed, or an error stops the run.
typedef struct Trail {
  int64_t first_tick;
  bool is_3d;
  ARRAY(Vec3) points; // in 2D, z is 0
} Trail;

typedef struct TickRange {
  int64_t from, to; // from < to
  bool looping;
  int64_t object;  // the `id` of the one that is followed, or 0
  Trail trail;     // as the range now runs
  Trail old_trail; // as it ran when it was marked, or the object chosen; empty until it has been run again
} TickRange;

// NULL if none is marked.
const TickRange *timeline_range(const Timeline *timeline);
// The ticks are clamped and may come in either order; if they are equal, no range is marked. Running the range
// again replaces its ticks, drops those after it, and comes back to the same tick, or the nearest in the range.
void timeline_mark_range(Timeline *timeline, int64_t from, int64_t to);
// Unmarks the range. The ticks of its latest re-simulation stay in the history.
void timeline_clear_range(Timeline *timeline);
// Chooses the object whose trail the range has. It costs nothing if that is no change.
void timeline_follow(Timeline *timeline, int64_t object);
// While looping, session_tick goes from the range's end, or from outside it, to its start.
void timeline_set_looping(Timeline *timeline, bool looping);

typedef struct TimelineStats {
  size_t bytes, budget; // of keyframes
  int keyframes;
  double total_ms, worst_ms; // of this thread's time, in taking them
} TimelineStats;

TimelineStats timeline_stats(const Timeline *timeline);
