#include "voices.h"

#include <math.h>

// From full volume to silence in 256 frames, or about 5 ms.
#define GAIN_STEP (1.0 / 256)

static void stop(Voice *voice) {
  voice->stopping = true;
  if (voice->position == 0) voice->clip = NULL; // nothing has been heard that would need fading
}

static Voice *choose_voice(Voices *voices) {
  Voice *oldest = NULL;
  for (Voice *voice = voices->all; voice < voices->all + VOICE_COUNT; voice++) {
    if (!voice->clip) return voice;
    bool expendable = !voice->play.loop || voice->stopping;
    if (expendable && (!oldest || voice->play.voice < oldest->play.voice)) oldest = voice;
  }
  return oldest;
}

void voices_play(Voices *voices, const AudioCommand *play, const Clip *clip) {
  for (Voice *voice = voices->all; voice < voices->all + VOICE_COUNT; voice++)
    if (voice->clip == clip && audio_replaces_loop(play, &voice->play)) stop(voice);
  Voice *chosen = choose_voice(voices);
  if (chosen) *chosen = (Voice){.play = *play, .clip = clip, .gain = play->volume};
}

void voices_adjust(Voices *voices, const AudioCommand *adjustment) {
  for (Voice *voice = voices->all; voice < voices->all + VOICE_COUNT; voice++) {
    if (voice->play.voice != adjustment->voice) continue;
    voice->play.volume = adjustment->volume;
    voice->play.pitch = adjustment->pitch;
    if (voice->position == 0) voice->gain = adjustment->volume;
  }
}

void voices_stop(Voices *voices, uint64_t id) {
  for (Voice *voice = voices->all; voice < voices->all + VOICE_COUNT; voice++)
    if (voice->play.voice == id) stop(voice);
}

void voices_end_scene(Voices *voices) {
  for (Voice *voice = voices->all; voice < voices->all + VOICE_COUNT; voice++)
    if (voice->play.loop && !voice->play.from_file) stop(voice);
}

// Returns whether the voice has another frame to give.
static bool find_next_frame(Voice *voice) {
  int count = voice->clip->count;
  if (voice->position >= count && voice->play.loop && count > 0) voice->position = fmod(voice->position, count);
  return voice->position < count && !(voice->stopping && voice->gain == 0);
}

static void add_frame(Voice *voice, double *left, double *right) {
  const Clip *clip = voice->clip;
  int index = (int)voice->position;
  StereoFrame at_end = voice->play.loop ? clip->frames[0] : (StereoFrame){0};
  StereoFrame from = clip->frames[index], to = index + 1 < clip->count ? clip->frames[index + 1] : at_end;
  double between = voice->position - index;
  *left += voice->gain * (from.left + (to.left - from.left) * between);
  *right += voice->gain * (from.right + (to.right - from.right) * between);
  voice->position += voice->play.pitch;
  double volume = voice->stopping ? 0 : voice->play.volume;
  voice->gain = CLAMP(volume, voice->gain - GAIN_STEP, voice->gain + GAIN_STEP);
}

static int16_t to_sample(double sum) { return (int16_t)CLAMP(sum, INT16_MIN, INT16_MAX); }

void voices_mix(Voices *voices, StereoFrame *output, int count) {
  for (StereoFrame *frame = output; frame < output + count; frame++) {
    double left = frame->left, right = frame->right;
    for (Voice *voice = voices->all; voice < voices->all + VOICE_COUNT; voice++) {
      if (voice->clip && !find_next_frame(voice)) voice->clip = NULL;
      if (voice->clip) add_frame(voice, &left, &right);
    }
    *frame = (StereoFrame){to_sample(left), to_sample(right)};
  }
}
