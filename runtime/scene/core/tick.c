// The order of a tick.
#include "clock.h"
#include "state.h"

// Adds its time, without that of scripts, to the result.
static void step_world(Scene *scene, bool is_3d, PhysicsStepper *stepper, const ScriptHost *host, double dt,
                       TickResult *result) {
  double started = clock_ms();
  const ComponentFamily *const *first = scene->families, *const *end = first + scene->family_count;
  for (const ComponentFamily *const *family = first; family < end; family++) {
    if ((*family)->steps_in_3d == is_3d && (*family)->before_step) (*family)->before_step(scene, dt);
  }
  for (const ComponentFamily *const *family = first; family < end; family++) {
    if ((*family)->steps_in_3d != is_3d || !(*family)->step) continue;
    StepOutcome outcome;
    while ((outcome = (*family)->step(scene, stepper, dt)) == STEP_UNDONE) {
      double paused = clock_ms();
      FAMILIES_CALL(scene, prepare_retry, scene, host);
      started += clock_ms() - paused;
    }
    result->out_of_memory |= outcome != STEP_DONE;
  }
  for (const ComponentFamily *const *family = end; family > first;) {
    family--;
    if ((*family)->steps_in_3d == is_3d && (*family)->after_step) (*family)->after_step(scene);
  }
  result->physics_ms += clock_ms() - started;
}

static TickResult step_physics(Scene *scene, PhysicsStepper *stepper, const ScriptHost *host) {
  TickResult result = {0};
  double dt = clock_step(scene);
  step_world(scene, false, stepper, host, dt, &result);
  step_world(scene, true, stepper, host, dt, &result);
  scene->clock.finished_steps++;
  return result;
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
