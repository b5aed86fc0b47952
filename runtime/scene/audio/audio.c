#include "audio_volumes.h"
#include "core/fields.h"
#include "registry/families.h"

typedef struct Audio {
  Component base;
  double volume, music_volume;
} Audio;

AudioVolumes scene_audio_volumes(const Scene *scene) {
  const Audio *audio = (const Audio *)singleton_of(scene, &audio_type);
  return (AudioVolumes){audio->volume, audio->volume * audio->music_volume};
}

static const Property properties[] = {
    {"volume", PROPERTY_NUMBER, PROPERTY_CLAMPED, .initial = {.number = 1}, .min = 0, .max = 1,
     .field = offsetof(Audio, volume)},
    {"musicVolume", PROPERTY_NUMBER, PROPERTY_CLAMPED, .initial = {.number = 1}, .min = 0, .max = 1,
     .field = offsetof(Audio, music_volume)},
};

const ComponentType audio_type = {
    .name = "Audio",
    .singleton_name = "Audio",
    .persistent = true,
    .properties = TABLE_OF(properties),
    .hooks = &(const ComponentHooks){.size = sizeof(Audio)},
};

const ComponentFamily family_audio = {.types = FAMILY_TYPES(&audio_type)};
