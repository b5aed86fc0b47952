// The music: the current piece, and those that are still fading out.
//
// SDL_mixer decodes one piece as it plays, and cannot loop it from an exact frame. So a piece that has a loop point, or
// that fades in over a streamed one, is decoded whole instead.
#pragma once

#include <SDL_mixer.h>

#include "thread.h"
#include "voice.h"

enum { PIECE_COUNT = 4 };

// A zeroed one is free.
typedef struct Piece {
  Voice voice;
  Clip clip;         // empty if it is streamed
  Mix_Chunk *chunk;  // holds the clip's frames
  Mix_Music *stream; // NULL unless it is streamed
  char *bytes;       // that the stream reads: a copy, since a save frees the asset's own
  int version;       // of the asset, when it was read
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

// For the audio thread, under the lock. `output` holds what SDL_mixer has streamed, and gets all the music.
void music_mix(Music *music, double volume, StereoFrame *output, int count);
