#include "voice.h"

#include <math.h>

// From full volume to silence in 256 frames, or about 5 ms.
#define GAIN_STEP (1.0 / 256)

static double step_of_fade(double seconds) { return 1 / MAX(seconds * FRAMES_PER_SECOND, 1 / GAIN_STEP); }

Voice voice_start(const AudioCommand *play, const Clip *clip) {
  return (Voice){.play = *play, .clip = clip, .fade = play->fade > 0 ? 0 : 1, .fade_step = step_of_fade(play->fade)};
}

void voice_adjust(Voice *voice, const AudioCommand *adjustment) {
  voice->play.volume = adjustment->volume;
  voice->play.pitch = adjustment->pitch;
  voice->play.pan = adjustment->pan;
}

// A second stop can shorten a fade, but not lengthen it.
void voice_stop(Voice *voice, double fade) {
  voice->fade_step = MIN(voice->fade_step, -step_of_fade(fade));
  if (!voice->is_heard && fade == 0) voice->clip = NULL; // there is nothing that would need fading
}

static double approach(double from, double to) { return CLAMP(to, from - GAIN_STEP, from + GAIN_STEP); }

// Panning turns the far side down and leaves the near one alone, so a centred sound plays at its own level.
void voice_add(Voice *voice, Mix frame, double volume, Mix *mix) {
  double level = voice->play.volume * volume, pan = voice->play.pan;
  Mix wanted = {level * MIN(1 - pan, 1), level * MIN(1 + pan, 1)};
  voice->gain = voice->is_heard
                    ? (Mix){approach(voice->gain.left, wanted.left), approach(voice->gain.right, wanted.right)}
                    : wanted;
  voice->is_heard = true;
  mix->left += voice->fade * voice->gain.left * frame.left;
  mix->right += voice->fade * voice->gain.right * frame.right;
  voice->fade = MIN(voice->fade + voice->fade_step, 1);
  if (voice->fade <= 0) voice->clip = NULL;
}

// Returns whether the voice has another frame to give.
static bool find_next_frame(Voice *voice) {
  int count = voice->clip->count;
  if (voice->position >= count && voice->play.loop && count > 0) {
    int first = voice->clip->loop_frame;
    voice->position = first + fmod(voice->position - first, count - first);
  }
  return voice->position < count;
}

static StereoFrame frame_after(const Voice *voice, int index) {
  if (index + 1 < voice->clip->count) return voice->clip->frames[index + 1];
  return voice->play.loop ? voice->clip->frames[voice->clip->loop_frame] : (StereoFrame){0};
}

void voice_add_next(Voice *voice, double volume, Mix *mix) {
  if (!find_next_frame(voice)) {
    voice->clip = NULL;
    return;
  }
  int index = (int)voice->position;
  StereoFrame from = voice->clip->frames[index], to = frame_after(voice, index);
  double between = voice->position - index;
  voice->position += voice->play.pitch;
  voice_add(voice, (Mix){from.left + (to.left - from.left) * between, from.right + (to.right - from.right) * between},
            volume, mix);
}
