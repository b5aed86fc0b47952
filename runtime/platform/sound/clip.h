// A sound that is decoded whole, in the device's format.
#pragma once

#include "sound_stream.h"

typedef struct Clip {
  const StereoFrame *frames;
  int count;
  int loop_frame; // the one that follows the last, if it repeats
} Clip;

// A clip that `loops` is made to repeat with no click, and runs on a little past the sound's end. Returns NULL, or a
// phrase that says what is wrong.
const char *clip_decode(const AssetContent *file, bool loops, Clip *clip);
void clip_free(Clip *clip);
