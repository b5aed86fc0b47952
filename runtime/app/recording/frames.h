// Takes a recording's bytes apart into its header and checked records, without knowing what they mean.
#pragma once

#include <stdio.h>

#include "common.h"

typedef enum FrameStatus {
  FRAME_WHOLE,
  FRAME_CUT,     // the file ends, or cannot be read, before the frame does
  FRAME_DAMAGED, // a check does not match
  FRAME_FOREIGN, // of the header alone
} FrameStatus;

// Set `file` and zero the rest.
typedef struct Frames {
  FILE *file;
  uint32_t check;
  uint64_t bytes_read;
  uint64_t start; // of the latest record, in the file
  uint8_t kind;
  uint8_t *payload;
  size_t size, capacity;
} Frames;

FrameStatus frames_read_header(Frames *frames, uint32_t *version);
FrameStatus frames_read_record(Frames *frames);
void frames_free(Frames *frames);
