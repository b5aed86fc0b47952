#include <stdlib.h>

#include "session/recording/reader.h"
#include "session/recording/writer.h"
#include "unit.h"

static uint8_t sample[8192];
static size_t sample_size;

static int load_sample(void **state) {
  (void)state;
  FILE *file = fopen("tests/recordings/version1.rec", "rb");
  sample_size = fread(sample, 1, sizeof sample, file);
  return fclose(file);
}

static bool read_bytes(Recording *recording, void *bytes, size_t size) {
  FILE *file = fmemopen(bytes, size, "rb");
  bool accepted = recording_read(recording, file);
  fclose(file);
  return accepted;
}

TEST(any_beginning_is_cut_short_and_never_damaged) {
  bool has_loaded = false;
  for (size_t size = 1; size <= sample_size; size++) {
    Recording recording;
    bool accepted = read_bytes(&recording, sample, size);
    has_loaded |= accepted;
    assert_int_equal(accepted, has_loaded);
    if (accepted) assert_int_equal(recording.cut_short, size < sample_size);
    if (!accepted) assert_non_null(strstr(recording.problem, "cut short"));
    recording_free(&recording);
  }
  assert_true(has_loaded);
}

TEST(any_changed_byte_is_refused) {
  for (size_t at = 0; at < sample_size; at++) {
    Recording recording;
    sample[at] ^= (uint8_t)(1 << at % 8);
    assert_false(read_bytes(&recording, sample, sample_size));
    assert_non_null(strstr(recording.problem, at < 4 ? "not a Perigee recording" : "damaged"));
    sample[at] ^= (uint8_t)(1 << at % 8);
    recording_free(&recording);
  }
}

static void assert_response(DiskLog *disk_log, const char *expected) {
  Text text = {0};
  assert_null(disk_log_replay(disk_log, &(DiskRequest){.operation = DISK_READ_DATA, .path = "save"}, &text));
  assert_string_equal(text.bytes, expected);
  free(text.bytes);
}

static void append_tick(Journal *journal, double mouse_x, const char *saved) {
  DiskLog *disk_log = &journal->disk_log;
  int path = disk_log_intern(disk_log, "save", 4), content = disk_log_intern(disk_log, saved, strlen(saved));
  disk_log_add(disk_log, (DiskResponse){DISK_READ_DATA, path, {journal->length, 0}, false, content});
  Step step = {.kind = STEP_TICK, .input = input_defaults()};
  step.input.mouse.x = mouse_x;
  journal_append(journal, &step, (StepFlags){0}, 2);
  array_push(HEAP, journal->checkpoints, (Checkpoint){journal->length, {(uint64_t)mouse_x, 0}});
}

static void finish_writing(RecordingWriter *writer, Journal *journal) {
  recording_writer_catch_up(writer, journal);
  recording_writer_end(writer);
  fclose(writer->file);
  journal_destroy(journal);
}

TEST(a_rewind_while_recording_leaves_the_run_as_it_ended) {
  Text text;
  FILE *file = open_memstream(&text.bytes, &text.size);
  Journal *journal = journal_create("main.lua");
  RecordingWriter writer;
  recording_writer_begin(&writer, file, &(GameOptions){0}, journal->scene);
  journal_append(journal, &(Step){.kind = STEP_LOAD}, (StepFlags){0}, 1);
  append_tick(journal, 1, "first");
  append_tick(journal, 2, "second");
  append_tick(journal, 3, "dropped");
  recording_writer_catch_up(&writer, journal);
  journal_cut(journal, 4);
  recording_writer_catch_up(&writer, journal);
  append_tick(journal, 4, "first");
  finish_writing(&writer, journal);

  Recording recording;
  assert_true(read_bytes(&recording, text.bytes, text.size));
  journal = recording.journal;
  assert_int_equal(journal->ticks, 5);
  const int mouse[] = {1, 1, 2, 4, 4};
  for (int step = 1; step < journal->length; step++) {
    assert_true(journal_step(journal, step).input.mouse.x == mouse[step - 1]);
    disk_log_begin_step(&journal->disk_log, step);
    assert_response(&journal->disk_log, step == 3 ? "second" : "first");
  }
  assert_int_equal(journal->checkpoints.count, 2);
  assert_int_equal(journal->checkpoints.items[1].position, 6);
  assert_int_equal(journal->checkpoints.items[1].hashes.physics, 4);
  recording_free(&recording);
  free(text.bytes);
}

TEST(an_hour_of_unchanging_input_is_one_run) {
  Journal *journal = journal_create("main.lua");
  for (int tick = 0; tick < 60 * 3600; tick++)
    journal_append(journal, &(Step){.kind = STEP_TICK, .input = input_defaults()}, (StepFlags){0}, 1);
  assert_int_equal(journal->runs.count + journal->inputs.count, 2);
  journal_destroy(journal);
}

TEST(the_longest_journal_is_counted_without_overflow) {
  enum { MANY = 2000000000 };
  Journal *journal = journal_create("main.lua");
  journal_append(journal, &(Step){.kind = STEP_TICK}, (StepFlags){0}, MANY);
  journal_append(journal, &(Step){.kind = STEP_RELOAD}, (StepFlags){0}, 1);
  journal_append(journal, &(Step){.kind = STEP_TICK}, (StepFlags){0}, 10);
  assert_int_equal(journal_ticks_before(journal, MANY + 6), MANY + 5);
  assert_int_equal(journal_position_of_tick(journal, MANY + 5), MANY + 6);
  journal_destroy(journal);
}

static Input busy_input(int tick) {
  Input input = input_defaults();
  if (tick % 3 == 0) return input;
  input_set_button(&input, input_pad_button(tick % PAD_COUNT, INPUT_PAD_RIGHT_TRIGGER), true);
  pad_axes_set(&input.pads.axes[tick % PAD_COUNT], PAD_RIGHT_Y, -0.5);
  input.pads.connected = (uint32_t)tick;
  input.wheel = tick / 2.0;
  input_add_text(&input, "0123456789", (size_t)tick);
  for (int id = 1; id <= tick; id++) *input_begin_touch(&input, 1) = (InputTouch){(uint32_t)id, 3, {id, 1}, {2, tick}};
  return input;
}

TEST(all_of_the_input_survives_a_file) {
  Text text;
  FILE *file = open_memstream(&text.bytes, &text.size);
  Journal *journal = journal_create("main.lua");
  journal_append(journal, &(Step){.kind = STEP_LOAD}, (StepFlags){0}, 1);
  for (int tick = 1; tick <= INPUT_TOUCH_COUNT; tick++)
    journal_append(journal, &(Step){.kind = STEP_TICK, .input = busy_input(tick)}, (StepFlags){0}, 1);
  RecordingWriter writer;
  recording_writer_begin(&writer, file, &(GameOptions){0}, journal->scene);
  finish_writing(&writer, journal);

  Recording recording;
  assert_true(read_bytes(&recording, text.bytes, text.size));
  for (int tick = 1; tick <= INPUT_TOUCH_COUNT; tick++) {
    Input read = journal_step(recording.journal, tick).input, written = busy_input(tick);
    assert_memory_equal(&read, &written, sizeof read);
  }
  recording_free(&recording);
  free(text.bytes);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(any_beginning_is_cut_short_and_never_damaged),
      cmocka_unit_test(any_changed_byte_is_refused),
      cmocka_unit_test(a_rewind_while_recording_leaves_the_run_as_it_ended),
      cmocka_unit_test(an_hour_of_unchanging_input_is_one_run),
      cmocka_unit_test(the_longest_journal_is_counted_without_overflow),
      cmocka_unit_test(all_of_the_input_survives_a_file),
  };
  return cmocka_run_group_tests(tests, load_sample, NULL);
}
