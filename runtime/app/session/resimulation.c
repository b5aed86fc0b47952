// Re-simulates a marked range of ticks, with the recorded input and the current code and values.
#include <stdlib.h>

#include "object_transform3.h"
#include "session/timeline_state.h"

const TickRange *timeline_range(const Timeline *timeline) {
  return timeline->resimulation.marked ? &timeline->resimulation.range : NULL;
}

void timeline_clear_range(Timeline *timeline) {
  Resimulation *resimulation = &timeline->resimulation;
  array_each (override, resimulation->overrides) edit_free_texts(&override->edit);
  array_free(HEAP, resimulation->overrides);
  array_free(HEAP, resimulation->steps);
  array_free(HEAP, resimulation->range.trail.points);
  array_free(HEAP, resimulation->range.old_trail.points);
  *resimulation = (Resimulation){0};
}

void timeline_mark_range(Timeline *timeline, int64_t from, int64_t to) {
  int64_t low = MAX(MIN(from, to), timeline_first(timeline)), high = MIN(MAX(from, to), timeline_last(timeline));
  timeline_clear_range(timeline);
  if (low >= high) return;
  timeline->resimulation =
      (Resimulation){.range = {.from = low, .to = high}, .marked = true, .start = timeline_position_of(timeline, low)};
}

static void extend_trail(void *context, Game *game, int64_t tick) {
  Resimulation *resimulation = context;
  Trail *trail = &resimulation->range.trail;
  const Scene *scene = game_scene(game);
  if (!resimulation->range.object) return;
  if (trail->points.count == 0) {
    resimulation->followed = object_with_serial(scene, resimulation->range.object);
    trail->first_tick = tick;
  }
  ObjectId object = resimulation->followed;
  if (!object_alive(scene, object)) return;
  trail->is_3d = object_is_3d(scene, object);
  array_push(HEAP, trail->points,
             trail->is_3d ? object3_world_pose(scene, object).position
                          : vec3_in_plane(object_world_pose(scene, object).position));
}

void timeline_follow(Timeline *timeline, int64_t object) {
  Resimulation *resimulation = &timeline->resimulation;
  TickRange *range = &resimulation->range;
  if (!resimulation->marked || range->object == object) return;
  range->object = object;
  range->trail.points.count = range->old_trail.points.count = 0;
  resimulation->has_old_trail = false;
  if (object) timeline_visit(timeline, range->from, range->to, extend_trail, resimulation);
}

void timeline_set_looping(Timeline *timeline, bool looping) {
  timeline->resimulation.range.looping = looping && timeline->resimulation.marked;
}

void timeline_wrap_around(Timeline *timeline) {
  const TickRange *range = &timeline->resimulation.range;
  int64_t now = timeline_now(timeline);
  if (now >= range->from && now < MIN(range->to, timeline_last(timeline))) return;
  timeline_go_to(timeline, journal_position_of_tick(timeline->session->journal, (int)range->from));
  timeline_take_keyframe(timeline);
}

static bool set_same_field(const GameEdit *a, const GameEdit *b) {
  return a->kind == EDIT_SET && b->kind == EDIT_SET && a->object == b->object && a->component == b->component &&
         strcmp(a->field, b->field) == 0;
}

// Tries the edit with a temporary journal, so that the session's journal does not record it and no file is written.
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

// Copies the range's steps, because each re-simulation replaces them in the journal.
static void keep_steps(Timeline *timeline) {
  Resimulation *resimulation = &timeline->resimulation;
  if (resimulation->steps.count > 0) return;
  for (int i = resimulation->start, end = timeline_position_of(timeline, resimulation->range.to); i < end; i++) {
    Step step = journal_step(timeline->session->journal, i);
    if (step.kind == STEP_TICK || step.kind == STEP_EDIT) array_push(HEAP, resimulation->steps, step);
  }
}

EditResult resimulation_override(Timeline *timeline, const GameEdit *edit) {
  Resimulation *resimulation = &timeline->resimulation;
  EditResult result = try_edit(timeline->session, edit);
  if (result.status != EDIT_APPLIED) return result;
  timeline->has_unrecorded_edit = true;
  keep_steps(timeline);
  int kept = 0;
  array_each (step, resimulation->steps)
    if (!set_same_field(&step->edit, edit)) resimulation->steps.items[kept++] = *step;
  resimulation->steps.count = kept;
  kept = 0;
  array_each (override, resimulation->overrides) {
    if (set_same_field(&override->edit, edit)) {
      edit_free_texts(&override->edit);
    } else {
      resimulation->overrides.items[kept++] = *override;
    }
  }
  resimulation->overrides.count = kept;
  array_push(HEAP, resimulation->overrides, {.edit = edit_copy(edit)});
  return result;
}

// An override for an object that is created during the range is applied once that object exists.
static void apply_overrides(Timeline *timeline) {
  Session *session = timeline->session;
  array_each (override, timeline->resimulation.overrides) {
    int64_t object = override->edit.object;
    if (override->applied || (object && id_is_none(object_with_serial(game_scene(session->game), object)))) continue;
    session_perform(session, &(Step){.kind = STEP_EDIT, .edit = override->edit});
    override->applied = true;
  }
}

// As in live play, a save is applied after the values that were set before it. Both then become part of the history.
static void apply_save(Timeline *timeline) {
  Resimulation *resimulation = &timeline->resimulation;
  if (resimulation->has_run) apply_overrides(timeline);
  session_read_files(timeline->session);
  resimulation->start = timeline->session->position;
  int kept = 0;
  array_each (override, resimulation->overrides) {
    if (override->applied) {
      edit_free_texts(&override->edit);
    } else {
      resimulation->overrides.items[kept++] = *override;
    }
  }
  resimulation->overrides.count = kept;
}

static bool has_quit(const Session *session) { return game_quit_requested(session->game, &(int){0}); }

static void run_steps(Timeline *timeline) {
  Session *session = timeline->session;
  Resimulation *resimulation = &timeline->resimulation;
  extend_trail(resimulation, session->game, timeline_now(timeline));
  array_each (step, resimulation->steps) {
    if (session->state != SESSION_RUNNING) return;
    apply_overrides(timeline);
    int before = session->position;
    session_perform(session, step);
    // Undo the step, since quitting would close the window while the user is adjusting a value.
    if (has_quit(session)) {
      timeline_go_to(timeline, before);
      timeline_drop_future(timeline);
      return;
    }
    if (step->kind == STEP_TICK) extend_trail(resimulation, session->game, timeline_now(timeline));
  }
}

static void keep_old_trail(Resimulation *resimulation) {
  TickRange *range = &resimulation->range;
  if (!resimulation->has_old_trail) {
    Trail unused = range->old_trail;
    range->old_trail = range->trail;
    range->trail = unused;
  }
  resimulation->has_old_trail = true;
  range->trail.points.count = 0;
}

void resimulation_run(Timeline *timeline, bool after_save) {
  Session *session = timeline->session;
  Resimulation *resimulation = &timeline->resimulation;
  int64_t shown = CLAMP(timeline_now(timeline), resimulation->range.from, resimulation->range.to);
  keep_steps(timeline);
  keep_old_trail(resimulation);
  array_each (override, resimulation->overrides) override->applied = false;
  timeline_go_to(timeline, resimulation->start);
  timeline_drop_future(timeline);
  session->journal->drops_writes = true;
  if (after_save || !resimulation->has_run) apply_save(timeline);
  resimulation->has_run = true;
  timeline_take_keyframe(timeline);
  session_set_muted(session, true);
  apply_overrides(timeline);
  int overridden = session->position;
  run_steps(timeline);
  session_set_muted(session, false);
  session->journal->drops_writes = false;
  if (session->state == SESSION_RUNNING) {
    timeline_go_to(timeline, MAX(overridden, timeline_position_of(timeline, shown)));
  } else { // stay at the error
    game_print_error(session->game);
  }
}
