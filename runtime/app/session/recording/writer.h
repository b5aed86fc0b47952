// Turns a journal into a recording's bytes, all at once or as it grows.
#pragma once

#include <stdio.h>

#include "session/recording/journal.h"

typedef struct RecordingWriter {
  FILE *file;
  uint32_t checksum;     // of all that has been written
  ARRAY(uint8_t) fields; // of the record being made
  IntArray blob_numbers; // for each of the journal's blobs, one more than its number in the file, or 0
  int blobs, steps, responses, statements, checkpoints; // how many the file has
  Input input;                                          // as the file has it
} RecordingWriter;

// A failure to write shows in ferror(file). Nothing is written after it, so the file is cut short and has no hole.
void recording_writer_begin(RecordingWriter *writer, FILE *file, const GameOptions *options, const char *scene);
// Writes what is new. Call it after every journal_cut, before the journal grows again.
void recording_writer_catch_up(RecordingWriter *writer, const Journal *journal);
// Marks the recording as complete and frees the writer. The file stays open.
void recording_writer_end(RecordingWriter *writer);
