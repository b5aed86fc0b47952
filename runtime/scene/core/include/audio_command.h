// Commands from scripts to the audio device. They have no replies, so a run never depends on that device.
#pragma once

#include "assets.h"

enum { VOICE_COUNT = 64 }; // not counting the music

typedef enum AudioAction {
  AUDIO_PLAY,
  AUDIO_PLAY_MUSIC,
  AUDIO_ADJUST, // a voice's volume, pitch and pan
  AUDIO_STOP,   // a voice
  AUDIO_STOP_MUSIC,
  AUDIO_END_SCENE, // stops the loops that the scene started
} AudioAction;

typedef struct AudioCommand {
  AudioAction action;
  uint64_t voice; // identifies one playback of a sound or of music; counts from 1
  const Asset *sound;
  double volume, pitch;
  double pan;        // from -1 at the left to 1 at the right
  double fade;       // seconds over which it starts or stops
  double loop_start; // seconds into a piece of music at which it begins again
  bool loop;
  bool from_file; // started at a file's top level: it outlives scenes, until that file runs again
} AudioCommand;

typedef ARRAY(AudioCommand) AudioCommands;

// Whether `play` replaces `earlier`, because both loop the same sound from a file's top level.
static inline bool audio_replaces_loop(const AudioCommand *play, const AudioCommand *earlier) {
  return earlier->action == AUDIO_PLAY && play->sound == earlier->sound && play->loop && play->from_file &&
         earlier->loop && earlier->from_file;
}
