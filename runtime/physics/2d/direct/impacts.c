// Impacts: the changes of velocity between two substeps of the direct solver. For each contact that closes,
//
//   compression: J v ≥ 0, λ ≥ 0, λ J v = 0;    expansion: λ' ≥ e λ
//
// An impact follows Poisson's law. In compression, impulses λ stop every row that closes. In expansion, each contact
// gives at least e λ more. Both phases are solved for the whole island, so a bounce knows what its bodies rest on or
// hang from. A bouncy contact takes part only once it closes, so an impact travels through a Newton's cradle in rounds
// (Smith et al., "Reflections on Simultaneous Impact"). With unequal e or friction Poisson's law can return more
// energy than went in, so expansion also obeys Stronge's: it ends when the work of compression has been given back.
#include "2d/direct/direct_island.h"
#include "2d/stepper/stepper.h"
#include "2d/world/world.h"

// A light body between two heavy ones would bounce thousands of times. After this many, a contact takes part in every
// round, which ends that at once.
enum { IMPACTS_PER_CONTACT = 8, MAX_ROUNDS = 64 };

// A row that bore a load stays closed while its gap is below this many tolerances.
#define LOADED_TOLERANCES 10
// A contact supports its bodies if it bears this fraction of their weight, and this many m/s² more.
#define SUPPORT_FRACTION 0.1
#define MIN_SUPPORT 0.01
// Metres per second below which a closing row is left to the next substep.
#define MIN_CLOSING_SPEED 1e-5

static bool is_closed(const ConstraintRow *row) {
  return row->error <= row->tolerance * (row->history->force > 0 ? LOADED_TOLERANCES : 1);
}

// Bodies in free fall are pressed together only by the difference of their accelerations. If either is supported, it
// may stand still under the whole of the other's.
bool row_bounces(const DirectIsland *island, const ConstraintRow *row, double closing_speed) {
  if (row->restitution == 0) return false;
  const DirectBody *first = &island->bodies.items[row->body[0]], *second = &island->bodies.items[row->body[1]];
  double a = vec2_dot(first->acceleration, row->direction), b = vec2_dot(second->acceleration, row->direction);
  double weight = first->is_supported || second->is_supported ? MAX(fabs(a), fabs(b)) : fabs(a - b);
  return closing_speed > MIN_BOUNCE_SPEED + SETTLING_TIME * weight;
}

// Whether a closed row is left out of a solve until it closes further. A bouncy contact is, unless its bodies rest on
// it.
static bool awaits_impact(const DirectIsland *island, const ConstraintRow *row) {
  if (row->restitution == 0) return false;
  double weight = MAX(vec2_length(island->bodies.items[row->body[0]].acceleration),
                      vec2_length(island->bodies.items[row->body[1]].acceleration));
  return row->history->force * row->inverse_mass < MIN_SUPPORT + SUPPORT_FRACTION * weight ||
         row_bounces(island, row, row_speed(island, row));
}

static void find_supported_bodies(DirectIsland *island) {
  array_each (body, island->bodies) body->is_supported = false;
  array_each (row, island->rows)
    for (int side = 0; row->history->force != 0 && side < 2; side++)
      if (row->body[side] != NONE) island->bodies.items[row->body[side]].is_supported = true;
}

// The midpoint rule holds the rows at the middle of a substep, which leaves them swinging about their targets at its
// end. This revises the substep's impulses, within their bounds, to hold them there too. It cannot add energy.
static void relax(DirectIsland *island) {
  double h = island->last_substep;
  problem_begin(island);
  array_each (row, island->rows) {
    double given = row->history->force * h;
    if (row->kind == ROW_EQUALITY) {
      problem_add(island, row, 0, -INFINITY, INFINITY);
    } else if (row->kind == ROW_MOTOR && h > 0) {
      problem_add_motor(island, row, h, MIN(-row->max_force * h - given, 0), MAX(row->max_force * h - given, 0));
    } else if (row->kind == ROW_FRICTION && row_normal_count(island, row) > 0) {
      double bound = row->friction * (row->pair->history[0].force + row->pair->history[1].force) * h;
      problem_add(island, row, row->speed, -bound - given, bound - given);
    } else if (row->kind == ROW_ONE_SIDED && is_closed(row) && !awaits_impact(island, row) &&
               !row_bounces(island, row, -row_speed(island, row))) {
      problem_add(island, row, 0, -MAX(given, 0), INFINITY);
    }
  }
  if (lcp_solve(&island->lcp)) problem_apply(island, 1);
}

// The work that the solution's impulses do: each times the mean of its row's speeds before and after.
static double work_done(const DirectIsland *island) {
  double work = 0;
  array_each (row, island->lcp.rows) work += row->impulse * (row->change / 2 - row->initial);
  return work;
}

// A motor only resists the impact, with what it can give in one substep. Driving is the substeps' part.
static bool compress(DirectIsland *island, bool closes_all) {
  double h = island->stepper->dt / island->world->settings.substeps;
  problem_begin(island);
  array_each (row, island->rows) {
    if (row->kind == ROW_EQUALITY) {
      problem_add(island, row, 0, -INFINITY, INFINITY);
    } else if (row->kind == ROW_MOTOR) {
      problem_add(island, row, row_speed(island, row), -row->max_force * h, row->max_force * h);
    } else if (row->kind == ROW_FRICTION && row_normal_count(island, row) > 0) {
      problem_add(island, row, row->speed, 0, 0);
    } else if (row->kind == ROW_ONE_SIDED && is_closed(row)) {
      bool closes = row_speed(island, row) < -MIN_CLOSING_SPEED;
      row->impacts += closes;
      if (closes || closes_all || row->impacts >= IMPACTS_PER_CONTACT || !awaits_impact(island, row))
        problem_add(island, row, 0, 0, INFINITY);
    }
  }
  return lcp_solve(&island->lcp);
}

static void expand(DirectIsland *island, double absorbed) {
  Lcp *lcp = &island->lcp;
  array_each (row, island->rows) {
    if (row->lcp_row == NONE) continue;
    LcpRow *solved = &lcp->rows.items[row->lcp_row];
    if (row->kind == ROW_ONE_SIDED) solved->lower = row->restitution * solved->impulse;
    solved->impulse = row->restitution > 0 ? solved->lower : row->kind == ROW_ONE_SIDED ? solved->impulse : 0;
  }
  BodyVector compressed[MATRIX_MAX_BODIES];
  memcpy(compressed, lcp->velocities, (size_t)lcp->body_count * sizeof(BodyVector));
  if (!lcp_solve(lcp)) return;
  double returned = work_done(island), fraction = returned > absorbed ? MAX(absorbed, 0) / returned : 1;
  for (int body = 0; fraction < 1 && body < lcp->body_count; body++)
    for (int i = 0; i < BODY_DOF; i++)
      lcp->velocities[body].at[i] += (1 - fraction) * (compressed[body].at[i] - lcp->velocities[body].at[i]);
  problem_apply(island, fraction);
}

// A solve that fails is left out, which is safe: the next substep stops whatever still closes.
void resolve_velocities(DirectIsland *island) {
  find_supported_bodies(island);
  relax(island);
  for (int round = 1; round <= MAX_ROUNDS; round++) {
    bool closes = false, bounces = false;
    array_each (row, island->rows) {
      if (row->restitution == 0 || !is_closed(row)) continue;
      double closing_speed = -row_speed(island, row);
      closes |= closing_speed > MIN_CLOSING_SPEED && row->lcp_row == NONE;
      bounces |= row_bounces(island, row, closing_speed);
    }
    if (!closes && !bounces) break;
    if (!compress(island, !bounces || round == MAX_ROUNDS)) break;
    problem_apply(island, 1);
    if (!bounces) break;
    expand(island, -work_done(island));
  }
}
