// Simulated time.
#include "state.h"

SceneTime scene_time(const Scene *scene) {
  const Clock *clock = &scene->clock;
  double dt = 1 / clock->tick_rate;
  return (SceneTime){clock->tick, clock->now, dt, clock->unscaled_now, dt, clock->paused};
}

void clock_begin_tick(Scene *scene) {
  Clock *clock = &scene->clock;
  if (clock->tick++ > 0) clock->unscaled_now += 1 / clock->tick_rate;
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
  scene->clock.stepped_at_rate = scene->clock.tick_rate;
  return 1 / scene->clock.stepped_at_rate;
}
