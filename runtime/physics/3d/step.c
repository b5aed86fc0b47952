// One step of a 3D world, as the list of its phases.
#include "3d/collision/narrow_phase.h"
#include "3d/collision/pairs.h"
#include "3d/collision/triggers.h"
#include "3d/dynamics/partial_steps.h"
#include "3d/dynamics/solver.h"
#include "3d/verlet/particle_solver.h"
#include "clock.h"
#include "core/sleep.h"
#include "core/steppers.h"
#include "physics3_query.h"

// In the units of Stepper3.work.
enum { PREDICTION_BUDGET = 6000000 };

static bool is_held_awake(const World3 *world, int index) {
  EACH_JOINT3_END(world, index, end) {
    int other = world->joints.items[end / 2].body[!(end % 2)];
    if (other != NONE && body3_is_dynamic(&world->bodies.items[other]) && body3_is_awake(&world->bodies.items[other]))
      return true;
  }
  return false;
}

// A body that is jointed to an awake one wakes again here, and one that touches an awake one in the narrow phase.
static void put_forced_sleepers(World3 *world, IntArray *bodies) {
  bodies->count = 0;
  array_each (id, world->forced_sleepers) {
    if (!physics3_body_valid(world, *id)) continue;
    const Body3 *body = &world->bodies.items[id->index];
    if (!body3_is_awake(body) || body->forced_asleep_step != world->step + 1) continue;
    sleep3_put(world, &id->index, 1);
    array_push(HEAP, *bodies, id->index);
  }
  world->forced_sleepers.count = 0;
  array_each (body, *bodies)
    if (is_held_awake(world, *body)) sleep3_wake(world, *body);
}

static void apply_edits(World3 *world, Stepper3 *stepper, double dt) {
  array_each (body, world->stale_masses) body3_update_mass(world, *body);
  world->stale_masses.count = 0;
  put_forced_sleepers(world, &stepper->gathered);
  forces3_begin_step(world, dt);
}

// If a breaking joint has reset one sleep timer since the solver ran, no body sleeps in this step.
static void put_still_bodies(World3 *world, Stepper3 *stepper) {
  IntArray still = stepper3_gather(stepper, FOUND_STILL);
  array_each (body, still)
    if (!sleep_timer_expired(world->bodies.items[*body].still_time)) return;
  sleep3_put(world, still.items, still.count);
}

static void end_phase(Stepper3 *stepper, StepPhase phase, double *since) {
  double now = clock_ms();
  stepper->phase_ms[phase] += now - *since;
  *since = now;
}

// One call of physics3_world_step.
typedef struct StepRun {
  World3 *world;
  Stepper3 *stepper;
  double dt, since;
  bool is_complete; // the arena has had room
} StepRun;

static void set_share(const StepRun *run, double share, bool ends_step) {
  run->stepper->share = share;
  run->stepper->dt = run->dt * share;
  run->stepper->ends_step = ends_step;
}

static void find_pairs(StepRun *run) {
  run->is_complete &= pairs3_update(run->stepper);
  end_phase(run->stepper, PHASE_PAIRS, &run->since);
}

static void collide(StepRun *run) {
  narrow_phase3_update(run->stepper);
  end_phase(run->stepper, PHASE_COLLIDE, &run->since);
}

// `taken` is the share of the step that the scope's bodies have behind them, if they are subcycled.
static void solve(StepRun *run, bool are_subcycled, double taken) {
  particle_loads_apply(run->world, true);
  are_subcycled ? partial_step_solve(run->stepper, taken) : solver3_step(run->stepper);
  particle_loads_apply(run->world, false);
  end_phase(run->stepper, PHASE_SOLVE, &run->since);
}

static void follow_and_report(StepRun *run) {
  pairs3_follow_bodies(run->stepper);
  triggers3_update(run->stepper);
  end_phase(run->stepper, PHASE_FINISH, &run->since);
}

// Returns whether any had to catch up.
static bool gather_subcycled(StepRun *run, double share, bool ends_step) {
  bool lags = subcycling_extend(run->stepper);
  if (lags) {
    set_share(run, run->world->progress.taken, false);
    solve(run, true, 0);
    follow_and_report(run);
  }
  scope_of_subcycled(run->stepper);
  set_share(run, share, ends_step);
  return lags;
}

static void collide_subcycled(StepRun *run, double share, bool ends_step) {
  gather_subcycled(run, share, ends_step);
  do find_pairs(run);
  while (gather_subcycled(run, share, ends_step));
  collide(run);
  gather_subcycled(run, share, ends_step);
}

// Moves every body to the end of the step. Returns false if it has to stop for rules first.
static bool move_in_parts(StepRun *run) {
  StepProgress *progress = &run->world->progress;
  for (;; progress->parts++, progress->serial++) {
    collide_subcycled(run, 1 - progress->taken, true);
    double share = run->is_complete ? partial_step_share(run->stepper) : 1;
    if (share < 1) collide_subcycled(run, share * (1 - progress->taken), false);
    if (rules3_interrupt(run->world)) return false;
    solve(run, true, progress->taken);
    if (share == 1) break;
    follow_and_report(run);
    progress->taken += run->stepper->share;
  }
  scope_of_others(run->stepper);
  set_share(run, 1, true);
  solve(run, false, 0);
  return true;
}

// After a stop for rules, it goes on from the part that was stopped.
static bool move_bodies(StepRun *run) {
  if (run->world->progress.parts > 0) return move_in_parts(run);
  progress3_reset(run->world);
  find_pairs(run);
  collide(run);
  if (run->is_complete && subcycling_begin(run->stepper)) return move_in_parts(run);
  if (rules3_interrupt(run->world)) return false;
  solve(run, false, 0);
  return true;
}

bool physics3_world_step(World3 *world, PhysicsStepper *shared, double dt) {
  Stepper3 *stepper = stepper_for_3d(shared);
  StepRun run = {world, stepper, dt, clock_ms(), true};
  stepper->world = world;
  stepper->scope = NULL;
  set_share(&run, 1, true);
  apply_edits(world, stepper, dt);
  if (!move_bodies(&run)) {
    forces3_undo_moves(world);
    return run.is_complete;
  }

  stepper->scope = NULL;
  subcycling_show_whole_step(world, true);
  stepper->work += particle_solver3_step(&stepper->particles, world, dt);
  subcycling_show_whole_step(world, false);
  forces3_end_step(world);
  end_phase(stepper, PHASE_VERLET, &run.since);

  follow_and_report(&run);
  subcycling_finish(stepper);
  joints3_break(world, &stepper->sorter);
  put_still_bodies(world, stepper);
  world->step++;
  world->progress.serial++;
  world->last_dt = dt;
  end_phase(stepper, PHASE_FINISH, &run.since);
  return run.is_complete && !arena_exhausted(world->arena);
}

bool physics3_predict(const World3 *world, PhysicsStepper *shared, const Prediction3 *prediction, Pose3 *poses) {
  PhysicsStepper *own = stepper_for_predictions(shared);
  Stepper3 *stepper = stepper_for_3d(own);
  World3 copy;
  world3_copy(&copy, world);
  if (!isnan(prediction->angular_velocity.x))
    physics3_body_set_angular_velocity(&copy, prediction->body, prediction->angular_velocity);
  if (!isnan(prediction->velocity.x)) physics3_body_set_velocity(&copy, prediction->body, prediction->velocity);
  int step = 0;
  for (stepper->work = 0; step < prediction->steps && stepper->work <= PREDICTION_BUDGET; step++) {
    physics3_world_step(&copy, own, prediction->dt);
    poses[step] = physics3_body_pose(&copy, prediction->body);
  }
  world3_free_copy(&copy);
  return step == prediction->steps;
}
