// Position projection (post-stabilisation). With the rows' errors C, it solves
//
//   minimise Δqᵀ M Δq / 2    subject to    J Δq = -C for a joint,    J Δq ≥ -C for a contact
//
// The velocities do not change, so leaving an overlap or closing a joint adds no kinetic energy. The correction for
// geometric stiffness follows Andrews, Teichmann and Kry, "Geometric Stiffness for Real-time Constrained Multibody
// Dynamics" (2017).
#include "2d/direct/direct_island.h"
#include "2d/stepper/solver_context.h"

// Radians by which one projection may turn a body, since the rows are only linear.
#define MAX_TURN 0.1

// The fraction of its tolerance that a row's error is brought back to. A contact then goes on touching.
#define KEPT_FRACTION 0.8

// How much of the row's error is to go; for a one-sided row, negative while it has room.
static double correction_of(const DirectIsland *island, const ConstraintRow *row) {
  if (row->kind == ROW_ONE_SIDED && row->error > 0) return -row->error;
  // What bounces leaves an overlap by itself, and lifting it out would add energy.
  if (row_bounces(island, row, fabs(row_speed(island, row)))) return 0;
  double h = island->last_substep;
  double most = (row->pair ? MAX_PARTING_SPEED : MAX_CORRECTION_SPEED) * h, kept = KEPT_FRACTION * row->tolerance;
  return CLAMP(CLAMP(row->error, -kept, kept) - row->error, -most, most);
}

static bool is_beyond_tolerance(const ConstraintRow *row) {
  return (row->kind == ROW_EQUALITY && row->error > row->tolerance) ||
         ((row->kind == ROW_EQUALITY || row->kind == ROW_ONE_SIDED) && row->error < -row->tolerance);
}

// Rows that nearly contradict each other ask for a far larger move than any of their errors. Returns the fraction of
// the move that keeps every body within a few times the largest.
static double trusted_fraction(const DirectIsland *island, double largest) {
  double fraction = 1;
  for (int slot = 0; slot < island->member_count; slot++) {
    const double *move = island->lcp.velocities[slot].at;
    const Body *body = &island->bodies.items[slot].body;
    double distance = vec2_length((Vec2){move[0], move[1]}), allowed = 4 * largest;
    if (distance * fraction > allowed) fraction = allowed / distance;
    allowed = MIN(MAX_TURN, allowed / MIN(body->min_extent, body->max_extent));
    if (fabs(move[2]) * fraction > allowed) fraction = allowed / fabs(move[2]);
  }
  return fraction;
}

// The rows leave out that their levers change as the bodies move, which matters when a light link hauls a heavy load.
// That term, the geometric stiffness, is bounded by a mass that is added to the link's (Andrews et al., 2017). Returns
// whether it matters.
static bool add_geometric_stiffness(DirectIsland *island, const BodyVector *masses) {
  bool matters = false;
  array_each (row, island->rows) {
    double impulse = fabs(problem_impulse(island, row));
    for (int side = 0; side < 2; side++) {
      int slot = row->body[side];
      if (slot == NONE || slot >= island->member_count) continue;
      double *mass = island->lcp.masses[slot].at;
      mass[1] = mass[0] += 2 * impulse * row->curvature;
      mass[2] += impulse * row->arm[side];
      matters |= mass[0] > 1.5 * masses[slot].at[0] || mass[2] > 1.5 * masses[slot].at[2];
    }
  }
  return matters;
}

static bool solve_moves(DirectIsland *island) {
  Lcp *lcp = &island->lcp;
  size_t size = (size_t)lcp->body_count * sizeof(BodyVector);
  BodyVector masses[MATRIX_MAX_BODIES];
  memcpy(masses, lcp->masses, size);
  memset(lcp->velocities, 0, size);
  bool is_solved = lcp_solve(lcp);
  if (is_solved && add_geometric_stiffness(island, masses)) {
    memset(lcp->velocities, 0, size);
    is_solved = lcp_solve(lcp);
  }
  memcpy(lcp->masses, masses, size);
  return is_solved;
}

void project_positions(DirectIsland *island) {
  bool is_needed = false;
  array_each (row, island->rows) is_needed |= is_beyond_tolerance(row);
  if (!is_needed) return;
  Lcp *lcp = &island->lcp;
  problem_begin(island);
  double largest = 0;
  array_each (row, island->rows) {
    if (row->kind != ROW_EQUALITY && row->kind != ROW_ONE_SIDED) continue;
    double correction = correction_of(island, row);
    problem_add(island, row, 0, row->kind == ROW_EQUALITY ? -INFINITY : 0, INFINITY)->target = correction;
    largest = MAX(largest, row->kind == ROW_EQUALITY ? fabs(correction) : correction);
  }
  if (largest == 0 || !solve_moves(island)) return;
  double fraction = trusted_fraction(island, largest);
  for (int slot = 0; slot < island->member_count; slot++) {
    const double *move = lcp->velocities[slot].at;
    member_displace(&island->bodies.items[slot], (Vec2){move[0] * fraction, move[1] * fraction}, move[2] * fraction);
  }
  array_each (row, island->rows) {
    if (row->lcp_row == NONE) continue;
    const LcpRow *solved = &lcp->rows.items[row->lcp_row];
    row->error += fraction * solved->change;
    island->touched_obstacle |= solved->impulse != 0 && ((solved->bodies[0] | solved->bodies[1]) < 0 ||
                                                         (row->coupled && row->kind == ROW_ONE_SIDED));
  }
}
