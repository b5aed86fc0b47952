// The one piece of music, which SDL_mixer decodes as it plays. A zeroed one is silent.
#pragma once

#include <SDL_mixer.h>

#include "audio_command.h"

typedef struct Music {
  AudioCommand play; // with the latest volume
  Mix_Music *stream; // NULL when there is none
  char *bytes;       // that it reads: a copy, since a save frees the asset's own
  int version;       // of the asset, when that was copied
} Music;

void music_play(Music *music, const AudioCommand *play);
void music_set_volume(Music *music, double volume);
void music_stop(Music *music);
// Starts the piece again if its file has been saved.
void music_follow_saves(Music *music);
