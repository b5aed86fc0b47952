// The music: the current piece, and those that are still fading out.
// Each is decoded as it plays.
#pragma once

#include "thread.h"
#include "voice.h"

enum { PIECE_COUNT = 4, PIECE_BUFFER_FRAMES = 256 };

// A zeroed one is free.
typedef struct Piece {
  Voice voice;
  SoundStream *stream;
  StereoFrame buffer[PIECE_BUFFER_FRAMES];
  Clip clip;   // the frames in `buffer`
  int taken;   // how many of them have been mixed
  int version; // of the asset, when it was read
} Piece;

typedef struct Music {
  Mutex *lock; // the audio device's, which guards every change to a piece
  Piece pieces[PIECE_COUNT];
  Piece *current; // NULL after a stop
} Music;

// These take the lock themselves.
void music_command(Music *music, const AudioCommand *command);
// Frees the pieces that have ended, and starts the current one again if its file has been saved.
void music_update(Music *music);
void music_free(Music *music);

// For the audio thread, under the lock. It fills `output`.
void music_mix(Music *music, double volume, StereoFrame *output, int count);
