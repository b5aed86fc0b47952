// The order of a tick.
#include "clock.h"
#include "state.h"

static TickResult step_physics(Scene *scene, PhysicsStepper *stepper, const ScriptHost *host) {
  double started = clock_ms(), dt = clock_step(scene);
  bool complete = true;
  FAMILIES_CALL(scene, before_step, scene, dt);
  for (int i = 0; i < scene->family_count; i++) {
    if (!scene->families[i]->step) continue;
    StepOutcome outcome;
    while ((outcome = scene->families[i]->step(scene, stepper, dt)) == STEP_UNDONE) {
      double paused = clock_ms();
      FAMILIES_CALL(scene, prepare_retry, scene, host);
      started += clock_ms() - paused;
    }
    complete &= outcome == STEP_DONE;
  }
  for (int i = scene->family_count - 1; i >= 0; i--) {
    if (scene->families[i]->after_step) scene->families[i]->after_step(scene);
  }
  scene->clock.finished_steps++;
  return (TickResult){clock_ms() - started, !complete};
}

TickResult scene_tick(Scene *scene, PhysicsStepper *stepper, const Input *input, const ScriptHost *host) {
  TickResult result = {0};
  clock_begin_tick(scene);
  host->run_phase(host->context, TICK_START);
  clock_hold_scale(scene);
  host->run_phase(host->context, TICK_TIMERS);
  host->run_phase(host->context, TICK_EARLY_UPDATE);
  // Pausing in fixedUpdate does not skip this tick's step, because forces have already been added for it.
  if (!scene_time(scene).paused) {
    host->run_phase(host->context, TICK_FIXED_UPDATE);
    result = step_physics(scene, stepper, host);
    FAMILIES_CALL(scene, report_step, scene, host);
    FAMILIES_CALL(scene, deliver_events, scene, host);
  }
  FAMILIES_CALL(scene, before_late_update, scene, input);
  host->run_phase(host->context, TICK_LATE_UPDATE);
  int done = run_destroy_callbacks(scene, host, 0);
  FAMILIES_CALL(scene, before_draw, scene, input);
  host->run_phase(host->context, TICK_DRAW);
  host->run_phase(host->context, TICK_DRAW_UI);
  run_destroy_callbacks(scene, host, done);
  release_destroyed(scene, host);
  clock_end_tick(scene);
  scene->last_serial_of_finished_tick = scene->last_serial;
  return result;
}
