// One step, as the list of its phases.
#include "2d/collision/broad_phase_pairs.h"
#include "2d/collision/narrow_phase.h"
#include "2d/collision/triggers.h"
#include "2d/continuous/continuous.h"
#include "2d/direct/direct_solver.h"
#include "2d/dynamics/solver.h"
#include "2d/pre_solve/pre_solve.h"
#include "2d/stepper/stepper.h"
#include "2d/stepper_memory.h"
#include "2d/verlet/particle_solver.h"
#include "2d/world/sleep.h"
#include "clock.h"

static void apply_edits(PhysicsWorld *world, PhysicsStepper *stepper) {
  pre_solve_resume(world);
  array_each (body, world->stale_mass_bodies) body_update_mass(world, *body);
  world->stale_mass_bodies.count = 0;
  moves_begin(world, stepper->dt);
  if (!physics_world_step_undone(world)) loads_apply(world);
  broad_phase_tidy(world, &stepper->sorter);
  sleep_begin_step(world, &stepper->sorter);
}

static void end_phase(PhysicsStepper *stepper, StepPhase phase, double *since) {
  double now = clock_ms();
  stepper->phase_ms[phase] += now - *since;
  *since = now;
}

bool physics_world_step(PhysicsWorld *world, PhysicsStepper *stepper, double dt) {
  stepper->world = world;
  stepper->dt = dt;
  world->overflow.current = false;
  if (!physics_world_step_undone(world)) memset(stepper->phase_ms, 0, sizeof stepper->phase_ms);
  double since = clock_ms();

  apply_edits(world, stepper);
  bool complete = pairs_update(world, stepper);
  end_phase(stepper, PHASE_PAIRS, &since);

  int awake_before = world->graph.awake_bodies.count;
  // After a jump in the number of contacts, later steps need far less scratch memory than this one did.
  if (narrow_phase_update(world, stepper)) stepper_shed_collision_scratch(stepper);
  end_phase(stepper, PHASE_COLLIDE, &since);

  pre_solve_begin(world, stepper, awake_before);
  solver_step(world, stepper);
  direct_solve_rejected(stepper);
  continuous_step(world, stepper);
  bool is_undone = pre_solve_check(world, stepper);
  end_phase(stepper, PHASE_SOLVE, &since);
  if (is_undone) return complete;

  verlet_step(world, stepper);
  end_phase(stepper, PHASE_VERLET, &since);

  moves_end(world);
  drop_through_end_step(world, dt);
  triggers_update(world, stepper);
  touches_report(world, &stepper->sorter);
  pre_solve_end_step(world);
  joints_break(world, &stepper->sorter);
  stepper_gather_sorted(stepper, offsetof(ThreadScratch, ready_to_sleep));
  sleep_end_step(world, &stepper->sorter);
  world->step++;
  world->last_dt = dt;
  end_phase(stepper, PHASE_FINISH, &since);
  return complete && !arena_exhausted(world->arena);
}
