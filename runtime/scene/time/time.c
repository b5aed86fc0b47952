// Time, and the settings of a Scene description, which include how fast it ticks.
#include "core/fields.h"
#include "registry/families.h"
#include "time_types.h"

typedef struct SceneSettings {
  Component base;
  double tick_rate;
  int reload;
} SceneSettings;

typedef struct Time {
  Component base;
  bool paused;
  double scale;
} Time;

static void apply_time(Scene *scene, void *owner) {
  const Time *time = owner;
  scene->clock.paused = time->paused;
  scene->clock.scale = time->scale;
}

static void sync_time(Scene *scene, Component *time) { apply_time(scene, time); }

static void apply_tick_rate(Scene *scene, void *settings) {
  scene->clock.tick_rate = ((const SceneSettings *)settings)->tick_rate;
}

static void sync_settings(Scene *scene, Component *settings) { apply_tick_rate(scene, settings); }

static Value get_tick(Scene *scene, void *time) {
  (void)time;
  return (Value){.number = (double)scene->clock.tick};
}

static Value get_now(Scene *scene, void *time) {
  (void)time;
  return (Value){.number = scene->clock.now};
}

static Value get_dt(Scene *scene, void *time) {
  (void)time;
  return (Value){.number = scene_time(scene).dt};
}

static Value get_unscaled_now(Scene *scene, void *time) {
  (void)time;
  return (Value){.number = scene_time(scene).unscaled_now};
}

static Value get_unscaled_dt(Scene *scene, void *time) {
  (void)time;
  return (Value){.number = scene_time(scene).unscaled_dt};
}

static const Property time_properties[] = {
    {"tick", PROPERTY_INTEGER, PROPERTY_READ_ONLY, .get = get_tick},
    {"now", PROPERTY_NUMBER, PROPERTY_READ_ONLY, .get = get_now},
    {"dt", PROPERTY_NUMBER, PROPERTY_READ_ONLY, .get = get_dt},
    {"paused", PROPERTY_BOOLEAN, .initial = {.boolean = false}, .field = offsetof(Time, paused), .apply = apply_time},
    {"scale", PROPERTY_NUMBER, PROPERTY_CLAMPED, .initial = {.number = 1}, .min = 0, .max = 100,
     .field = offsetof(Time, scale), .apply = apply_time},
    {"unscaledNow", PROPERTY_NUMBER, PROPERTY_READ_ONLY, .get = get_unscaled_now},
    {"unscaledDt", PROPERTY_NUMBER, PROPERTY_READ_ONLY, .get = get_unscaled_dt},
};

const ComponentType time_type = {
    .name = "Time",
    .singleton_name = "Time",
    .properties = TABLE_OF(time_properties),
    .hooks = &(const ComponentHooks){.size = sizeof(Time), .sync = sync_time},
};

static const char *const reload_choices[] = {"patch", "restart", NULL};

static const Property scene_properties[] = {
    {"tickRate", PROPERTY_NUMBER, .initial = {.number = 60}, .min = 1, .max = 10000,
     .field = offsetof(SceneSettings, tick_rate), .apply = apply_tick_rate},
    {"reload", PROPERTY_CHOICE, .initial = {.choice = 0}, .choices = reload_choices,
     .field = offsetof(SceneSettings, reload)},
};

const ComponentType scene_settings_type = {
    .name = "Scene",
    .singleton_name = "Scene",
    .properties = TABLE_OF(scene_properties),
    .hooks = &(const ComponentHooks){.size = sizeof(SceneSettings), .sync = sync_settings},
};

const ComponentFamily family_time = {.types = FAMILY_TYPES(&time_type, &scene_settings_type)};
