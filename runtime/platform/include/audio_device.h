// The sound device. It is opened when the first sound is played; if there is none, that is said once and all is silent.
#pragma once

#include "audio_command.h"
#include "scene_ids.h"

typedef struct AudioDevice AudioDevice;

AudioDevice *audio_device_create(void);
// Call it before the window closes, and before the assets that it has played are freed.
void audio_device_destroy(AudioDevice *audio);

// Call it every frame. It carries out the commands, and reloads the sounds whose files have been saved. While `paused`,
// every sound keeps its position.
void audio_device_update(AudioDevice *audio, Scene *scene, const AudioCommand *commands, int count, bool paused);
