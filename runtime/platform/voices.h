// The sounds that are playing, and their sum.
#pragma once

#include "voice.h"

// A zeroed one is silent.
typedef struct Voices {
  Voice all[VOICE_COUNT];
} Voices;

// With no voice free it replaces the oldest sound that does not loop, or else does nothing. The clip's content may be
// replaced between two calls of voices_mix.
void voices_play(Voices *voices, const AudioCommand *play, const Clip *clip);
void voices_adjust(Voices *voices, const AudioCommand *adjustment);
void voices_stop(Voices *voices, uint64_t id, double fade);
void voices_end_scene(Voices *voices);

// Adds the next `count` frames to what `output` holds. `volume` multiplies each sound's own.
void voices_mix(Voices *voices, double volume, StereoFrame *output, int count);
