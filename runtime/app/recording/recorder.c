#include "recording/recorder.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "heap.h"
#include "report.h"

bool recorder_accepts_path(const char *path) {
  const char *ending = strrchr(path, '.');
  if (!ending || strcmp(ending, ".lua") != 0 || access(path, F_OK) != 0) return true;
  report("--record would overwrite the script %s; name a file such as run.rec", path);
  return false;
}

static void fail(Recorder *recorder) {
  if (!recorder->failed) report("cannot write %s: %s", recorder->path, strerror(errno));
  recorder->failed = true;
}

static bool has_just_loaded(const Journal *journal) {
  int last = journal->length - 1;
  return last >= 0 && journal_step(journal, last).kind == STEP_LOAD && !journal_marks(journal, last).failed;
}

static void begin_file(Recorder *recorder) {
  FILE *file = fopen(recorder->path, "wb");
  if (file)
    recording_writer_begin(&recorder->writer, file, recorder->options, recorder->journal->scene);
  else
    fail(recorder);
}

static void write_news(void *context, const Journal *journal) {
  Recorder *recorder = context;
  if (!recorder->failed && !recorder->writer.file && has_just_loaded(journal)) begin_file(recorder);
  if (recorder->failed || !recorder->writer.file) return;
  recording_writer_catch_up(&recorder->writer, journal);
  if (fflush(recorder->writer.file) != 0 || ferror(recorder->writer.file)) fail(recorder);
}

void recorder_open(Recorder *recorder, const char *path, const GameOptions *options, Journal *journal) {
  *recorder = (Recorder){.path = path, .options = options, .journal = journal};
  journal->listener = (JournalListener){.changed = write_news, .context = recorder};
}

static bool end_file(RecordingWriter *writer) {
  recording_writer_end(writer);
  bool written = !ferror(writer->file);
  return fclose(writer->file) == 0 && written;
}

bool recorder_close(Recorder *recorder) {
  write_news(recorder, recorder->journal);
  recorder->journal->listener = (JournalListener){0};
  if (recorder->writer.file && !end_file(&recorder->writer)) fail(recorder);
  if (!recorder->writer.file && !recorder->failed)
    report("%s was not written, since the scene did not load", recorder->path);
  return !recorder->failed;
}

static FILE *create_unused(char *name, size_t size) {
  for (int number = 1;; number++) {
    snprintf(name, size, "perigee-%d.rec", number);
    FILE *file = fopen(name, "wbx");
    if (file || errno != EEXIST) return file;
  }
}

static bool save_whole(FILE *file, const Journal *journal, const GameOptions *options) {
  RecordingWriter writer;
  recording_writer_begin(&writer, file, options, journal->scene);
  recording_writer_catch_up(&writer, journal);
  return end_file(&writer);
}

char *recording_save_new(const Journal *journal, const GameOptions *options) {
  char name[32];
  FILE *file = create_unused(name, sizeof name);
  char *words = file && save_whole(file, journal, options)
                    ? heap_format("saved a recording of %d ticks as %s", journal->ticks, name)
                    : heap_format("cannot write %s: %s", name, strerror(errno));
  report("%s", words);
  return words;
}
