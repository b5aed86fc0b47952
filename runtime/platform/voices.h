// The sounds that are playing, and their sum. SDL_mixer's channels cannot change pitch, so these take their place.
#pragma once

#include "audio_command.h"

typedef struct StereoFrame {
  int16_t left, right;
} StereoFrame;

// A decoded sound, at the device's rate.
typedef struct Clip {
  const StereoFrame *frames;
  int count;
} Clip;

typedef struct Voice {
  AudioCommand play; // with the latest volume and pitch
  const Clip *clip;  // NULL if the voice is free
  double position;   // in frames
  double gain;       // follows the volume gradually, since a jump would click
  bool stopping;
} Voice;

// A zeroed one is silent.
typedef struct Voices {
  Voice all[VOICE_COUNT];
} Voices;

// With no voice free it replaces the oldest sound that does not loop, or else does nothing. The clip's content may be
// replaced between two calls of voices_mix.
void voices_play(Voices *voices, const AudioCommand *play, const Clip *clip);
void voices_adjust(Voices *voices, const AudioCommand *adjustment);
void voices_stop(Voices *voices, uint64_t id);
void voices_end_scene(Voices *voices);

// Adds the next `count` frames to what `output` holds.
void voices_mix(Voices *voices, StereoFrame *output, int count);
