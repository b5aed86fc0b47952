#include "session/recording/recorder.h"

#include <stdlib.h>

#include "file.h"
#include "heap.h"
#include "report.h"

bool recorder_accepts_path(const char *path) {
  const char *ending = strrchr(path, '.');
  if (!ending || strcmp(ending, ".lua") != 0 || !file_exists(path)) return true;
  report("--record would overwrite the script %s; name a file such as run.rec", path);
  return false;
}

static void check(Recorder *recorder, OsError error) {
  if (!error || recorder->failed) return;
  report("cannot write %s: %s", recorder->path, os_error_text(error));
  recorder->failed = true;
}

static bool has_just_loaded(const Journal *journal) {
  int last = journal->length - 1;
  return last >= 0 && journal_step(journal, last).kind == STEP_LOAD && !journal_flags(journal, last).failed;
}

static void begin_file(Recorder *recorder) {
  FILE *file = fopen(recorder->path, "wb");
  if (file)
    recording_writer_begin(&recorder->writer, file, recorder->options, recorder->journal->scene);
  else
    check(recorder, os_last_error());
}

static void write_new_steps(void *context, const Journal *journal) {
  Recorder *recorder = context;
  if (!recorder->failed && !recorder->writer.file && has_just_loaded(journal)) begin_file(recorder);
  if (recorder->failed || !recorder->writer.file) return;
  recording_writer_catch_up(&recorder->writer, journal);
  check(recorder, file_flush(recorder->writer.file));
}

void recorder_open(Recorder *recorder, const char *path, const GameOptions *options, Journal *journal) {
  *recorder = (Recorder){.path = path, .options = options, .journal = journal};
  journal->listener = (JournalListener){.changed = write_new_steps, .context = recorder};
}

static OsError end_file(RecordingWriter *writer) {
  recording_writer_end(writer);
  return file_close(writer->file);
}

bool recorder_close(Recorder *recorder) {
  write_new_steps(recorder, recorder->journal);
  recorder->journal->listener = (JournalListener){0};
  if (recorder->writer.file) check(recorder, end_file(&recorder->writer));
  if (!recorder->writer.file && !recorder->failed)
    report("%s was not written, since the scene did not load", recorder->path);
  return !recorder->failed;
}

static FILE *create_unused(char *name, size_t size) {
  for (int number = 1;; number++) {
    snprintf(name, size, "perigee-%d.rec", number);
    FILE *file = file_create_new(name);
    if (file || os_last_error() != OS_ERROR_EXISTS) return file;
  }
}

static OsError save_whole(FILE *file, const Journal *journal, const GameOptions *options) {
  RecordingWriter writer;
  recording_writer_begin(&writer, file, options, journal->scene);
  recording_writer_catch_up(&writer, journal);
  return end_file(&writer);
}

char *recording_save_new(const Journal *journal, const GameOptions *options) {
  char name[32];
  FILE *file = create_unused(name, sizeof name);
  OsError error = file ? save_whole(file, journal, options) : os_last_error();
  if (file && error) file_remove(name);
  char *words = error ? heap_format("cannot write %s: %s", name, os_error_text(error))
                      : heap_format("saved a recording of %d ticks as %s", journal->ticks, name);
  report("%s", words);
  return words;
}
