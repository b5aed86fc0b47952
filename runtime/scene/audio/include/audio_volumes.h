// The singleton that holds Audio.volume and Audio.musicVolume.
#pragma once

#include "component.h"

extern const ComponentType audio_type;

// What each sound's, and each piece of music's, own volume is multiplied by.
typedef struct AudioVolumes {
  double sounds, music;
} AudioVolumes;

AudioVolumes scene_audio_volumes(const Scene *scene);
