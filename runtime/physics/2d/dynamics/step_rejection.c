// step_rejection.h gives the method and its equation.
#include "2d/dynamics/step_rejection.h"

#include "2d/stepper/stepper.h"
#include "2d/world/integration.h"
#include "2d/world/world.h"
#include "core/lcp.h"

// An island whose constraint error is above this would need over twenty times the usual substeps.
#define MAX_CONSTRAINT_ERROR 4.0F
// The error that may remain in an island that was short of substeps.
#define MAX_REMAINING_ERROR 0.4F
// A step may gain this fraction of the kinetic energy, and what a rise by this fraction of each body's contact margin
// gives, since soft constraints store energy and hand it back.
#define MAX_ENERGY_GAIN 1e-3
#define MAX_RISE 0.02
// Contacts that do not bounce soon lose a small gain again, so they are allowed this many times as much.
#define PLAIN_ALLOWANCE 10
// The fraction of their kinetic energy that bodies which only swing on joints may lose in a step.
#define MAX_ENERGY_LOSS 2e-5

typedef enum StepVerdict { STEP_ACCEPTED, STEP_SLIGHTLY_WRONG, STEP_WRONG } StepVerdict;

typedef struct EnergyBalance {
  double kinetic; // at the start of the step
  double gain;    // beyond the work of gravity and forces
  double stored;  // what soft constraints may have handed back
} EnergyBalance;

static EnergyBalance balance_energy(const PhysicsWorld *world, const int *bodies, int count) {
  EnergyBalance balance = {0};
  for (int i = 0; i < count; i++) {
    const Body *body = &world->bodies.items[bodies[i]];
    double mass = 1 / body->inverse_mass, inertia = body->inverse_inertia > 0 ? 1 / (double)body->inverse_inertia : 0;
    const StepRecord *start = &body->last_step;
    Vec2 velocity = {start->velocity[0], start->velocity[1]};
    Vec2 acceleration = body_last_acceleration(body, world->settings.gravity);
    double before = mass * vec2_dot(velocity, velocity) + inertia * start->velocity[2] * start->velocity[2];
    double after =
        mass * vec2_dot(body->velocity, body->velocity) + inertia * body->angular_velocity * body->angular_velocity;
    double work = mass * vec2_dot(acceleration, (Vec2){body->position_delta[0], body->position_delta[1]}) +
                  inertia * start->acceleration[2] * body->angle_delta;
    balance.kinetic += before / 2;
    balance.gain += (after - before) / 2 - work;
    balance.stored += mass * vec2_length(acceleration) * MAX_RISE * body_margin(body);
  }
  return balance;
}

// What the island's constraints reported while they were solved.
typedef struct StepReport {
  float constraint_error; // the greatest
  bool raised_alarm, moves;
} StepReport;

static StepReport gather_report(const PhysicsWorld *world, const int *bodies, int count, bool has_joints) {
  StepReport report = {0};
  for (int i = 0; i < count; i++) {
    const Body *body = &world->bodies.items[bodies[i]];
    report.constraint_error = MAX(report.constraint_error, body->constraint_error);
    report.raised_alarm |= body->alarm >= ALARM_INEXACT ||
                           (body->alarm == ALARM_BOUNCED && has_joints && body_has_joints(world, bodies[i]));
    report.moves |= body->still_time == 0;
  }
  return report;
}

static bool is_inexact(const PhysicsWorld *world, const Island *island, const StepReport *report) {
  float remaining_error =
      report->constraint_error / substep_scaling(island->substeps, world->settings.substeps).stiffness_scale;
  return report->raised_alarm || report->constraint_error > MAX_CONSTRAINT_ERROR ||
         (island->lacks_substeps && remaining_error > MAX_REMAINING_ERROR);
}

static StepVerdict check_step(const PhysicsWorld *world, const Island *island, const int *bodies, bool kept_momentum) {
  int joints = island_joint_count(island);
  StepReport report = gather_report(world, bodies, island->bodies.count, joints > 0);
  if (is_inexact(world, island, &report)) return STEP_WRONG;
  // The energy check does not apply to an island with a motor or conveyor. Contacts without restitution between similar
  // masses can gain energy only from a wrong warm start, which needs at least two contacts and some speed.
  bool is_plain = joints == 0 && !(island->flags & EDGE_BOUNCY) && report.constraint_error == 0;
  if (island->flags & (EDGE_DRIVEN | EDGE_KINEMATIC)) return STEP_ACCEPTED;
  if (is_plain && (!report.moves || island_constraint_count(island) < 2)) return STEP_ACCEPTED;
  EnergyBalance balance = balance_energy(world, bodies, island->bodies.count);
  if (balance.gain > (is_plain ? PLAIN_ALLOWANCE : 1) * (MAX_ENERGY_GAIN * balance.kinetic + balance.stored))
    return island->flags & EDGE_SPRING ? STEP_SLIGHTLY_WRONG : STEP_WRONG;
  bool swings_freely = joints == island_constraint_count(island) && world->bodies.items[bodies[0]].still_time == 0;
  bool kept_energy = !swings_freely || !(fabs(balance.gain) > MAX_ENERGY_LOSS * balance.kinetic);
  return kept_momentum && kept_energy ? STEP_ACCEPTED : STEP_SLIGHTLY_WRONG;
}

void rejection_check_island(PhysicsStepper *stepper, const Island *island, const int *bodies, bool kept_momentum,
                            IntArray *rejected) {
  if (island->bodies.count > MATRIX_MAX_BODIES) return;
  StepVerdict verdict = check_step(stepper->world, island, bodies, kept_momentum);
  if (verdict != STEP_ACCEPTED) array_push(HEAP, *rejected, bodies[0] + (verdict == STEP_WRONG ? 0 : LOW_PRIORITY));
}
