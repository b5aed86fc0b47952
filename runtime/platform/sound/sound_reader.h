// Decodes a sound file of any format to stereo, at the file's own rate. It needs no device, so a game fails in the
// same way with one and without.
#pragma once

#include "codec.h"

typedef struct FloatFrame {
  float sides[2]; // left and right, from -1 to 1
} FloatFrame;

typedef struct SoundReader SoundReader;

// It copies the file, since a save frees an asset's bytes. Returns NULL after it has set `problem`.
SoundReader *sound_reader_open(const AssetContent *file, const char **problem);
void sound_reader_close(SoundReader *reader);
SoundFormat sound_reader_format(const SoundReader *reader);

// Returns how many frames it gave, which is less than `count` only at the end.
int sound_reader_read(SoundReader *reader, FloatFrame *frames, int count);
void sound_reader_seek(SoundReader *reader, int64_t frame);

AssetDecoder check_sound;
