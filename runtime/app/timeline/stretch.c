// Running a marked stretch of the past again, with the same input and today's code and values.
#include <stdlib.h>

#include "timeline/timeline_state.h"

const Stretch *timeline_stretch(const Timeline *timeline) {
  return timeline->rehearsal.marked ? &timeline->rehearsal.stretch : NULL;
}

void timeline_clear_stretch(Timeline *timeline) {
  Rehearsal *rehearsal = &timeline->rehearsal;
  array_each (tuning, rehearsal->tunings) edit_free_texts(&tuning->edit);
  array_free(HEAP, rehearsal->tunings);
  array_free(HEAP, rehearsal->steps);
  array_free(HEAP, rehearsal->stretch.trail.points);
  array_free(HEAP, rehearsal->stretch.old_trail.points);
  *rehearsal = (Rehearsal){0};
}

void timeline_mark_stretch(Timeline *timeline, int64_t from, int64_t to) {
  int64_t low = MAX(MIN(from, to), timeline_first(timeline)), high = MIN(MAX(from, to), timeline_last(timeline));
  timeline_clear_stretch(timeline);
  if (low >= high) return;
  timeline->rehearsal =
      (Rehearsal){.stretch = {.from = low, .to = high}, .marked = true, .start = timeline_position_of(timeline, low)};
}

static void extend_trail(void *context, Game *game, int64_t tick) {
  Rehearsal *rehearsal = context;
  Trail *trail = &rehearsal->stretch.trail;
  const Scene *scene = game_scene(game);
  if (!rehearsal->stretch.object) return;
  if (trail->points.count == 0) {
    rehearsal->followed = object_with_serial(scene, rehearsal->stretch.object);
    trail->first_tick = tick;
  }
  if (object_alive(scene, rehearsal->followed))
    array_push(HEAP, trail->points, object_world_pose(scene, rehearsal->followed).position);
}

void timeline_follow(Timeline *timeline, int64_t object) {
  Rehearsal *rehearsal = &timeline->rehearsal;
  Stretch *stretch = &rehearsal->stretch;
  if (!rehearsal->marked || stretch->object == object) return;
  stretch->object = object;
  stretch->trail.points.count = stretch->old_trail.points.count = 0;
  rehearsal->trail_has_moved = false;
  if (object) timeline_visit(timeline, stretch->from, stretch->to, extend_trail, rehearsal);
}

void timeline_set_looping(Timeline *timeline, bool looping) {
  timeline->rehearsal.stretch.looping = looping && timeline->rehearsal.marked;
}

void stretch_wrap_around(Timeline *timeline) {
  const Stretch *stretch = &timeline->rehearsal.stretch;
  int64_t now = timeline_now(timeline);
  if (now >= stretch->from && now < MIN(stretch->to, timeline_last(timeline))) return;
  timeline_go_to(timeline, journal_position_of_tick(timeline->session->journal, (int)stretch->from));
  timeline_keep_place(timeline);
}

static bool set_the_same(const GameEdit *a, const GameEdit *b) {
  return a->kind == EDIT_SET && b->kind == EDIT_SET && a->object == b->object && a->component == b->component &&
         strcmp(a->field, b->field) == 0;
}

// A journal of its own keeps the trial out of the session's, and off the disk.
static EditResult try_edit(Session *session, const GameEdit *edit) {
  Journal *trial = journal_create(session->journal->scene);
  trial->files = session->journal->files;
  trial->drops_writes = true;
  session_set_muted(session, true);
  EditResult result = journal_perform(trial, session->game, &(Step){.kind = STEP_EDIT, .edit = *edit}).edit;
  session_set_muted(session, false);
  game_use_disk(session->game, disk_live());
  journal_destroy(trial);
  return result;
}

// The stretch's steps outlast the journal's, which each run replaces.
static void keep_steps(Timeline *timeline) {
  Rehearsal *rehearsal = &timeline->rehearsal;
  if (rehearsal->steps.count > 0) return;
  for (int i = rehearsal->start, end = timeline_position_of(timeline, rehearsal->stretch.to); i < end; i++) {
    Step step = journal_step(timeline->session->journal, i);
    if (step.kind == STEP_TICK || step.kind == STEP_EDIT) array_push(HEAP, rehearsal->steps, step);
  }
}

EditResult stretch_tune(Timeline *timeline, const GameEdit *edit) {
  Rehearsal *rehearsal = &timeline->rehearsal;
  EditResult result = try_edit(timeline->session, edit);
  if (result.status != EDIT_APPLIED) return result;
  timeline->disturbed = true;
  keep_steps(timeline);
  int kept = 0;
  array_each (step, rehearsal->steps)
    if (!set_the_same(&step->edit, edit)) rehearsal->steps.items[kept++] = *step;
  rehearsal->steps.count = kept;
  kept = 0;
  array_each (tuning, rehearsal->tunings) {
    if (set_the_same(&tuning->edit, edit)) {
      edit_free_texts(&tuning->edit);
    } else {
      rehearsal->tunings.items[kept++] = *tuning;
    }
  }
  rehearsal->tunings.count = kept;
  array_push(HEAP, rehearsal->tunings, {.edit = edit_copy(edit)});
  return result;
}

// One for an object that the stretch creates waits until it is there.
static void apply_tunings(Timeline *timeline) {
  Session *session = timeline->session;
  array_each (tuning, timeline->rehearsal.tunings) {
    int64_t object = tuning->edit.object;
    if (tuning->applied || (object && id_is_none(object_with_serial(game_scene(session->game), object)))) continue;
    session_perform(session, &(Step){.kind = STEP_EDIT, .edit = tuning->edit});
    tuning->applied = true;
  }
}

// As in play, a save comes after the values that were set before it, and both then stay for good.
static void apply_save(Timeline *timeline) {
  Rehearsal *rehearsal = &timeline->rehearsal;
  if (rehearsal->has_run) apply_tunings(timeline);
  session_read_files(timeline->session);
  rehearsal->start = timeline->session->position;
  int kept = 0;
  array_each (tuning, rehearsal->tunings) {
    if (tuning->applied) {
      edit_free_texts(&tuning->edit);
    } else {
      rehearsal->tunings.items[kept++] = *tuning;
    }
  }
  rehearsal->tunings.count = kept;
}

static bool has_quit(const Session *session) { return game_quit_requested(session->game, &(int){0}); }

static void run_steps(Timeline *timeline) {
  Session *session = timeline->session;
  Rehearsal *rehearsal = &timeline->rehearsal;
  extend_trail(rehearsal, session->game, timeline_now(timeline));
  array_each (step, rehearsal->steps) {
    if (session->state != SESSION_RUNNING) return;
    apply_tunings(timeline);
    int before = session->position;
    session_perform(session, step);
    if (has_quit(session)) { // which would close the window on whoever is tuning
      timeline_go_to(timeline, before);
      timeline_drop_future(timeline);
      return;
    }
    if (step->kind == STEP_TICK) extend_trail(rehearsal, session->game, timeline_now(timeline));
  }
}

static void set_trail_aside(Rehearsal *rehearsal) {
  Stretch *stretch = &rehearsal->stretch;
  if (!rehearsal->trail_has_moved) {
    Trail unused = stretch->old_trail;
    stretch->old_trail = stretch->trail;
    stretch->trail = unused;
  }
  rehearsal->trail_has_moved = true;
  stretch->trail.points.count = 0;
}

void stretch_run_again(Timeline *timeline, bool after_save) {
  Session *session = timeline->session;
  Rehearsal *rehearsal = &timeline->rehearsal;
  int64_t shown = CLAMP(timeline_now(timeline), rehearsal->stretch.from, rehearsal->stretch.to);
  keep_steps(timeline);
  set_trail_aside(rehearsal);
  array_each (tuning, rehearsal->tunings) tuning->applied = false;
  timeline_go_to(timeline, rehearsal->start);
  timeline_drop_future(timeline);
  session->journal->drops_writes = true;
  if (after_save || !rehearsal->has_run) apply_save(timeline);
  rehearsal->has_run = true;
  timeline_keep_place(timeline);
  session_set_muted(session, true);
  apply_tunings(timeline);
  int tuned = session->position;
  run_steps(timeline);
  session_set_muted(session, false);
  session->journal->drops_writes = false;
  if (session->state == SESSION_RUNNING) {
    timeline_go_to(timeline, MAX(tuned, timeline_position_of(timeline, shown)));
  } else { // The error is what there is to see.
    game_print_error(session->game);
  }
}
