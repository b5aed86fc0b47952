#include "session/timeline_state.h"

#include <limits.h>
#include <stdlib.h>

#include "clock.h"
#include "heap.h"

#define SHORT_STEP_MS 1.0

static const Journal *journal_of(const Timeline *timeline) { return timeline->session->journal; }

static void add_marker(Timeline *timeline, MarkerKind kind, int64_t tick) {
  const TimelineMarker *last = timeline->markers.count > 0 ? &array_last(timeline->markers) : NULL;
  if (!last || last->kind != kind || last->tick != tick) array_push(HEAP, timeline->markers, {kind, tick});
}

static void update_markers(Timeline *timeline) {
  const Journal *journal = journal_of(timeline);
  for (; timeline->runs_with_markers < journal->runs.count; timeline->runs_with_markers++) {
    const StepRun *run = &journal->runs.items[timeline->runs_with_markers];
    if (run->flags.failed) {
      add_marker(timeline, MARKER_ERROR, run->ticks_before + (run->kind == STEP_TICK));
    } else if (run->kind == STEP_RELOAD || run->kind == STEP_EDIT) {
      add_marker(timeline, run->kind == STEP_RELOAD ? MARKER_RELOAD : MARKER_EDIT, run->ticks_before);
    }
  }
}

const TimelineMarker *timeline_markers(const Timeline *timeline, int *count) {
  *count = timeline->markers.count;
  return timeline->markers.items;
}

Timeline *timeline_create(Session *session, size_t budget) {
  Timeline *timeline = heap_alloc(sizeof *timeline);
  *timeline = (Timeline){.session = session, .keyframes.budget = budget};
  return timeline;
}

void timeline_destroy(Timeline *timeline) {
  if (!timeline) return;
  timeline_clear_range(timeline);
  keyframes_free(&timeline->keyframes);
  array_free(HEAP, timeline->markers);
  free(timeline);
}

void timeline_make_sparse(Timeline *timeline) { timeline->keyframes.are_sparse = true; }

int64_t timeline_now(const Timeline *timeline) {
  return journal_ticks_before(journal_of(timeline), timeline->session->position);
}

int64_t timeline_last(const Timeline *timeline) { return journal_of(timeline)->ticks; }
bool timeline_in_past(const Timeline *timeline) { return session_in_past(timeline->session); }
int timeline_revision(const Timeline *timeline) { return timeline->revision; }

int timeline_position_of(const Timeline *timeline, int64_t tick) {
  const Journal *journal = journal_of(timeline);
  if (tick >= journal->ticks) return journal->length;
  if (tick > 0) return journal_position_of_tick(journal, (int)tick - 1) + 1;
  int position = journal_position_of_tick(journal, 0);
  while (position > 1 && journal_step(journal, position - 1).kind != STEP_LOAD) position--;
  return position;
}

int timeline_oldest_position(const Timeline *timeline) {
  return timeline->keyframes.kept.count > 0 ? timeline->keyframes.kept.items[0].point.position : INT_MAX;
}

int64_t timeline_first(const Timeline *timeline) {
  const Keyframes *keyframes = &timeline->keyframes;
  if (keyframes->kept.count == 0) return timeline_now(timeline);
  int oldest = keyframes->kept.items[0].point.position, tick = journal_ticks_before(journal_of(timeline), oldest);
  return tick + (timeline_position_of(timeline, tick) < oldest);
}

// Every position from `needed_from` on stays reachable.
static void take_keyframe(Timeline *timeline, KeyframePriority priority, int needed_from) {
  const Session *session = timeline->session;
  if (timeline->has_unrecorded_edit) return;
  if (timeline->resimulation.marked) needed_from = MIN(needed_from, timeline->resimulation.start);
  JournalPoint point = {session->position, session->state, session->simulated_seconds, session->last_input,
                        timeline->work_ms};
  keyframes_take(&timeline->keyframes, session->game, point, priority, needed_from);
}

void timeline_take_keyframe(Timeline *timeline) { take_keyframe(timeline, KEYFRAME_NOW, 0); }

// The processor time of a step, without the time that other processes had the core. Reading the thread's clock is a
// system call, which would slow a short step noticeably, so a short step counts its elapsed time instead.
static double work_in(Timeline *timeline, double elapsed_ms) {
  if (elapsed_ms < SHORT_STEP_MS) {
    timeline->counted_thread_ms += elapsed_ms;
    return elapsed_ms;
  }
  double thread_ms = clock_thread_ms(), uncounted_ms = thread_ms - timeline->counted_thread_ms;
  timeline->counted_thread_ms = thread_ms;
  return CLAMP(uncounted_ms, 0, elapsed_ms);
}

void timeline_note_step(Timeline *timeline, bool timed_out, double elapsed_ms) {
  double ms = work_in(timeline, elapsed_ms);
  int position = timeline->session->position;
  const Keyframe *here = keyframes_find(&timeline->keyframes, position);
  timeline->work_ms = here && here->point.position == position ? here->point.work_ms : timeline->work_ms + ms;
  // Only a new step may drop the oldest keyframe, so that seeking never shortens the history.
  take_keyframe(timeline, timed_out ? KEYFRAME_ESSENTIAL : KEYFRAME_IF_DUE,
                position > timeline->reached ? position : 0);
  timeline->reached = MAX(timeline->reached, position);
  if (!keyframes_find(&timeline->keyframes, timeline->resimulation.start)) timeline->resimulation.marked = false;
  update_markers(timeline);
}

static void restore(Timeline *timeline, const Keyframe *keyframe) {
  Session *session = timeline->session;
  game_snapshot_restore(session->game, keyframe->snapshot);
  session->position = keyframe->point.position;
  session->state = keyframe->point.state;
  session->simulated_seconds = keyframe->point.simulated_seconds;
  session->last_input = keyframe->point.last_input;
  timeline->work_ms = keyframe->point.work_ms;
  timeline->has_unrecorded_edit = false;
}

// Returns false, and does nothing, unless there is an essential keyframe at that position.
static bool restore_essential(Timeline *timeline, int position) {
  const Keyframe *keyframe = keyframes_find(&timeline->keyframes, position);
  bool exists = keyframe && keyframe->essential && keyframe->point.position == position;
  if (exists) restore(timeline, keyframe);
  return exists;
}

void timeline_simulate_step(Timeline *timeline) {
  Session *session = timeline->session;
  if (!journal_flags(session->journal, session->position).timed_out) {
    timeline_play_step(timeline);
    return;
  }
  session_replay_step(session);
  restore_essential(timeline, session->position);
}

void timeline_play_step(Timeline *timeline) {
  Session *session = timeline->session;
  if (restore_essential(timeline, session->position + 1)) return;
  // This step has finished before, so the timeout must not stop it now.
  game_set_timeout_disabled(session->game,
                            session->position < timeline->reached && session->journal->files != FILES_CURRENT);
  session_replay_step(session);
  game_set_timeout_disabled(session->game, false);
}

void timeline_go_to(Timeline *timeline, int position) {
  Session *session = timeline->session;
  if (position < session->position && session->position == timeline->reached) timeline_take_keyframe(timeline);
  const Keyframe *nearest = keyframes_find(&timeline->keyframes, position);
  if (nearest &&
      (timeline->has_unrecorded_edit || position < session->position || nearest->point.position > session->position))
    restore(timeline, nearest);
  bool was_muted = session->muted;
  session_set_muted(session, true);
  while (session->position < position) timeline_play_step(timeline);
  session_set_muted(session, was_muted);
}

static int64_t clamp_tick(const Timeline *timeline, int64_t tick) {
  return CLAMP(tick, timeline_first(timeline), timeline_last(timeline));
}

void timeline_seek(Timeline *timeline, int64_t tick) {
  timeline->session->retracing = false;
  timeline_go_to(timeline, timeline_position_of(timeline, clamp_tick(timeline, tick)));
}

void timeline_visit(Timeline *timeline, int64_t from, int64_t to, TickVisitor *visit, void *context) {
  int position = timeline->session->position;
  timeline_take_keyframe(timeline);
  to = clamp_tick(timeline, to);
  for (int64_t tick = clamp_tick(timeline, from); tick <= to; tick++) {
    timeline_go_to(timeline, timeline_position_of(timeline, clamp_tick(timeline, tick)));
    visit(context, timeline->session->game, tick);
  }
  timeline_go_to(timeline, position);
}

void timeline_drop_future(Timeline *timeline) {
  Session *session = timeline->session;
  session_cut_journal(session);
  keyframes_drop_after(&timeline->keyframes, session->position);
  const Keyframe *latest = keyframes_find(&timeline->keyframes, session->position);
  if (latest) timeline->work_ms = MAX(timeline->work_ms, latest->point.work_ms);
  timeline->reached = session->position;
  timeline->revision++;
  timeline->markers.count = timeline->runs_with_markers = 0;
  update_markers(timeline);
}

void timeline_resume(Timeline *timeline) {
  if (!timeline_in_past(timeline)) return;
  timeline_clear_range(timeline);
  timeline_drop_future(timeline);
  session_read_files(timeline->session);
}

TimelineStats timeline_stats(const Timeline *timeline) {
  const Keyframes *keyframes = &timeline->keyframes;
  return (TimelineStats){keyframes_bytes(keyframes), keyframes->budget, keyframes->kept.count, keyframes->total_ms,
                         keyframes->worst_ms};
}
