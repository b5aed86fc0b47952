// The sizes in a WAV file's header. libsndfile takes a file that was cut short for a shorter sound, so they are checked
// here.
#pragma once

#include "common.h"

typedef struct WavSizes {
  bool is_cut;
  int64_t stated_frames; // from the `fact` chunk, or 0
} WavSizes;

// A program that writes to a pipe cannot know the sizes, and leaves them zero or huge. They are then set to fit the
// file.
WavSizes wav_header_settle(uint8_t *bytes, size_t size);
