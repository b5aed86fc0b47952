#include "audio_device.h"

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "audio_volumes.h"
#include "browser.h"
#include "heap.h"
#include "music.h"
#include "standard_streams.h"
#include "thread.h"
#include "voices.h"

// A browser mixes between frames, so its buffer must last for longer than one.
enum { CHANNELS = 2, BUFFER_FRAMES = IN_BROWSER ? 2048 : 512 };

typedef struct DecodedSound {
  const Asset *asset;
  int version;
  bool loops;
  Clip clip;
} DecodedSound;

typedef enum DeviceState { DEVICE_UNTRIED, DEVICE_OPEN, DEVICE_MISSING } DeviceState;

struct AudioDevice {
  DeviceState state;
  ARRAY(DecodedSound *) sounds;
  SDL_AudioDeviceID id;
  // Guards the rest, and the clips.
  Mutex *lock;
  Music music;
  Voices voices;
  AudioVolumes volumes;
  bool paused;
};

AudioDevice *audio_device_create(void) {
  AudioDevice *audio = heap_alloc(sizeof *audio);
  audio->lock = audio->music.lock = mutex_create();
  if (!audio->lock) fatal("out of memory");
  return audio;
}

void audio_device_destroy(AudioDevice *audio) {
  if (audio->state == DEVICE_OPEN) {
    SDL_CloseAudioDevice(audio->id);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
  }
  music_free(&audio->music);
  array_each (sound, audio->sounds) {
    clip_free(&(*sound)->clip);
    free(*sound);
  }
  array_free(HEAP, audio->sounds);
  mutex_destroy(audio->lock);
  free(audio);
}

// Runs on SDL's audio thread.
static void mix(void *context, Uint8 *buffer, int size) {
  AudioDevice *audio = context;
  StereoFrame *frames = (StereoFrame *)buffer;
  int count = size / (int)sizeof *frames;
  mutex_lock(audio->lock);
  if (audio->paused) {
    memset(buffer, 0, (size_t)size);
  } else {
    music_mix(&audio->music, audio->volumes.music, frames, count);
    voices_mix(&audio->voices, audio->volumes.sounds, frames, count);
  }
  mutex_unlock(audio->lock);
}

static bool open_output(void *context) {
  AudioDevice *audio = context;
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return false;
  SDL_AudioSpec format = {.freq = FRAMES_PER_SECOND,
                          .format = AUDIO_S16SYS,
                          .channels = CHANNELS,
                          .samples = BUFFER_FRAMES,
                          .callback = mix,
                          .userdata = audio};
  audio->id = SDL_OpenAudioDevice(NULL, false, &format, NULL, 0);
  if (!audio->id) SDL_QuitSubSystem(SDL_INIT_AUDIO);
  return audio->id;
}

static void open_device(AudioDevice *audio) {
  // Where there is no device, ALSA writes a page of complaints to standard error.
  audio->state = standard_error_silence(open_output, audio) ? DEVICE_OPEN : DEVICE_MISSING;
  if (audio->state == DEVICE_OPEN)
    SDL_PauseAudioDevice(audio->id, false);
  else
    fputs("perigee: there is no sound device, so the game is silent\n", stderr);
}

static void decode(AudioDevice *audio, DecodedSound *sound) {
  const Asset *asset = sound->asset;
  sound->version = asset->version;
  Clip clip;
  const char *problem = clip_decode(&asset->content, sound->loops, &clip);
  if (problem) {
    fprintf(stderr, "%s: cannot play it: %s\n", asset->path, problem);
    return;
  }
  mutex_lock(audio->lock);
  Clip old = sound->clip;
  sound->clip = clip;
  mutex_unlock(audio->lock);
  clip_free(&old);
}

static const Clip *clip_of(AudioDevice *audio, const Asset *asset, bool loops) {
  array_each (sound, audio->sounds)
    if ((*sound)->asset == asset && (*sound)->loops == loops) return &(*sound)->clip;
  DecodedSound *sound = heap_alloc(sizeof *sound);
  *sound = (DecodedSound){.asset = asset, .loops = loops};
  array_push(HEAP, audio->sounds, sound);
  decode(audio, sound);
  return &sound->clip;
}

static void command_voices(AudioDevice *audio, const AudioCommand *command) {
  // Effects from before the first click would otherwise all be heard at that click.
  if (IN_BROWSER && command->action == AUDIO_PLAY && !command->loop && !browser_allows_sound()) return;
  const Clip *clip = command->action == AUDIO_PLAY ? clip_of(audio, command->sound, command->loop) : NULL;
  mutex_lock(audio->lock);
  switch (command->action) {
  case AUDIO_PLAY: voices_play(&audio->voices, command, clip); break;
  case AUDIO_ADJUST: voices_adjust(&audio->voices, command); break;
  case AUDIO_STOP: voices_stop(&audio->voices, command->voice, command->fade); break;
  case AUDIO_END_SCENE: voices_end_scene(&audio->voices); break;
  default: break;
  }
  mutex_unlock(audio->lock);
}

static void set_paused(AudioDevice *audio, bool paused) {
  mutex_lock(audio->lock);
  audio->paused = paused;
  mutex_unlock(audio->lock);
}

void audio_device_update(AudioDevice *audio, Scene *scene, const AudioCommand *commands, int count, bool paused) {
  if (audio->state == DEVICE_UNTRIED && count > 0) open_device(audio);
  if (audio->state != DEVICE_OPEN) return;
  if (paused) set_paused(audio, true); // first, so that the commands below are not heard for a moment
  mutex_lock(audio->lock);
  audio->volumes = scene_audio_volumes(scene);
  mutex_unlock(audio->lock);
  array_each (sound, audio->sounds)
    if ((*sound)->asset->version > 0 && (*sound)->version != (*sound)->asset->version) decode(audio, *sound);
  music_update(&audio->music);
  for (int i = 0; i < count; i++) {
    command_voices(audio, &commands[i]);
    music_command(&audio->music, &commands[i]);
  }
  set_paused(audio, paused);
}
