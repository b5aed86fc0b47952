// Feeds the recording reader any bytes. What it accepts must be a sound journal, which survives being written again.
#include <assert.h>
#include <stdlib.h>
#include <zlib.h>

#include "heap.h"
#include "little_endian.h"
#include "session/recording/reader.h"
#include "session/recording/record_stream.h"
#include "session/recording/writer.h"

enum { HEADER_SIZE = 12, HEAD_SIZE = 5, CHECK_SIZE = 4 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static bool read_bytes(Recording *recording, void *bytes, size_t size) {
  FILE *file = fmemopen(bytes, size, "rb");
  bool accepted = recording_read(recording, file);
  fclose(file);
  return accepted;
}

static Text write_bytes(const Recording *recording) {
  Text text;
  FILE *file = open_memstream(&text.bytes, &text.size);
  RecordingWriter writer;
  GameOptions options = recording_options(recording, (GameOptions){0});
  recording_writer_begin(&writer, file, &options, recording->journal->scene);
  recording_writer_catch_up(&writer, recording->journal);
  recording_writer_end(&writer);
  fclose(file);
  return text;
}

static void check_journal(Journal *journal) {
  assert(journal->length > 0 && journal_step(journal, 0).kind == STEP_LOAD);
  array_each (run, journal->runs) {
    if (journal_step(journal, run->first).kind == STEP_TICK)
      assert(journal_position_of_tick(journal, journal_ticks_before(journal, run->first)) == run->first);
  }
  array_each (response, journal->disk_log.changes) {
    assert(response->from.step < journal->length);
    disk_log_begin_step(&journal->disk_log, response->from.step);
    DiskRequest request = {.operation = response->operation,
                           .path = journal->disk_log.blobs.items[response->path].bytes};
    Text text = {0};
    disk_log_replay(&journal->disk_log, &request, &text);
    free(text.bytes);
  }
}

static void check_same_input(const Journal *journal, const Journal *copy) {
  array_each (run, journal->runs) {
    Input input = journal_step(journal, run->first).input, copied = journal_step(copy, run->first).input;
    assert(memchr(input.text, 0, sizeof input.text));
    assert(memcmp((const char *)&input, (const char *)&copied, sizeof input) == 0);
  }
}

static void check_round_trip(const Recording *recording) {
  Text first = write_bytes(recording);
  Recording again;
  bool accepted = read_bytes(&again, first.bytes, first.size);
  assert(accepted && !again.cut_short && again.journal->length == recording->journal->length);
  check_same_input(recording->journal, again.journal);
  Text second = write_bytes(&again);
  assert(first.size == second.size && memcmp(first.bytes, second.bytes, first.size) == 0);
  recording_free(&again);
  free(first.bytes);
  free(second.bytes);
}

static void try_bytes(uint8_t *bytes, size_t size) {
  Recording recording;
  if (read_bytes(&recording, bytes, size)) {
    check_journal(recording.journal);
    check_round_trip(&recording);
  } else {
    assert(recording.problem[0]);
  }
  recording_free(&recording);
}

// Without this, hardly a changed file would get past its first check.
static void mend_checks(uint8_t *bytes, size_t size) {
  uint32_t check = 0;
  bool is_head = false;
  for (size_t at = 0, part = HEADER_SIZE; at + part + CHECK_SIZE <= size; is_head = !is_head) {
    check = (uint32_t)crc32_z(check, bytes + at, part);
    at += part;
    part = is_head ? little_endian_get(bytes + at - 4, 4) : HEAD_SIZE;
    for (int i = 0; i < CHECK_SIZE; i++) bytes[at++] = (uint8_t)(check >> 8 * i);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  if (size == 0) return 0;
  uint8_t *copy = memcpy(heap_alloc(size), bytes, size);
  try_bytes(copy, size);
  mend_checks(copy, size);
  try_bytes(copy, size);
  free(copy);
  return 0;
}
