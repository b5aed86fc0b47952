// A sound in the device's format, decoded as it is needed. It repeats before it is resampled, so the resampler never
// sees a join.
#pragma once

#include "sound_reader.h"

typedef struct StereoFrame {
  int16_t left, right;
} StereoFrame;

typedef struct StreamSettings {
  bool loops;
  double loop_start; // seconds; one that is not within the sound counts as its beginning
  double ratio;      // frames given for each of the file's; 0 keeps its pitch exactly
} StreamSettings;

typedef struct SoundStream SoundStream;

// It takes the reader over.
SoundStream *sound_stream_create(SoundReader *reader, StreamSettings settings);
void sound_stream_destroy(SoundStream *stream);

// Returns how many frames it gave, which is less than `count` only at the end.
int sound_stream_read(SoundStream *stream, StereoFrame *frames, int count);
