#include "session/recording/disk_log.h"

#include <stdlib.h>

#include "hash.h"
#include "heap.h"

void disk_log_free(DiskLog *log) {
  array_each (blob, log->blobs) {
    free(blob->bytes);
  }
  array_free(HEAP, log->blobs);
  array_free(HEAP, log->changes);
  array_each (history, log->histories) {
    array_free(HEAP, *history);
  }
  array_free(HEAP, log->histories);
  key_map_free(HEAP, &log->blob_by_hash);
  key_map_free(HEAP, &log->history_by_request);
  key_map_free(HEAP, &log->repeats);
}

static Text text_copy(const char *bytes, size_t size) {
  Text text = {heap_alloc(size + 1), size};
  if (size > 0) memcpy(text.bytes, bytes, size);
  return text;
}

static bool text_is(Text text, const char *bytes, size_t size) {
  return text.size == size && (size == 0 || memcmp(text.bytes, bytes, size) == 0);
}

int disk_log_intern(DiskLog *log, const char *bytes, size_t size) {
  uint64_t key = hash_bytes(0, bytes, size) | 1U;
  for (int found; (found = key_map_get(&log->blob_by_hash, key)) != KEY_MAP_ABSENT; key += 2)
    if (text_is(log->blobs.items[found], bytes, size)) return found;
  key_map_set(HEAP, &log->blob_by_hash, key, log->blobs.count);
  array_push(HEAP, log->blobs, text_copy(bytes, size));
  return log->blobs.count - 1;
}

static uint64_t request_key(const DiskResponse *response) {
  return (uint64_t)response->path << 8 | (response->operation + 1U);
}

static IntArray *history_of(DiskLog *log, const DiskResponse *response) {
  int index = key_map_get(&log->history_by_request, request_key(response));
  if (index != KEY_MAP_ABSENT) return &log->histories.items[index];
  key_map_set(HEAP, &log->history_by_request, request_key(response), log->histories.count);
  return array_add(HEAP, log->histories);
}

void disk_log_add(DiskLog *log, DiskResponse response) {
  IntArray *history = history_of(log, &response);
  array_push(HEAP, *history, log->changes.count);
  array_push(HEAP, log->changes, response);
}

void disk_log_cut(DiskLog *log, int step) {
  while (log->changes.count > 0 && array_last(log->changes).from.step >= step)
    history_of(log, &array_pop(log->changes))->count--;
}

void disk_log_begin_step(DiskLog *log, int step) {
  log->step = step;
  key_map_free(HEAP, &log->repeats);
}

DiskResponses disk_log_served_in_step(const DiskLog *log) {
  DiskResponses served = {0};
  array_each (response, log->changes)
    if (response->from.step == log->step && response->from.repeat <= key_map_get(&log->repeats, request_key(response)))
      array_push(HEAP, served, *response);
  return served;
}

// Counts the request, and returns a DiskResponse in which `failed` and `content` are not yet set.
static DiskResponse count_request(DiskLog *log, const DiskRequest *request) {
  DiskResponse requested = {.operation = request->operation,
                            .path = disk_log_intern(log, request->path, strlen(request->path))};
  requested.from = (RequestTime){log->step, key_map_get(&log->repeats, request_key(&requested)) + 1};
  key_map_set(HEAP, &log->repeats, request_key(&requested), requested.from.repeat);
  return requested;
}

static bool is_after(RequestTime a, RequestTime b) { return a.step != b.step ? a.step > b.step : a.repeat > b.repeat; }

static DiskResponse current_response(DiskLog *log, DiskResponse requested) {
  const IntArray *history = history_of(log, &requested);
  int given = 0;
  for (int high = history->count; given < high;) {
    int middle = given + (high - given) / 2;
    if (is_after(log->changes.items[history->items[middle]].from, requested.from))
      high = middle;
    else
      given = middle + 1;
  }
  if (given > 0) return log->changes.items[history->items[given - 1]];
  requested.failed = requested.operation != DISK_RESOLVE && !disk_writes(requested.operation);
  const char *words = requested.failed ? "it is not in the recording" : "";
  requested.content = requested.operation == DISK_RESOLVE ? requested.path : disk_log_intern(log, words, strlen(words));
  return requested;
}

const char *disk_log_record(DiskLog *log, Disk disk, const DiskRequest *request, Text *text) {
  const char *problem = disk.serve(disk.context, request, text);
  DiskResponse response = count_request(log, request), current = current_response(log, response);
  response.failed = problem != NULL;
  response.content =
      problem ? disk_log_intern(log, problem, strlen(problem)) : disk_log_intern(log, text->bytes, text->size);
  if (response.failed != current.failed || response.content != current.content) disk_log_add(log, response);
  return problem;
}

const char *disk_log_replay(DiskLog *log, const DiskRequest *request, Text *text) {
  DiskResponse response = current_response(log, count_request(log, request));
  Text content = log->blobs.items[response.content];
  if (response.failed) return content.bytes;
  if (!disk_writes(request->operation)) *text = text_copy(content.bytes, content.size);
  return NULL;
}
