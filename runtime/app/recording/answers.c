#include "recording/answers.h"

#include <stdlib.h>

#include "hash.h"
#include "heap.h"

void answers_free(Answers *answers) {
  array_each (blob, answers->blobs) {
    free(blob->bytes);
  }
  array_free(HEAP, answers->blobs);
  array_free(HEAP, answers->changes);
  array_each (history, answers->histories) {
    array_free(HEAP, *history);
  }
  array_free(HEAP, answers->histories);
  key_map_free(HEAP, &answers->blob_by_hash);
  key_map_free(HEAP, &answers->history_by_question);
  key_map_free(HEAP, &answers->repeats);
}

static Text text_copy(const char *bytes, size_t size) {
  Text text = {heap_alloc(size + 1), size};
  if (size > 0) memcpy(text.bytes, bytes, size);
  return text;
}

static bool text_is(Text text, const char *bytes, size_t size) {
  return text.size == size && (size == 0 || memcmp(text.bytes, bytes, size) == 0);
}

int answers_intern(Answers *answers, const char *bytes, size_t size) {
  uint64_t key = hash_bytes(0, bytes, size) | 1U;
  for (int found; (found = key_map_get(&answers->blob_by_hash, key)) != KEY_MAP_ABSENT; key += 2)
    if (text_is(answers->blobs.items[found], bytes, size)) return found;
  key_map_set(HEAP, &answers->blob_by_hash, key, answers->blobs.count);
  array_push(HEAP, answers->blobs, text_copy(bytes, size));
  return answers->blobs.count - 1;
}

static uint64_t question_of(const Answer *answer) { return (uint64_t)answer->path << 8 | (answer->operation + 1U); }

static IntArray *history_of(Answers *answers, const Answer *answer) {
  int index = key_map_get(&answers->history_by_question, question_of(answer));
  if (index != KEY_MAP_ABSENT) return &answers->histories.items[index];
  key_map_set(HEAP, &answers->history_by_question, question_of(answer), answers->histories.count);
  return array_add(HEAP, answers->histories);
}

void answers_add(Answers *answers, Answer answer) {
  IntArray *history = history_of(answers, &answer);
  array_push(HEAP, *history, answers->changes.count);
  array_push(HEAP, answers->changes, answer);
}

void answers_cut(Answers *answers, int step) {
  while (answers->changes.count > 0 && array_last(answers->changes).from.step >= step)
    history_of(answers, &array_pop(answers->changes))->count--;
}

void answers_begin_step(Answers *answers, int step) {
  answers->step = step;
  key_map_free(HEAP, &answers->repeats);
}

// Counts the request, and gives an Answer that lacks only what the disk said.
static Answer ask(Answers *answers, const DiskRequest *request) {
  Answer asked = {.operation = request->operation,
                  .path = answers_intern(answers, request->path, strlen(request->path))};
  asked.from = (Asking){answers->step, key_map_get(&answers->repeats, question_of(&asked)) + 1};
  key_map_set(HEAP, &answers->repeats, question_of(&asked), asked.from.repeat);
  return asked;
}

static bool is_after(Asking a, Asking b) { return a.step != b.step ? a.step > b.step : a.repeat > b.repeat; }

static Answer standing_answer(Answers *answers, Answer asked) {
  const IntArray *history = history_of(answers, &asked);
  int given = 0;
  for (int high = history->count; given < high;) {
    int middle = given + (high - given) / 2;
    if (is_after(answers->changes.items[history->items[middle]].from, asked.from))
      high = middle;
    else
      given = middle + 1;
  }
  if (given > 0) return answers->changes.items[history->items[given - 1]];
  asked.failed = asked.operation != DISK_RESOLVE && !disk_writes(asked.operation);
  const char *words = asked.failed ? "it is not in the recording" : "";
  asked.content = asked.operation == DISK_RESOLVE ? asked.path : answers_intern(answers, words, strlen(words));
  return asked;
}

const char *answers_note(Answers *answers, Disk disk, const DiskRequest *request, Text *text) {
  const char *problem = disk.serve(disk.context, request, text);
  Answer answer = ask(answers, request), standing = standing_answer(answers, answer);
  answer.failed = problem != NULL;
  answer.content =
      problem ? answers_intern(answers, problem, strlen(problem)) : answers_intern(answers, text->bytes, text->size);
  if (answer.failed != standing.failed || answer.content != standing.content) answers_add(answers, answer);
  return problem;
}

const char *answers_recall(Answers *answers, const DiskRequest *request, Text *text) {
  Answer answer = standing_answer(answers, ask(answers, request));
  Text content = answers->blobs.items[answer.content];
  if (answer.failed) return content.bytes;
  if (!disk_writes(request->operation)) *text = text_copy(content.bytes, content.size);
  return NULL;
}
