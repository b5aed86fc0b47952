// One playback of a sound or a piece of music: its position, and the gain that its volume, pan and fade give it.
#pragma once

#include "audio_command.h"
#include "sound/clip.h"

// A frame that is being summed.
typedef struct Mix {
  double left, right;
} Mix;

typedef struct Voice {
  AudioCommand play; // with the latest volume, pitch and pan
  const Clip *clip;  // NULL if the voice is free
  double position;   // in frames
  Mix gain;          // follows the volume and pan gradually, since a jump would click
  double fade;       // from 0 to 1
  double fade_step;  // in each frame; it is negative once the voice is stopping
  bool is_heard;
} Voice;

Voice voice_start(const AudioCommand *play, const Clip *clip);
void voice_adjust(Voice *voice, const AudioCommand *adjustment);
// It fades out over that many seconds, and never so fast that it clicks.
void voice_stop(Voice *voice, double fade);
static inline bool voice_is_stopping(const Voice *voice) { return voice->fade_step < 0; }

// Both add one frame to `mix`, and free the voice when it ends. `volume` multiplies the voice's own. The first takes
// the frame from the voice's clip.
void voice_add_next(Voice *voice, double volume, Mix *mix);
void voice_add(Voice *voice, Mix frame, double volume, Mix *mix);

static inline Mix mix_of(StereoFrame frame) { return (Mix){frame.left, frame.right}; }

static inline StereoFrame mix_to_frame(Mix mix) {
  return (StereoFrame){(int16_t)CLAMP(mix.left, INT16_MIN, INT16_MAX), (int16_t)CLAMP(mix.right, INT16_MIN, INT16_MAX)};
}
