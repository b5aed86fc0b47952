// What each library that decodes sound is made to look like.
#pragma once

#include "assets.h"
#include "memory_file.h"

enum { FRAMES_PER_SECOND = 44100 }; // of the device
enum { MAX_SOUND_CHANNELS = 8, MAX_SOUND_SECONDS = 20 * 60 };

typedef struct SoundFormat {
  long rate; // hertz
  int channels;
  int64_t frames;
  bool is_length_estimated;
  bool is_lossy;       // its ends are only near to what was encoded
  const char *warning; // NULL, or what will not be played
} SoundFormat;

typedef struct SoundCodec {
  size_t state_size; // the state is zeroed at first, and never moves
  // The bytes outlive the state, and the codec may change them. Returns NULL, or a phrase that says what is wrong.
  const char *(*open)(void *state, char *bytes, size_t size, SoundFormat *format);
  // Gives up to `count` frames, with their channels in the order of a WAV file. Returns 0 at the end.
  int (*read)(void *state, float *samples, int count);
  void (*seek)(void *state, int64_t frame);
  void (*close)(void *state); // also after a failure to open
} SoundCodec;

extern const SoundCodec wav_codec, flac_codec, ogg_codec, mp3_codec, module_codec;
