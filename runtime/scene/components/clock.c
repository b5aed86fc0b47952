// Time, and the settings of a Scene description, which include how fast it ticks.
#include "fields.h"

typedef struct SceneSettings {
  Component base;
  double tick_rate;
  int reload;
} SceneSettings;

typedef struct Time {
  Component base;
  bool paused;
} Time;

static double tick_rate(const Scene *scene) {
  return ((const SceneSettings *)singleton_of(scene, &scene_settings_type))->tick_rate;
}

SceneTime scene_time(const Scene *scene) {
  const Time *time = (const Time *)singleton_of(scene, &time_type);
  return (SceneTime){scene->clock.tick, scene->clock.now, 1 / tick_rate(scene), time->paused};
}

void clock_begin_tick(Scene *scene) {
  Clock *clock = &scene->clock;
  clock->tick++;
  if (clock->stepped_at_rate == 0) return;
  if (clock->stepped_at_rate != clock->rate) {
    clock->origin = clock->now;
    clock->rate = clock->stepped_at_rate;
    clock->steps = 0;
  }
  clock->steps++;
  clock->now = clock->origin + (double)clock->steps / clock->rate;
  clock->stepped_at_rate = 0;
}

double clock_step(Scene *scene) {
  scene->clock.stepped_at_rate = tick_rate(scene);
  return 1 / scene->clock.stepped_at_rate;
}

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

static const Property time_properties[] = {
    {"tick", PROPERTY_INTEGER, PROPERTY_READ_ONLY, .get = get_tick},
    {"now", PROPERTY_NUMBER, PROPERTY_READ_ONLY, .get = get_now},
    {"dt", PROPERTY_NUMBER, PROPERTY_READ_ONLY, .get = get_dt},
    {"paused", PROPERTY_BOOLEAN, .initial = {.boolean = false}, .field = offsetof(Time, paused)},
};

const ComponentType time_type = {
    .name = "Time",
    .singleton_name = "Time",
    .properties = TABLE_OF(time_properties),
    .hooks = &(const ComponentHooks){.size = sizeof(Time)},
};

static const char *const reload_choices[] = {"patch", "restart", NULL};

static const Property scene_properties[] = {
    {"tickRate", PROPERTY_NUMBER, .initial = {.number = 60}, .min = 1, .max = 10000,
     .field = offsetof(SceneSettings, tick_rate)},
    {"reload", PROPERTY_CHOICE, .initial = {.choice = 0}, .choices = reload_choices,
     .field = offsetof(SceneSettings, reload)},
};

const ComponentType scene_settings_type = {
    .name = "Scene",
    .singleton_name = "Scene",
    .properties = TABLE_OF(scene_properties),
    .hooks = &(const ComponentHooks){.size = sizeof(SceneSettings)},
};
