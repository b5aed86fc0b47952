#include "session/recording/writer.h"

#include <zlib.h>

#include "little_endian.h"
#include "session/recording/format.h"

static void put_number(RecordingWriter *writer, uint64_t value, int size) {
  uint8_t bytes[sizeof value];
  little_endian_put(bytes, (size_t)size, value);
  for (int i = 0; i < size; i++) array_push(HEAP, writer->fields, bytes[i]);
}

static void put_double(RecordingWriter *writer, double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  put_number(writer, bits, 8);
}

static void put_vec2(RecordingWriter *writer, Vec2 value) {
  put_double(writer, value.x);
  put_double(writer, value.y);
}

static void put_text(RecordingWriter *writer, const char *text) {
  put_number(writer, text ? strlen(text) : 0, 4);
  for (; text && *text; text++) put_number(writer, (uint8_t)*text, 1);
}

static void write_checked(RecordingWriter *writer, const void *bytes, size_t size) {
  if (size == 0 || ferror(writer->file)) return;
  fwrite(bytes, 1, size, writer->file);
  writer->checksum = (uint32_t)crc32_z(writer->checksum, bytes, size);
}

static void write_u32(RecordingWriter *writer, uint32_t value) {
  uint8_t bytes[sizeof value];
  little_endian_put(bytes, sizeof bytes, value);
  write_checked(writer, bytes, sizeof bytes);
}

// A checksum is left out of later ones: a CRC over data and its own value is a constant, whatever the data was.
static void write_checksum(RecordingWriter *writer) {
  uint32_t checksum = writer->checksum;
  write_u32(writer, checksum);
  writer->checksum = checksum;
}

static void write_record(RecordingWriter *writer, RecordKind kind, const void *payload, size_t size) {
  write_checked(writer, &(uint8_t){(uint8_t)kind}, 1);
  write_u32(writer, (uint32_t)size);
  write_checksum(writer);
  write_checked(writer, payload, size);
  write_checksum(writer);
}

static void write_fields(RecordingWriter *writer, RecordKind kind) {
  write_record(writer, kind, writer->fields.items, (size_t)writer->fields.count);
  writer->fields.count = 0;
}

void recording_writer_begin(RecordingWriter *writer, FILE *file, const GameOptions *options, const char *scene) {
  *writer = (RecordingWriter){.file = file};
  write_checked(writer, RECORDING_MAGIC, RECORDING_MAGIC_SIZE);
  write_u32(writer, RECORDING_VERSION);
  write_checksum(writer);
  put_number(writer, options->seed, 8);
  put_number(writer, (uint64_t)options->start_time, 8);
  put_text(writer, PERIGEE_VERSION);
  put_text(writer, scene);
  put_number(writer, (uint64_t)options->param_count, 4);
  for (int i = 0; i < options->param_count; i++) put_text(writer, options->params[i]);
  put_number(writer, options->script_memory, 8);
  write_fields(writer, RECORD_GAME);
}

// Writes the blob if the file lacks it, and returns its number there.
static uint32_t write_blob(RecordingWriter *writer, const DiskLog *disk_log, int blob) {
  array_resize(HEAP, writer->blob_numbers, disk_log->blobs.count);
  int *number = &writer->blob_numbers.items[blob];
  if (*number == 0) {
    write_record(writer, RECORD_BLOB, disk_log->blobs.items[blob].bytes, disk_log->blobs.items[blob].size);
    *number = ++writer->blobs;
  }
  return (uint32_t)*number - 1;
}

static void write_response(RecordingWriter *writer, const DiskLog *disk_log, const DiskResponse *response) {
  uint32_t path = write_blob(writer, disk_log, response->path);
  uint32_t content = write_blob(writer, disk_log, response->content);
  put_number(writer, response->operation, 1);
  put_number(writer, response->failed, 1);
  put_number(writer, (uint64_t)response->from.repeat, 4);
  put_number(writer, path, 4);
  put_number(writer, content, 4);
  write_fields(writer, RECORD_RESPONSE);
}

// Puts those words of the buttons that are down, pressed and released.
static void put_buttons(RecordingWriter *writer, const Input *input, size_t first, size_t end) {
  const ButtonSet *sets[] = {&input->down, &input->pressed, &input->released};
  for (size_t set = 0; set < COUNT_OF(sets); set++)
    for (size_t word = first; word < end; word++) put_number(writer, sets[set]->words[word], 8);
}

static void put_axes(RecordingWriter *writer, const PadAxes *axes) {
  for (int axis = 0; axis < PAD_AXIS_COUNT; axis++) put_number(writer, (uint16_t)axes->thousandths[axis], 2);
}

static void put_controls(RecordingWriter *writer, const Input *input) {
  put_buttons(writer, input, 0, INPUT_RECORD_WORDS);
  put_axes(writer, &input->pads.axes[ANY_PAD]);
  put_double(writer, input->ui_width);
}

static void put_mouse(RecordingWriter *writer, const Input *input) {
  put_vec2(writer, input->mouse);
  put_vec2(writer, input->pointer);
}

static void put_mouse_delta(RecordingWriter *writer, const Input *input) { put_vec2(writer, input->mouse_delta); }

static void put_pads(RecordingWriter *writer, const Input *input) {
  put_number(writer, input->pads.connected, 1);
  put_buttons(writer, input, INPUT_RECORD_WORDS, COUNT_OF(input->down.words));
  for (int player = 1; player <= PAD_PLAYERS; player++) put_axes(writer, &input->pads.axes[player]);
}

static void put_wheel_and_text(RecordingWriter *writer, const Input *input) {
  put_double(writer, input->wheel);
  put_text(writer, input->text);
}

static void put_fingers(RecordingWriter *writer, const Input *input) {
  int count = input_touch_count(input);
  put_number(writer, (uint64_t)count, 1);
  for (const InputTouch *touch = input->touches; touch < input->touches + count; touch++) {
    put_number(writer, touch->id, 4);
    put_number(writer, touch->changes, 1);
    put_vec2(writer, touch->position);
    put_vec2(writer, touch->pointer);
  }
}

typedef void InputEncoder(RecordingWriter *writer, const Input *input);

// Writes a part of the input, unless the file's latest input gives the same bytes.
static void write_if_changed(RecordingWriter *writer, RecordKind kind, InputEncoder *put, const Input *input) {
  put(writer, input);
  size_t size = (size_t)writer->fields.count;
  put(writer, &writer->input);
  const uint8_t *bytes = writer->fields.items;
  if ((size_t)writer->fields.count != 2 * size || memcmp(bytes, bytes + size, size) != 0)
    write_record(writer, kind, bytes, size);
  writer->fields.count = 0;
}

// The file's input starts as zeros. No tick's width is zero, so the first tick gets the input record that it must have.
static void write_input(RecordingWriter *writer, const Input *input) {
  write_if_changed(writer, RECORD_INPUT, put_controls, input);
  write_if_changed(writer, RECORD_MOUSE, put_mouse, input);
  write_if_changed(writer, RECORD_MOUSE_DELTA, put_mouse_delta, input);
  write_if_changed(writer, RECORD_PADS, put_pads, input);
  write_if_changed(writer, RECORD_WHEEL_AND_TEXT, put_wheel_and_text, input);
  write_if_changed(writer, RECORD_FINGERS, put_fingers, input);
  writer->input = *input;
}

static void put_edit(RecordingWriter *writer, const GameEdit *edit) {
  put_number(writer, edit->kind, 1);
  put_number(writer, edit->at_once, 1);
  put_number(writer, (uint64_t)edit->object, 8);
  put_number(writer, (uint32_t)edit->component, 4);
  put_vec2(writer, vec3_xy(edit->anchor));
  put_vec2(writer, vec3_xy(edit->target));
  put_text(writer, edit->field);
  put_text(writer, edit->text);
  if (edit->kind == EDIT_DRAG3) put_vec2(writer, (Vec2){edit->anchor.z, edit->target.z});
}

// Writes the steps up to `end`, which are alike.
static void write_steps(RecordingWriter *writer, const Journal *journal, int end) {
  static const RecordKind kinds[] = {
      [STEP_LOAD] = RECORD_LOAD, [STEP_TICK] = RECORD_TICKS, [STEP_RELOAD] = RECORD_RELOAD, [STEP_EDIT] = RECORD_EDIT};
  Step step = journal_step(journal, writer->steps);
  StepFlags flags = journal_flags(journal, writer->steps);
  if (step.kind == STEP_TICK) write_input(writer, &step.input);
  put_number(writer, (flags.failed ? STEP_FAILED_BIT : 0U) | (flags.timed_out ? STEP_TIMED_OUT_BIT : 0U), 1);
  if (step.kind == STEP_TICK) put_number(writer, (uint64_t)(end - writer->steps), 4);
  if (step.kind == STEP_EDIT) put_edit(writer, &step.edit);
  write_fields(writer, kinds[step.kind]);
  writer->steps = end;
}

// Returns the position of the first checkpoint that is not yet written.
static int write_due_checkpoints(RecordingWriter *writer, const Journal *journal) {
  for (; writer->checkpoints < journal->checkpoints.count; writer->checkpoints++) {
    const Checkpoint *checkpoint = &journal->checkpoints.items[writer->checkpoints];
    if (checkpoint->position > writer->steps) return checkpoint->position;
    put_number(writer, checkpoint->hashes.physics, 8);
    put_number(writer, checkpoint->hashes.scripts, 8);
    write_fields(writer, RECORD_CHECKPOINT);
  }
  return journal->length;
}

// Returns the step of the first response that is not yet written.
static int write_due_responses(RecordingWriter *writer, const Journal *journal) {
  for (; writer->responses < journal->disk_log.changes.count; writer->responses++) {
    const DiskResponse *response = &journal->disk_log.changes.items[writer->responses];
    if (response->from.step > writer->steps) return response->from.step;
    write_response(writer, &journal->disk_log, response);
  }
  return journal->length;
}

// Returns the step of the first statement that is not yet written.
static int write_due_statements(RecordingWriter *writer, const Journal *journal) {
  for (; writer->statements < journal->statements.count; writer->statements++) {
    const DebugStatement *statement = &journal->statements.items[writer->statements];
    if (statement->step > writer->steps) return statement->step;
    put_number(writer, (uint64_t)statement->position.errors, 4);
    put_number(writer, (uint64_t)statement->position.lines, 8);
    put_number(writer, (uint64_t)statement->position.instructions, 8);
    put_number(writer, (uint32_t)statement->frame + 1U, 4);
    put_text(writer, statement->text);
    write_fields(writer, RECORD_STATEMENT);
  }
  return journal->length;
}

void recording_writer_catch_up(RecordingWriter *writer, const Journal *journal) {
  if (journal->length < writer->steps) {
    put_number(writer, (uint64_t)journal->length, 4);
    write_fields(writer, RECORD_UNDO);
    writer->steps = journal->length;
    writer->responses = MIN(writer->responses, journal->disk_log.changes.count);
    writer->statements = MIN(writer->statements, journal->statements.count);
    writer->checkpoints = MIN(writer->checkpoints, journal->checkpoints.count);
  }
  for (;;) {
    int next_checkpoint = write_due_checkpoints(writer, journal);
    if (writer->steps == journal->length) return;
    int next_response = write_due_responses(writer, journal);
    int next_statement = write_due_statements(writer, journal);
    int run_end = journal_run_end(journal, journal_run_of(journal, writer->steps));
    write_steps(writer, journal, MIN(MIN(run_end, next_statement), MIN(next_checkpoint, next_response)));
  }
}

void recording_writer_end(RecordingWriter *writer) {
  write_fields(writer, RECORD_END);
  array_free(HEAP, writer->fields);
  array_free(HEAP, writer->blob_numbers);
}
