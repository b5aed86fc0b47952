// Running a journal's steps on a game, new ones and old.
#include "clock.h"
#include "session/recording/journal.h"

enum { CHECKPOINT_TICKS = 60 };
// A large game has fewer checkpoints: one is skipped for each multiple of this processor time that the last one took.
#define CHECKPOINT_BUDGET_MS 10.0

void journal_add_checkpoint(Journal *journal, Game *game) {
  if (journal->checkpoints.count > 0 && array_last(journal->checkpoints).position == journal->length) return;
  double start_ms = clock_thread_ms();
  array_push(HEAP, journal->checkpoints, (Checkpoint){journal->length, game_hashes(game)});
  journal->checkpoints_to_skip = (int)((clock_thread_ms() - start_ms) / CHECKPOINT_BUDGET_MS);
}

StepResult step_run(const Step *step, Game *game, const char *scene) {
  StepResult result = {0};
  int timeouts = game_timeout_count(game);
  if (step->kind == STEP_LOAD) result.status = game_load(game, scene);
  if (step->kind == STEP_TICK) result.status = game_tick(game, &step->input);
  if (step->kind == STEP_RELOAD) result.reload = game_reload(game);
  if (step->kind == STEP_EDIT) result.edit = game_apply_edit(game, &step->edit);
  result.timed_out = game_timeout_count(game) != timeouts;
  return result;
}

StepFlags step_flags(StepResult result) {
  bool failed = result.status != GAME_OK || result.reload == RELOAD_FAILED || result.edit.status == EDIT_FAILED;
  return (StepFlags){failed, result.timed_out};
}

static bool is_read_from_project(const Journal *journal, DiskOperation operation) {
  return journal->files == FILES_CURRENT && operation <= DISK_READ_ASSET;
}

static const char *serve_replayed(void *context, const DiskRequest *request, Text *response) {
  Journal *journal = context;
  if (is_read_from_project(journal, request->operation)) return disk_live().serve(NULL, request, response);
  return disk_log_replay(&journal->disk_log, request, response);
}

static const char *serve_real(void *context, const DiskRequest *request, Text *response) {
  const Journal *journal = context;
  return journal->drops_writes && disk_writes(request->operation) ? NULL : disk_live().serve(NULL, request, response);
}

static const char *serve_new(void *context, const DiskRequest *request, Text *response) {
  Journal *journal = context;
  if (journal->files == FILES_LIVE || is_read_from_project(journal, request->operation))
    return disk_log_record(&journal->disk_log, (Disk){serve_real, journal}, request, response);
  return disk_log_replay(&journal->disk_log, request, response);
}

static const char *serve(void *context, const DiskRequest *request, Text *response) {
  return (((const Journal *)context)->is_replaying ? serve_replayed : serve_new)(context, request, response);
}

static void schedule_statements(const Journal *journal, Game *game, int index) {
  int end = journal->statements.count;
  while (end > 0 && journal->statements.items[end - 1].step > index) end--;
  int first = end;
  while (first > 0 && journal->statements.items[first - 1].step == index) first--;
  game_debug_begin(game, first < end ? &journal->statements.items[first] : NULL, end - first);
}

static StepResult run_served(Journal *journal, Game *game, const Step *step, int index) {
  journal->is_replaying = index < journal->length;
  disk_log_begin_step(&journal->disk_log, index);
  game_use_disk(game, (Disk){serve, journal});
  schedule_statements(journal, game, index);
  StepResult result = step_run(step, game, journal->scene);
  game_debug_end(game);
  return result;
}

static void append_performed(Journal *journal, Game *game, const Step *step, StepResult result) {
  journal_append(journal, step, step_flags(result), 1);
  bool is_due = step->kind == STEP_TICK && journal->ticks % CHECKPOINT_TICKS == 0 && !journal->omits_checkpoints;
  if (is_due && journal->checkpoints_to_skip-- == 0) journal_add_checkpoint(journal, game);
  journal_tell_listener(journal);
}

StepResult journal_perform(Journal *journal, Game *game, const Step *step) {
  StepResult result = run_served(journal, game, step, journal->length);
  append_performed(journal, game, step, result);
  return result;
}

StepResult journal_replay(Journal *journal, Game *game, int index) {
  Step step = journal_step(journal, index);
  // The current scene may load where the recorded one failed. Skip the failed load, so that it is not loaded twice.
  if (journal->files == FILES_CURRENT && step.kind == STEP_LOAD && journal_flags(journal, index).failed &&
      index + 1 < journal->length)
    return (StepResult){.status = GAME_FAILED};
  StepResult result = run_served(journal, game, &step, index);
  if (!journal->is_replaying) { // it has branched
    append_performed(journal, game, &step, result);
  } else if (journal->listener.replayed) {
    journal->listener.replayed(journal->listener.context, game, index, result);
  }
  return result;
}
