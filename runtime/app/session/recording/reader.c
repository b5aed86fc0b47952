#include "session/recording/reader.h"

#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>

#include "little_endian.h"
#include "os_error.h"
#include "session/recording/format.h"
#include "session/recording/record_stream.h"

enum { AXIS_LIMIT = 1000 };

typedef struct RecordingReader {
  Recording *recording;
  RecordStream stream;
  size_t taken;   // of the payload
  bool malformed; // the record is invalid, although its checksum matches
  IntArray blobs; // the journal's index of each in the file
  Input input;
  bool has_input;
} RecordingReader;

static bool require(RecordingReader *reader, bool condition) {
  reader->malformed |= !condition;
  return !reader->malformed;
}

// Returns NULL past the payload's end.
static const uint8_t *take_bytes(RecordingReader *reader, size_t size) {
  if (!require(reader, size <= reader->stream.size - reader->taken)) return NULL;
  reader->taken += size;
  return reader->stream.payload + reader->taken - size;
}

static uint64_t take_number(RecordingReader *reader, size_t size) {
  const uint8_t *bytes = take_bytes(reader, size);
  return bytes ? little_endian_get(bytes, size) : 0;
}

static int take_within(RecordingReader *reader, size_t size, int low, int high) {
  int64_t value = (int64_t)take_number(reader, size);
  return require(reader, value >= low && value <= high) ? (int)value : 0;
}

static double take_double(RecordingReader *reader) {
  uint64_t bits = take_number(reader, 8);
  double value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

static Vec2 take_vec2(RecordingReader *reader) {
  double x = take_double(reader);
  return (Vec2){x, take_double(reader)};
}

// It lasts as long as the journal.
static const char *take_text(RecordingReader *reader) {
  size_t size = take_number(reader, 4);
  const uint8_t *bytes = take_bytes(reader, size);
  if (!bytes || !require(reader, !memchr(bytes, 0, size))) return "";
  DiskLog *disk_log = &reader->recording->journal->disk_log;
  int blob = disk_log_intern(disk_log, (const char *)bytes, size);
  return disk_log->blobs.items[blob].bytes;
}

static int take_blob(RecordingReader *reader) {
  int number = take_within(reader, 4, 0, reader->blobs.count - 1);
  return reader->malformed ? 0 : reader->blobs.items[number];
}

static void read_game(RecordingReader *reader) {
  Recording *recording = reader->recording;
  recording->seed = take_number(reader, 8);
  recording->start_time = (int64_t)take_number(reader, 8);
  snprintf(recording->release, sizeof recording->release, "%s", take_text(reader));
  for (const char *letter = recording->release; *letter; letter++) require(reader, *letter >= ' ' && *letter <= '~');
  journal_set_scene(recording->journal, take_text(reader));
  for (uint64_t left = take_number(reader, 4); left > 0 && !reader->malformed; left--) {
    const char *param = take_text(reader);
    require(reader, param[0] != '=' && strchr(param, '='));
    array_push(HEAP, recording->params, param);
  }
  if (reader->stream.size - reader->taken >= 8) recording->script_memory = take_number(reader, 8);
}

static void read_blob(RecordingReader *reader) {
  DiskLog *disk_log = &reader->recording->journal->disk_log;
  array_push(HEAP, reader->blobs, disk_log_intern(disk_log, (const char *)reader->stream.payload, reader->stream.size));
}

static void read_response(RecordingReader *reader) {
  Journal *journal = reader->recording->journal;
  DiskResponse response = {.from.step = journal->length};
  response.operation = (DiskOperation)take_within(reader, 1, 0, DISK_OPERATION_COUNT - 1);
  response.failed = take_within(reader, 1, 0, 1);
  response.from.repeat = take_within(reader, 4, 0, INT_MAX);
  response.path = take_blob(reader);
  response.content = take_blob(reader);
  if (!reader->malformed) disk_log_add(&journal->disk_log, response);
}

// Takes those words of the buttons that are down, pressed and released.
static void take_buttons(RecordingReader *reader, size_t first, size_t end) {
  ButtonSet *sets[] = {&reader->input.down, &reader->input.pressed, &reader->input.released};
  for (size_t set = 0; set < COUNT_OF(sets); set++)
    for (size_t word = first; word < end; word++) sets[set]->words[word] = take_number(reader, 8);
}

static void take_axes(RecordingReader *reader, PadAxes *axes) {
  for (int axis = 0; axis < PAD_AXIS_COUNT; axis++) {
    int16_t value = (int16_t)take_number(reader, 2);
    require(reader, value >= -AXIS_LIMIT && value <= AXIS_LIMIT);
    axes->thousandths[axis] = value;
  }
}

static void read_input(RecordingReader *reader) {
  Input *input = &reader->input;
  take_buttons(reader, 0, INPUT_RECORD_WORDS);
  take_axes(reader, &input->pads.axes[ANY_PAD]);
  input->ui_width = take_double(reader);
  reader->has_input = require(reader, isfinite(input->ui_width) && input->ui_width > 0);
}

static void read_mouse(RecordingReader *reader) {
  reader->input.mouse = take_vec2(reader);
  reader->input.pointer = take_vec2(reader);
}

static void read_pads(RecordingReader *reader) {
  PadStates *pads = &reader->input.pads;
  pads->connected = (uint32_t)take_within(reader, 1, 0, (1 << PAD_COUNT) - 1);
  take_buttons(reader, INPUT_RECORD_WORDS, COUNT_OF(reader->input.down.words));
  for (int player = 1; player <= PAD_PLAYERS; player++) take_axes(reader, &pads->axes[player]);
}

static void read_wheel_and_text(RecordingReader *reader) {
  Input *input = &reader->input;
  input->wheel = take_double(reader);
  const char *text = take_text(reader);
  memset(input->text, 0, sizeof input->text);
  input_add_text(input, text, strlen(text));
  require(reader, isfinite(input->wheel) && strcmp(input->text, text) == 0);
}

static void read_fingers(RecordingReader *reader) {
  InputTouch *touches = memset(reader->input.touches, 0, sizeof reader->input.touches);
  int count = take_within(reader, 1, 0, INPUT_TOUCH_COUNT);
  for (InputTouch *touch = touches; touch < touches + count; touch++) {
    touch->id = (uint32_t)take_number(reader, 4);
    touch->changes = (uint32_t)take_within(reader, 1, 0, TOUCH_PRESSED | TOUCH_RELEASED);
    touch->position = take_vec2(reader);
    touch->pointer = take_vec2(reader);
    require(reader, touch->id > 0);
  }
}

static bool is_finite(Vec2 point) { return isfinite(point.x) && isfinite(point.y); }

static void read_mouse_delta(RecordingReader *reader) {
  reader->input.mouse_delta = take_vec2(reader);
  require(reader, is_finite(reader->input.mouse_delta));
}

static void take_edit(RecordingReader *reader, GameEdit *edit) {
  edit->kind = (EditKind)take_within(reader, 1, 0, EDIT_STATEMENT);
  edit->at_once = take_within(reader, 1, 0, 1);
  edit->object = (int64_t)take_number(reader, 8);
  edit->component = (int32_t)take_number(reader, 4);
  require(reader, edit->object >= 0 && edit->component >= EDIT_OBJECT_ITSELF);
  Vec2 anchor = take_vec2(reader);
  Vec2 target = take_vec2(reader);
  edit->field = take_text(reader);
  edit->text = take_text(reader);
  Vec2 both_z = edit->kind == EDIT_DRAG3 ? take_vec2(reader) : (Vec2){0, 0};
  require(reader, is_finite(anchor) && is_finite(target) && is_finite(both_z));
  edit->anchor = (Vec3){anchor.x, anchor.y, both_z.x};
  edit->target = (Vec3){target.x, target.y, both_z.y};
}

static bool needs_load(const Journal *journal) {
  return journal->length == 0 ||
         (array_last(journal->runs).kind == STEP_LOAD && array_last(journal->runs).flags.failed);
}

static void read_steps(RecordingReader *reader, StepKind kind) {
  Journal *journal = reader->recording->journal;
  Step step = {.kind = kind};
  uint64_t bits = take_number(reader, 1);
  int count = kind == STEP_TICK ? take_within(reader, 4, 1, INT_MAX) : 1;
  if (kind == STEP_TICK && require(reader, reader->has_input)) step.input = reader->input;
  if (kind == STEP_EDIT) take_edit(reader, &step.edit);
  if (require(reader, count < INT_MAX - journal->length && (kind == STEP_LOAD || !needs_load(journal))))
    journal_append(journal, &step, (StepFlags){bits & STEP_FAILED_BIT, bits & STEP_TIMED_OUT_BIT}, count);
}

static void read_statement(RecordingReader *reader) {
  DebugStatement statement = {0};
  statement.position.errors = take_within(reader, 4, 0, INT_MAX);
  statement.position.lines = (int64_t)take_number(reader, 8);
  statement.position.instructions = (int64_t)take_number(reader, 8);
  statement.frame = take_within(reader, 4, 0, INT_MAX) - 1;
  statement.text = take_text(reader);
  if (require(reader, statement.position.lines >= 0 && statement.position.instructions >= 0))
    journal_add_statement(reader->recording->journal, statement);
}

static void read_checkpoint(RecordingReader *reader) {
  Journal *journal = reader->recording->journal;
  Checkpoint checkpoint = {.position = journal->length};
  checkpoint.hashes.physics = take_number(reader, 8);
  checkpoint.hashes.scripts = take_number(reader, 8);
  int previous = journal->checkpoints.count > 0 ? array_last(journal->checkpoints).position : 0;
  if (require(reader, checkpoint.position > previous)) array_push(HEAP, journal->checkpoints, checkpoint);
}

static void read_undo(RecordingReader *reader) {
  Journal *journal = reader->recording->journal;
  int position = take_within(reader, 4, 0, journal->length - 1);
  if (!reader->malformed) journal_cut(journal, position);
}

// Returns false for a kind that is unknown and may not be skipped.
static bool read_record(RecordingReader *reader, bool is_first) {
  uint8_t kind = reader->stream.kind;
  reader->taken = 0;
  if (!require(reader, is_first == (kind == RECORD_GAME))) return true;
  switch (kind) {
  case RECORD_GAME: read_game(reader); break;
  case RECORD_BLOB: read_blob(reader); break;
  case RECORD_RESPONSE: read_response(reader); break;
  case RECORD_INPUT: read_input(reader); break;
  case RECORD_MOUSE: read_mouse(reader); break;
  case RECORD_MOUSE_DELTA: read_mouse_delta(reader); break;
  case RECORD_PADS: read_pads(reader); break;
  case RECORD_WHEEL_AND_TEXT: read_wheel_and_text(reader); break;
  case RECORD_FINGERS: read_fingers(reader); break;
  case RECORD_LOAD: read_steps(reader, STEP_LOAD); break;
  case RECORD_TICKS: read_steps(reader, STEP_TICK); break;
  case RECORD_RELOAD: read_steps(reader, STEP_RELOAD); break;
  case RECORD_EDIT: read_steps(reader, STEP_EDIT); break;
  case RECORD_STATEMENT: read_statement(reader); break;
  case RECORD_CHECKPOINT: read_checkpoint(reader); break;
  case RECORD_UNDO: read_undo(reader); break;
  case RECORD_END: require(reader, reader->recording->journal->length > 0); break;
  default: return kind >= 'a' && kind <= 'z';
  }
  return true;
}

__attribute__((format(printf, 2, 3))) static bool refuse(RecordingReader *reader, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(reader->recording->problem, sizeof reader->recording->problem, format, arguments);
  va_end(arguments);
  return false;
}

static bool refuse_damaged(RecordingReader *reader, const char *how) {
  return refuse(reader, "it is damaged: the record at byte %" PRIu64 " %s", reader->stream.start, how);
}

static bool accept_cut(RecordingReader *reader) {
  Journal *journal = reader->recording->journal;
  if (ferror(reader->stream.file)) return refuse(reader, "%s", os_error_text(os_last_error()));
  if (reader->stream.bytes_read == 0) return refuse(reader, "it is empty");
  if (journal->length == 0) return refuse(reader, "it is cut short, before its scene is loaded");
  reader->recording->cut_short = true;
  return true;
}

static bool read_records(RecordingReader *reader) {
  for (bool is_first = true; reader->stream.kind != RECORD_END; is_first = false) {
    ChunkStatus status = record_stream_read_record(&reader->stream);
    if (status == CHUNK_TRUNCATED) return accept_cut(reader);
    if (status == CHUNK_DAMAGED) return refuse_damaged(reader, "does not match its checksum");
    if (!read_record(reader, is_first))
      return refuse(reader, "it needs a newer Perigee: it has a record of kind %d", reader->stream.kind);
    if (reader->malformed) return refuse_damaged(reader, "makes no sense");
  }
  return fgetc(reader->stream.file) == EOF || refuse_damaged(reader, "marks the end, but more follows");
}

static bool read_file(RecordingReader *reader) {
  uint32_t version = 0;
  ChunkStatus status = record_stream_read_header(&reader->stream, &version);
  if (status == CHUNK_WRONG_MAGIC) return refuse(reader, "it is not a Perigee recording");
  if (status == CHUNK_TRUNCATED) return accept_cut(reader);
  if (version > RECORDING_VERSION)
    return refuse(reader, "it needs a newer Perigee%s: its format is version %" PRIu32 ", and this one reads up to %d",
                  status == CHUNK_DAMAGED ? ", or is damaged" : "", version, RECORDING_VERSION);
  if (status == CHUNK_DAMAGED || version == 0) return refuse(reader, "it is damaged in its header");
  return read_records(reader);
}

bool recording_read(Recording *recording, FILE *file) {
  *recording = (Recording){.journal = journal_create("")};
  recording->journal->files = FILES_SEALED;
  RecordingReader reader = {.recording = recording, .stream.file = file};
  bool accepted = read_file(&reader);
  journal_drop_unfinished_step(recording->journal);
  record_stream_free(&reader.stream);
  array_free(HEAP, reader.blobs);
  return accepted;
}

void recording_free(Recording *recording) {
  journal_destroy(recording->journal);
  array_free(HEAP, recording->params);
}

GameOptions recording_options(const Recording *recording, GameOptions options) {
  options.seed = recording->seed;
  options.start_time = recording->start_time;
  if (recording->script_memory >= GAME_MIN_SCRIPT_MEMORY)
    options.script_memory = MIN(options.script_memory, recording->script_memory);
  options.params = recording->params.items;
  options.param_count = recording->params.count;
  return options;
}
