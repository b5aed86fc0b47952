#include "session/recording/journal.h"

#include <stdlib.h>

#include "heap.h"

Journal *journal_create(const char *scene) {
  Journal *journal = heap_alloc(sizeof *journal);
  journal_set_scene(journal, scene);
  return journal;
}

void journal_destroy(Journal *journal) {
  if (!journal) return;
  free(journal->scene);
  array_free(HEAP, journal->runs);
  array_free(HEAP, journal->inputs);
  array_free(HEAP, journal->input_words);
  array_free(HEAP, journal->edits);
  array_free(HEAP, journal->statements);
  array_free(HEAP, journal->checkpoints);
  disk_log_free(&journal->disk_log);
  free(journal);
}

void journal_set_scene(Journal *journal, const char *scene) {
  free(journal->scene);
  journal->scene = heap_format("%s", scene);
}

static bool same_bits(const void *a, const void *b, size_t size) { return memcmp(a, b, size) == 0; }
#define SAME(a, b, member) same_bits(&(a)->member, &(b)->member, sizeof(a)->member)

enum { KEPT_FROM = offsetof(Input, ui_width), KEPT_WORDS = (sizeof(Input) - KEPT_FROM) / sizeof(uint64_t) };

static bool repeats_last_input(const Journal *journal, const uint64_t *words, int count) {
  if (journal->inputs.count == 0 || array_last(journal->inputs).count != count) return false;
  return same_bits(journal->input_words.items + array_last(journal->inputs).first, words,
                   (size_t)count * sizeof *words);
}

static int keep_input(Journal *journal, const Input *input) {
  uint64_t words[KEPT_WORDS];
  memcpy(words, (const char *)input + KEPT_FROM, sizeof words);
  int count = KEPT_WORDS;
  while (count > 1 && words[count - 1] == 0) count--;
  if (!repeats_last_input(journal, words, count)) {
    array_push(HEAP, journal->inputs, (KeptInput){journal->input_words.count, count});
    for (int i = 0; i < count; i++) array_push(HEAP, journal->input_words, words[i]);
  }
  return journal->inputs.count - 1;
}

static void restore_input(const Journal *journal, KeptInput kept, Input *zeroed) {
  memcpy((char *)zeroed + KEPT_FROM, journal->input_words.items + kept.first, (size_t)kept.count * sizeof(uint64_t));
}

static void cut_inputs(Journal *journal, int count) {
  journal->inputs.count = count;
  journal->input_words.count = array_last(journal->inputs).first + array_last(journal->inputs).count;
}

static const char *keep_text(Journal *journal, const char *text) {
  if (!text) return NULL;
  int blob = disk_log_intern(&journal->disk_log, text, strlen(text));
  return journal->disk_log.blobs.items[blob].bytes;
}

static int keep_edit(Journal *journal, GameEdit edit) {
  edit.field = keep_text(journal, edit.field);
  edit.text = keep_text(journal, edit.text);
  array_push(HEAP, journal->edits, edit);
  return journal->edits.count - 1;
}

void journal_add_statement(Journal *journal, DebugStatement statement) {
  statement.step = journal->length;
  statement.text = keep_text(journal, statement.text);
  array_push(HEAP, journal->statements, statement);
}

static bool continues(const StepRun *run, const StepRun *next) {
  return run->kind == STEP_TICK && next->kind == STEP_TICK && run->detail == next->detail && SAME(run, next, flags) &&
         SAME(run, next, mouse) && SAME(run, next, pointer);
}

void journal_append(Journal *journal, const Step *step, StepFlags flags, int count) {
  StepRun run = {journal->length,   journal->ticks,     0, (uint8_t)step->kind, flags,
                 step->input.mouse, step->input.pointer};
  if (step->kind == STEP_TICK) run.detail = keep_input(journal, &step->input);
  if (step->kind == STEP_EDIT) run.detail = keep_edit(journal, step->edit);
  if (journal->runs.count == 0 || !continues(&array_last(journal->runs), &run)) array_push(HEAP, journal->runs, run);
  journal->length += count;
  if (step->kind == STEP_TICK) journal->ticks += count;
}

void journal_tell_listener(const Journal *journal) {
  if (journal->listener.changed) journal->listener.changed(journal->listener.context, journal);
}

void journal_drop_unfinished_step(Journal *journal) {
  while (journal->statements.count > 0 && array_last(journal->statements).step >= journal->length)
    journal->statements.count--;
  disk_log_cut(&journal->disk_log, journal->length);
}

void journal_cut(Journal *journal, int position) {
  if (position >= journal->length) return;
  journal->ticks = journal_ticks_before(journal, position);
  journal->length = position;
  while (journal->runs.count > 0 && array_last(journal->runs).first >= position) {
    StepRun run = array_pop(journal->runs);
    if (run.kind == STEP_TICK) cut_inputs(journal, run.detail + 1); // An earlier run may share it.
    if (run.kind == STEP_EDIT) journal->edits.count = run.detail;
  }
  while (journal->checkpoints.count > 0 && array_last(journal->checkpoints).position > position)
    journal->checkpoints.count--;
  journal->checkpoints_to_skip = 0;
  journal_drop_unfinished_step(journal);
  journal_tell_listener(journal);
}

// The listener is told of a cut at the start of the step, and then the part that has run is put back.
void journal_branch(Journal *journal, int index, ScriptPosition reached) {
  DiskResponses served = disk_log_served_in_step(&journal->disk_log);
  int kept = 0;
  array_each (statement, journal->statements)
    kept += statement->step < index ||
            (statement->step == index && script_position_compare(statement->position, reached) <= 0);
  journal_cut(journal, index);
  journal->statements.count = kept;
  array_each (response, served) disk_log_add(&journal->disk_log, *response);
  array_free(HEAP, served);
  journal->is_replaying = false;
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
  if (run->kind == STEP_TICK) restore_input(journal, journal->inputs.items[run->detail], &step.input);
  step.input.mouse = run->mouse;
  step.input.pointer = run->pointer;
  return step;
}

StepFlags journal_flags(const Journal *journal, int index) { return run_at(journal, index)->flags; }

int journal_ticks_before(const Journal *journal, int position) {
  if (position >= journal->length) return journal->ticks;
  const StepRun *run = run_at(journal, position);
  return run->ticks_before + (position - run->first);
}

int journal_position_of_tick(const Journal *journal, int ticks) {
  if (ticks >= journal->ticks) return journal->length;
  const StepRun *run = &journal->runs.items[last_run_from(journal, ticks, true)];
  return run->first + (ticks - run->ticks_before);
}
