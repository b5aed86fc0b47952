#include "recording/journal.h"

#include <stdlib.h>

#include "heap.h"

enum { CHECKPOINT_TICKS = 60 };
// Each time this goes into the cost of a checkpoint, the next is put off by another CHECKPOINT_TICKS.
#define CHECKPOINT_BUDGET_MS 10.0

Journal *journal_create(const char *scene) {
  Journal *journal = heap_alloc(sizeof *journal);
  journal->scene = heap_format("%s", scene);
  journal->ticks_to_checkpoint = CHECKPOINT_TICKS;
  return journal;
}

void journal_destroy(Journal *journal) {
  if (!journal) return;
  free(journal->scene);
  array_free(HEAP, journal->runs);
  array_free(HEAP, journal->inputs);
  array_free(HEAP, journal->edits);
  array_free(HEAP, journal->checkpoints);
  answers_free(&journal->answers);
  free(journal);
}

static bool same_bits(const void *a, const void *b, size_t size) { return memcmp(a, b, size) == 0; }
#define SAME(a, b, member) same_bits(&(a)->member, &(b)->member, sizeof(a)->member)

static int keep_input(Journal *journal, const Input *input) {
  const Input *last = journal->inputs.count > 0 ? &array_last(journal->inputs) : NULL;
  if (!last || !SAME(last, input, down) || !SAME(last, input, pressed) || !SAME(last, input, released) ||
      !SAME(last, input, axes) || !SAME(last, input, ui_width))
    array_push(HEAP, journal->inputs, *input);
  return journal->inputs.count - 1;
}

static const char *keep_text(Journal *journal, const char *text) {
  if (!text) return NULL;
  int blob = answers_intern(&journal->answers, text, strlen(text));
  return journal->answers.blobs.items[blob].bytes;
}

static int keep_edit(Journal *journal, GameEdit edit) {
  edit.field = keep_text(journal, edit.field);
  edit.text = keep_text(journal, edit.text);
  array_push(HEAP, journal->edits, edit);
  return journal->edits.count - 1;
}

static bool continues(const StepRun *run, const StepRun *next) {
  return run->kind == STEP_TICK && next->kind == STEP_TICK && run->detail == next->detail && SAME(run, next, marks) &&
         SAME(run, next, mouse) && SAME(run, next, pointer);
}

void journal_append(Journal *journal, const Step *step, StepMarks marks, int count) {
  StepRun run = {journal->length, journal->ticks, 0, (uint8_t)step->kind, marks, step->input.mouse, step->input.pointer};
  if (step->kind == STEP_TICK) run.detail = keep_input(journal, &step->input);
  if (step->kind == STEP_EDIT) run.detail = keep_edit(journal, step->edit);
  if (journal->runs.count == 0 || !continues(&array_last(journal->runs), &run)) array_push(HEAP, journal->runs, run);
  journal->length += count;
  if (step->kind == STEP_TICK) journal->ticks += count;
}

static void tell_listener(const Journal *journal) {
  if (journal->listener.changed) journal->listener.changed(journal->listener.context, journal);
}

void journal_add_checkpoint(Journal *journal, Game *game) {
  if (journal->checkpoints.count > 0 && array_last(journal->checkpoints).position == journal->length) return;
  double start_ms = clock_ms();
  array_push(HEAP, journal->checkpoints, (Checkpoint){journal->length, game_hashes(game)});
  journal->ticks_to_checkpoint = CHECKPOINT_TICKS * (1 + (int)((clock_ms() - start_ms) / CHECKPOINT_BUDGET_MS));
}

void journal_cut(Journal *journal, int position) {
  if (position >= journal->length) return;
  journal->ticks = journal_ticks_before(journal, position);
  journal->length = position;
  while (journal->runs.count > 0 && array_last(journal->runs).first >= position) {
    StepRun run = array_pop(journal->runs);
    if (run.kind == STEP_TICK) journal->inputs.count = run.detail + 1; // An earlier run may share it.
    if (run.kind == STEP_EDIT) journal->edits.count = run.detail;
  }
  while (journal->checkpoints.count > 0 && array_last(journal->checkpoints).position > position)
    journal->checkpoints.count--;
  journal->ticks_to_checkpoint = CHECKPOINT_TICKS - journal->ticks % CHECKPOINT_TICKS;
  answers_cut(&journal->answers, position);
  tell_listener(journal);
}

// The last run that starts no later than `limit`, counted in ticks or in steps.
static int last_run_from(const Journal *journal, int limit, bool in_ticks) {
  int low = 0;
  for (int high = journal->runs.count; high - low > 1;) {
    int middle = low + (high - low) / 2;
    const StepRun *run = &journal->runs.items[middle];
    *((in_ticks ? run->ticks_before : run->first) <= limit ? &low : &high) = middle;
  }
  return low;
}

int journal_run_of(const Journal *journal, int index) { return last_run_from(journal, index, false); }

int journal_run_end(const Journal *journal, int run) {
  return run + 1 < journal->runs.count ? journal->runs.items[run + 1].first : journal->length;
}

static const StepRun *run_at(const Journal *journal, int index) {
  return &journal->runs.items[journal_run_of(journal, index)];
}

Step journal_step(const Journal *journal, int index) {
  const StepRun *run = run_at(journal, index);
  Step step = {.kind = (StepKind)run->kind};
  if (run->kind == STEP_EDIT) step.edit = journal->edits.items[run->detail];
  if (run->kind == STEP_TICK) step.input = journal->inputs.items[run->detail];
  step.input.mouse = run->mouse;
  step.input.pointer = run->pointer;
  return step;
}

StepMarks journal_marks(const Journal *journal, int index) { return run_at(journal, index)->marks; }

int journal_ticks_before(const Journal *journal, int position) {
  if (position >= journal->length) return journal->ticks;
  const StepRun *run = run_at(journal, position);
  return run->ticks_before + position - run->first;
}

int journal_position_of_tick(const Journal *journal, int ticks) {
  if (ticks >= journal->ticks) return journal->length;
  const StepRun *run = &journal->runs.items[last_run_from(journal, ticks, true)];
  return run->first + ticks - run->ticks_before;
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

static bool is_read_anew(const Journal *journal, DiskOperation operation) {
  return journal->files == FILES_CURRENT && operation <= DISK_READ_ASSET;
}

static const char *serve_replayed(void *context, const DiskRequest *request, Text *answer) {
  Journal *journal = context;
  if (is_read_anew(journal, request->operation)) return disk_live().serve(NULL, request, answer);
  return answers_recall(&journal->answers, request, answer);
}

static const char *serve_real(void *context, const DiskRequest *request, Text *answer) {
  const Journal *journal = context;
  return journal->drops_writes && disk_writes(request->operation) ? NULL : disk_live().serve(NULL, request, answer);
}

static const char *serve_new(void *context, const DiskRequest *request, Text *answer) {
  Journal *journal = context;
  if (journal->files == FILES_LIVE || is_read_anew(journal, request->operation))
    return answers_note(&journal->answers, (Disk){serve_real, journal}, request, answer);
  return answers_recall(&journal->answers, request, answer);
}

static StepResult run_served(Journal *journal, Game *game, const Step *step, int index, DiskServer *server) {
  answers_begin_step(&journal->answers, index);
  game_use_disk(game, (Disk){server, journal});
  return step_run(step, game, journal->scene);
}

StepResult journal_perform(Journal *journal, Game *game, const Step *step) {
  StepResult result = run_served(journal, game, step, journal->length, serve_new);
  bool failed = result.status != GAME_OK || result.reload == RELOAD_FAILED || result.edit.status == EDIT_FAILED;
  journal_append(journal, step, (StepMarks){failed, result.timed_out}, 1);
  if (step->kind == STEP_TICK && --journal->ticks_to_checkpoint <= 0) journal_add_checkpoint(journal, game);
  tell_listener(journal);
  return result;
}

StepResult journal_replay(Journal *journal, Game *game, int index) {
  Step step = journal_step(journal, index);
  return run_served(journal, game, &step, index, serve_replayed);
}
