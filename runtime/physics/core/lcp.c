// lcp.h gives the method and its equation.
#include "core/lcp.h"

#include <math.h>

// A cycle is some sweeps and then a minimisation. Friction and the normal impulses can chase each other for ever, so
// friction's bounds are held after FRICTION_CYCLES. Long steps are quicker but can go round in circles, so they end
// after BOLD_CYCLES.
enum { MAX_CYCLES = 40, FRICTION_CYCLES = 12, BOLD_CYCLES = 2, SWEEPS_PER_CYCLE = 6 };

// A cautious step goes this many times as far as the first bound, so that rows which reach theirs together stop
// together.
#define CAUTIOUS_REACH 4
// A row that is at a bound may be off by this fraction of the largest speed that any row can give its bodies, or by
// this speed.
#define SPEED_TOLERANCE 1e-4
#define MIN_TOLERANCE 1e-9
// The fraction of that by which a free row may pass its bound, which is well above rounding.
#define BOUND_TOLERANCE 1e-2
// The fraction of its bound by which friction may be off.
#define FRICTION_TOLERANCE 1e-2

typedef struct Solution {
  Lcp *lcp;
  BodyVector change[MATRIX_MAX_BODIES]; // v - v₀
  bool is_factored;                     // for the rows that are now free
} Solution;

#define EACH_SIDE(row, side) for (int side = 0; (side) < 2 + (row)->extra_sides; (side)++)

static inline double row_times(const LcpRow *row, const BodyVector *vector) {
  double sum = 0;
  EACH_SIDE(row, side)
  for (int i = 0; row->bodies[side] >= 0 && i < BODY_DOF; i++)
    sum += row->jacobian[side].at[i] * vector[row->bodies[side]].at[i];
  return sum;
}

static inline void add_row(BodyVector *vector, const LcpRow *row, const BodyVector *columns, double factor) {
  EACH_SIDE(row, side)
  for (int i = 0; row->bodies[side] >= 0 && i < BODY_DOF; i++)
    vector[row->bodies[side]].at[i] += columns[side].at[i] * factor;
}

// How far the row's speed is below what its impulse calls for.
static inline double residual(const LcpRow *row) { return row->initial - row->change - row->compliance * row->impulse; }

static double friction_limit(const LcpRow *row) {
  double load = 0;
  for (int i = 1; i <= row->normals; i++) load += row[-row->skipped - i].impulse;
  return row->friction * load;
}

static double widened_lower(const LcpRow *row, double limit) { return MIN(row->lower - limit, 0); }
static double widened_upper(const LcpRow *row, double limit) { return MAX(row->upper + limit, 0); }

static void update_bounds(LcpRow *row) {
  if (!row->normals) return;
  double limit = friction_limit(row);
  row->low = widened_lower(row, limit);
  row->high = widened_upper(row, limit);
}

static void set_state(Solution *solution, LcpRow *row, LcpState state) {
  solution->is_factored &= (state == LCP_FREE) == (row->state == LCP_FREE);
  row->state = state;
}

static void clamp_impulse(Solution *solution, LcpRow *row, double impulse) {
  set_state(solution, row, impulse <= row->low ? LCP_AT_LOWER : impulse >= row->high ? LCP_AT_UPPER : LCP_FREE);
  row->impulse = CLAMP(impulse, row->low, row->high);
}

// Projected Gauss-Seidel. It takes rows off their bounds a few at a time, and only where they are needed.
static void sweep(Solution *solution, bool updates_friction) {
  Lcp *lcp = solution->lcp;
  array_each (row, lcp->rows) {
    if (updates_friction) update_bounds(row);
    row->change = row_times(row, solution->change);
    double before = row->impulse, error = residual(row);
    if (row->state != LCP_FREE && before == (row->state == LCP_AT_LOWER ? row->low : row->high) &&
        (row->state == LCP_AT_LOWER ? error : -error) <= row->tolerance)
      continue;
    clamp_impulse(solution, row, before + error * row->mass);
    add_row(solution->change, row, row->response, row->impulse - before);
  }
  lcp->work += lcp->rows.count;
}

static void connect_sides(SparseMatrix *matrix, const LcpRow *row) {
  EACH_SIDE(row, side) {
    for (int other = 0; other < side; other++)
      if ((row->bodies[side] | row->bodies[other]) >= 0) matrix_connect(matrix, row->bodies[other], row->bodies[side]);
  }
}

static void factor(Lcp *lcp) {
  SparseMatrix *matrix = &lcp->matrix;
  matrix_clear(matrix, lcp->body_count);
  array_each (row, lcp->rows)
    if (row->state == LCP_FREE) connect_sides(matrix, row);
  lcp->work += matrix_order(matrix, lcp->masses) + lcp->rows.count;
  array_each (row, lcp->rows)
    if (row->state == LCP_FREE)
      matrix_add_row(matrix, 2 + row->extra_sides, row->bodies, row->jacobian, 1 / row->compliance);
  matrix_factor(matrix, lcp->masses);
}

// Solves for the free rows, while the others keep their impulses: (M + Jᵀ R⁻¹ J) Δv = Jᵀ (R⁻¹ initial, or the impulse).
static void solve_free_rows(Solution *solution) {
  Lcp *lcp = solution->lcp;
  if (!solution->is_factored) factor(lcp);
  solution->is_factored = true;
  memset(solution->change, 0, (size_t)lcp->body_count * sizeof(BodyVector));
  array_each (row, lcp->rows) {
    double impulse = row->state == LCP_FREE ? row->initial / row->compliance : row->impulse;
    if (impulse != 0) add_row(solution->change, row, row->jacobian, impulse);
  }
  matrix_solve(&lcp->matrix, solution->change);
  array_each (row, lcp->rows) row->change = row_times(row, solution->change);
  lcp->work += lcp->rows.count + lcp->body_count;
}

// The fraction of the way from its impulse to `wanted` at which a free row reaches a bound; 1 or more if it does not.
static double share_to_bound(const LcpRow *row, double wanted) {
  double bounded = CLAMP(wanted, row->low, row->high);
  return fabs(wanted - bounded) <= BOUND_TOLERANCE * row->tolerance * row->mass
             ? 1
             : (bounded - row->impulse) / (wanted - row->impulse);
}

// Moves the impulses towards the exact solution for the free rows. Those that reach a bound stay at it, and the rest
// are solved for again. Returns false if it ran out of work.
static bool minimise_in_subspace(Solution *solution, bool is_cautious) {
  Lcp *lcp = solution->lcp;
  while (lcp->work <= lcp->work_limit) {
    solve_free_rows(solution);
    double fraction = 1;
    array_each (row, lcp->rows) {
      if (row->state != LCP_FREE) continue;
      double own = share_to_bound(row, (row->initial - row->change) / row->compliance);
      fraction = MIN(fraction, own);
    }
    double step = is_cautious ? MIN(fraction * CAUTIOUS_REACH + MIN_TOLERANCE, 1) : 1;
    array_each (row, lcp->rows) {
      if (row->state != LCP_FREE) continue;
      double wanted = (row->initial - row->change) / row->compliance;
      if (share_to_bound(row, wanted) < step) {
        clamp_impulse(solution, row, wanted);
      } else {
        row->impulse = CLAMP(row->impulse + step * (wanted - row->impulse), row->low, row->high);
      }
    }
    if (fraction >= 1) return true;
  }
  return false;
}

// Whether a friction row's impulse is what Coulomb's law allows for the normal impulses as they now are.
static bool obeys_coulomb(const LcpRow *row) {
  double limit = friction_limit(row), low = widened_lower(row, limit), high = widened_upper(row, limit);
  double allowed = CLAMP(row->impulse + residual(row) * row->mass, low, high);
  return fabs(allowed - row->impulse) <= FRICTION_TOLERANCE * (high - low) / 2 + row->tolerance * row->mass;
}

static bool is_solved(const Solution *solution, bool checks_friction) {
  array_each (row, solution->lcp->rows) {
    if (checks_friction && row->normals && !obeys_coulomb(row)) return false;
    if (row->state != LCP_FREE && row->low < row->high &&
        (row->state == LCP_AT_LOWER ? residual(row) : -residual(row)) > row->tolerance)
      return false;
  }
  return true;
}

// Fills in what follows from the row's Jacobian and its bodies' masses.
static void prepare_row(const Lcp *lcp, LcpRow *row) {
  double inverse_mass = row->compliance, scale_squared = INFINITY;
  EACH_SIDE(row, side) {
    if (row->bodies[side] < 0) continue;
    const double *masses = lcp->masses[row->bodies[side]].at;
    double own = 0;
    for (int i = 0; i < BODY_DOF; i++) {
      row->response[side].at[i] = row->jacobian[side].at[i] / masses[i];
      own += row->response[side].at[i] * row->jacobian[side].at[i];
    }
    inverse_mass += own;
    if (own > 0) scale_squared = MIN(scale_squared, own * masses[0]);
  }
  row->mass = 1 / inverse_mass;
  row->scale = scale_squared < INFINITY ? sqrt(scale_squared) : 1;
}

static void take_guess(Solution *solution) {
  Lcp *lcp = solution->lcp;
  memset(solution->change, 0, (size_t)lcp->body_count * sizeof(BodyVector));
  array_each (row, lcp->rows) {
    prepare_row(lcp, row);
    row->initial = row->target - row_times(row, lcp->velocities);
    row->low = row->lower;
    row->high = row->upper;
    update_bounds(row);
    clamp_impulse(solution, row, row->impulse);
    add_row(solution->change, row, row->response, row->impulse);
  }
}

// A soft spring or a weak motor is far from its target but changes little, so it must not loosen the other rows. Speeds
// are compared in metres per second, since one radian per second is slow for a coin and fast for a bridge.
static void set_tolerances(Lcp *lcp) {
  double fastest = 0;
  array_each (row, lcp->rows) {
    if (row->normals) continue;
    double impulse = CLAMP(row->initial * row->mass, row->low, row->high);
    fastest = MAX(fastest, fabs(impulse) * (1 / row->mass - row->compliance) / row->scale);
  }
  array_each (row, lcp->rows) row->tolerance = MAX(SPEED_TOLERANCE * fastest, MIN_TOLERANCE) * row->scale;
}

bool lcp_solve(Lcp *lcp) {
  if (lcp->rows.count == 0) return true;
  Solution solution;
  solution.lcp = lcp;
  solution.is_factored = false;
  take_guess(&solution);
  set_tolerances(lcp);
  bool has_converged = false;
  for (int cycle = 0; cycle < MAX_CYCLES && !has_converged; cycle++) {
    for (int i = 0; i < (cycle ? SWEEPS_PER_CYCLE : 1); i++) sweep(&solution, cycle < FRICTION_CYCLES);
    if (!minimise_in_subspace(&solution, cycle >= BOLD_CYCLES)) return false;
    has_converged = is_solved(&solution, cycle + 1 < FRICTION_CYCLES);
  }
  for (int body = 0; body < lcp->body_count; body++)
    for (int i = 0; i < BODY_DOF; i++) lcp->velocities[body].at[i] += solution.change[body].at[i];
  return has_converged;
}

void lcp_tally(ScratchTally *tally, Lcp *lcp) {
  array_tally(tally, lcp->rows);
  matrix_tally(tally, &lcp->matrix);
}
