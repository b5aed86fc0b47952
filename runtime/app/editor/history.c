#include "editor/history.h"

#include <stdlib.h>

#include "hash.h"
#include "heap.h"

static Text copy_middle(Text text, size_t start, size_t tail) {
  size_t size = text.size - start - tail;
  return (Text){memcpy(heap_alloc(size + 1), text.bytes + start, size), size};
}

static FileSplice splice_of(const FileChange *change) {
  Text before = change->before, after = change->after;
  size_t shorter = MIN(before.size, after.size), start = 0, tail = 0;
  while (start < shorter && before.bytes[start] == after.bytes[start]) start++;
  while (start + tail < shorter && before.bytes[before.size - tail - 1] == after.bytes[after.size - tail - 1]) tail++;
  return (FileSplice){heap_format("%s", change->path),
                      start,
                      {copy_middle(before, start, tail), copy_middle(after, start, tail)},
                      {hash_bytes(0, before.bytes, before.size), hash_bytes(0, after.bytes, after.size)}};
}

static Text spliced(Text text, const FileSplice *splice, int from) {
  Text middle = splice->middles[!from];
  size_t end = splice->start + splice->middles[from].size, size = splice->start + middle.size + text.size - end;
  char *bytes = heap_alloc(size + 1);
  memcpy(bytes, text.bytes, splice->start);
  memcpy(bytes + splice->start, middle.bytes, middle.size);
  memcpy(bytes + splice->start + middle.size, text.bytes + end, text.size - end);
  return (Text){bytes, size};
}

static char *apply_splice(const Game *game, const FileSplice *splice, int from) {
  Text text, changed = {0};
  const char *problem = source_file_read(game, splice->path, &text);
  if (!problem && hash_bytes(0, text.bytes, text.size) != splice->hashes[from])
    problem = "has been changed outside the editor, so it was left as it is";
  if (!problem) {
    changed = spliced(text, splice, from);
    problem = source_file_replace(game, splice->path, text, changed);
  }
  free(text.bytes);
  free(changed.bytes);
  return problem ? heap_format("%s %s.", splice->path, problem) : NULL;
}

char *history_step_apply(const Game *game, const HistoryStep *step, int from) {
  for (int i = 0; i < step->count; i++) {
    char *problem = apply_splice(game, &step->items[i], from);
    if (!problem) continue;
    while (i-- > 0) free(apply_splice(game, &step->items[i], !from));
    return problem;
  }
  return NULL;
}

char *history_write(const Game *game, const SourceOption *option, HistoryStep *step) {
  *step = (HistoryStep){0};
  array_each (change, option->files) array_push(HEAP, *step, splice_of(change));
  return history_step_apply(game, step, 0);
}

char *history_move(EditHistory *history, const Game *game, bool forward) {
  char *problem = history_step_apply(game, &history->steps.items[history->done - !forward], !forward);
  if (!problem) history->done += forward ? 1 : -1;
  return problem;
}

void history_step_free(HistoryStep *step) {
  array_each (splice, *step) {
    free(splice->path);
    free(splice->middles[0].bytes);
    free(splice->middles[1].bytes);
  }
  array_free(HEAP, *step);
}

static void drop_undone(EditHistory *history) {
  while (history->steps.count > history->done) history_step_free(&array_pop(history->steps));
}

void history_add(EditHistory *history, HistoryStep step) {
  drop_undone(history);
  array_push(HEAP, history->steps, step);
  history->done++;
}

void history_free(EditHistory *history) {
  history->done = 0;
  drop_undone(history);
  array_free(HEAP, history->steps);
}
