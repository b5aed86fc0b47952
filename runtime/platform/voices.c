#include "voices.h"

static Voice *choose_voice(Voices *voices) {
  Voice *oldest = NULL;
  for (Voice *voice = voices->all; voice < voices->all + VOICE_COUNT; voice++) {
    if (!voice->clip) return voice;
    bool expendable = !voice->play.loop || voice_is_stopping(voice);
    if (expendable && (!oldest || voice->play.voice < oldest->play.voice)) oldest = voice;
  }
  return oldest;
}

void voices_play(Voices *voices, const AudioCommand *play, const Clip *clip) {
  for (Voice *voice = voices->all; voice < voices->all + VOICE_COUNT; voice++)
    if (voice->clip == clip && audio_replaces_loop(play, &voice->play)) voice_stop(voice, 0);
  Voice *chosen = choose_voice(voices);
  if (chosen) *chosen = voice_start(play, clip);
}

void voices_adjust(Voices *voices, const AudioCommand *adjustment) {
  for (Voice *voice = voices->all; voice < voices->all + VOICE_COUNT; voice++)
    if (voice->play.voice == adjustment->voice) voice_adjust(voice, adjustment);
}

void voices_stop(Voices *voices, uint64_t id, double fade) {
  for (Voice *voice = voices->all; voice < voices->all + VOICE_COUNT; voice++)
    if (voice->play.voice == id) voice_stop(voice, fade);
}

// A loop that is already fading out is left to finish.
void voices_end_scene(Voices *voices) {
  for (Voice *voice = voices->all; voice < voices->all + VOICE_COUNT; voice++)
    if (voice->play.loop && !voice->play.from_file && !voice_is_stopping(voice)) voice_stop(voice, 0);
}

void voices_mix(Voices *voices, double volume, StereoFrame *output, int count) {
  for (StereoFrame *frame = output; frame < output + count; frame++) {
    Mix mix = mix_of(*frame);
    for (Voice *voice = voices->all; voice < voices->all + VOICE_COUNT; voice++)
      if (voice->clip) voice_add_next(voice, volume, &mix);
    *frame = mix_to_frame(mix);
  }
}
