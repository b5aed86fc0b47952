// Simulated time.
#include "state.h"

// Physics divides by dt, so a smaller scale than this stops time instead.
#define MIN_RUNNING_SCALE 1e-3
// Steps per simulated second. It equals the lowest tick rate.
#define MIN_STEP_RATE 1.0

static double scale_of(const Clock *clock) { return clock->holds_scale ? clock->held_scale : clock->scale; }
static bool is_frozen(const Clock *clock) { return scale_of(clock) < MIN_RUNNING_SCALE; }

static double step_rate(const Clock *clock) {
  return is_frozen(clock) ? clock->tick_rate : MAX(clock->tick_rate / scale_of(clock), MIN_STEP_RATE);
}

SceneTime scene_time(const Scene *scene) {
  const Clock *clock = &scene->clock;
  double step_dt = 1 / step_rate(clock);
  return (SceneTime){.tick = clock->tick,
                     .now = clock->now,
                     .dt = is_frozen(clock) ? 0 : step_dt,
                     .step_dt = step_dt,
                     .unscaled_now = clock->unscaled_now,
                     .unscaled_dt = 1 / clock->tick_rate,
                     .paused = clock->paused || is_frozen(clock)};
}

// Counts one step at that rate, and returns the new time.
static double advance(Stopwatch *watch, double now, double rate) {
  if (rate != watch->rate) *watch = (Stopwatch){.origin = now, .rate = rate};
  watch->steps++;
  return watch->origin + (double)watch->steps / watch->rate;
}

void clock_begin_tick(Scene *scene) {
  Clock *clock = &scene->clock;
  clock->tick++;
  clock->holds_scale = false;
  if (clock->ticked_at_rate > 0)
    clock->unscaled_now = advance(&clock->unscaled, clock->unscaled_now, clock->ticked_at_rate);
  if (clock->stepped_at_rate > 0) clock->now = advance(&clock->scaled, clock->now, clock->stepped_at_rate);
  clock->stepped_at_rate = 0;
}

void clock_hold_scale(Scene *scene) {
  scene->clock.held_scale = scene->clock.scale;
  scene->clock.holds_scale = true;
}

double clock_step(Scene *scene) {
  scene->clock.stepped_at_rate = step_rate(&scene->clock);
  return 1 / scene->clock.stepped_at_rate;
}

void clock_end_tick(Scene *scene) {
  Clock *clock = &scene->clock;
  clock->holds_scale = false;
  clock->ticked_at_rate = clock->tick_rate;
  clock->finished_ticks = clock->tick;
}
