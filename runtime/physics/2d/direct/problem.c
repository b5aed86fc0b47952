// Turns constraint rows into the LCP of core/lcp.h, and its solution into velocities and recorded impulses. A row that
// is not at a bound satisfies
//
//   J v + compliance * λ = target,    with    v = v₀ + M⁻¹ Jᵀ λ.
#include "2d/direct/direct_island.h"
#include "2d/stepper/stepper.h"
#include "2d/world/world.h"

// A rigid row yields as if it were held by this many times the island's mass. Where not all rows can hold, the weakest
// gives way: so what a piston or motor squeezes stays out of static geometry.
#define STATIC_RIGIDITY 1e7
#define CONTACT_RIGIDITY 1e5
#define JOINT_RIGIDITY 1e5
#define DRIVEN_RIGIDITY 1e3
// A rigid bridge with no sag would need an infinite tension. So a joint gives more easily until it has used its play.
#define PLAY_RIGIDITY 1e3
// Every row is held by at most this many times its own effective mass, which leaves a double six digits for the answer.
#define MAX_RIGIDITY 1e10

static const Body *body_of(const DirectIsland *island, int slot) {
  static const Body world_body = {.type = BODY_STATIC};
  return slot == NONE ? &world_body : &island->bodies.items[slot].body;
}

ConstraintRow *row_add(DirectIsland *island, RowKind kind, const int bodies[2], Vec2 direction, const double lever[2]) {
  ConstraintRow *row = array_add(HEAP, island->rows);
  *row = (ConstraintRow){kind, {bodies[0], bodies[1]}, direction, {lever[0], lever[1]}, .max_force = INFINITY};
  for (int side = 0; side < 2; side++) {
    const Body *body = body_of(island, bodies[side]);
    row->inverse_mass +=
        body->inverse_mass * vec2_dot(direction, direction) + body->inverse_inertia * lever[side] * lever[side];
  }
  return row;
}

static inline int side_count(const ConstraintRow *row) { return row->coupled ? COUPLING_SIDES : 2; }
static inline int side_body(const ConstraintRow *row, int side) {
  return row->coupled ? row->coupled->body[side] : row->body[side];
}

static inline BodyVector side_jacobian(const ConstraintRow *row, int side) {
  if (row->coupled) {
    const CouplingRow *coupling = &row->coupled->coupling;
    return (BodyVector){{coupling->linear[side].x, coupling->linear[side].y, coupling->angular[side]}};
  }
  double sign = side ? 1 : -1;
  return (BodyVector){{row->direction.x * sign, row->direction.y * sign, sign * row->lever[side]}};
}

static double coupling_speed(const DirectIsland *island, const ConstraintRow *row) {
  double speed = 0;
  for (int side = 0; side < COUPLING_SIDES; side++) {
    const Body *body = body_of(island, side_body(row, side));
    BodyVector jacobian = side_jacobian(row, side);
    speed += vec2_dot(body->velocity, (Vec2){jacobian.at[0], jacobian.at[1]}) + body->angular_velocity * jacobian.at[2];
  }
  return speed;
}

double row_speed(const DirectIsland *island, const ConstraintRow *row) {
  if (row->coupled) return coupling_speed(island, row);
  const Body *a = body_of(island, row->body[0]), *b = body_of(island, row->body[1]);
  return vec2_dot(vec2_sub(b->velocity, a->velocity), row->direction) + b->angular_velocity * row->lever[1] -
         a->angular_velocity * row->lever[0];
}

void problem_begin(DirectIsland *island) {
  for (int slot = 0; slot < island->member_count; slot++) {
    const Body *body = &island->bodies.items[slot].body;
    island->lcp.velocities[slot] = (BodyVector){{body->velocity.x, body->velocity.y, body->angular_velocity}};
  }
  island->lcp.rows.count = 0;
  array_each (row, island->rows) row->lcp_row = NONE;
  island->lcp.work += island->rows.count + island->member_count;
}

static double rigidity_of(const DirectIsland *island, const ConstraintRow *row) {
  BodyType type = MAX(body_of(island, row->body[0])->type, body_of(island, row->body[1])->type);
  if (row->kind == ROW_MOTOR || type == BODY_KINEMATIC) return DRIVEN_RIGIDITY;
  if (!row->pair) return row->has_play ? PLAY_RIGIDITY : JOINT_RIGIDITY;
  return type == BODY_STATIC && row->kind != ROW_FRICTION ? STATIC_RIGIDITY : CONTACT_RIGIDITY;
}

static bool has_no_direction(const ConstraintRow *row) { return row->direction.x == 0 && row->direction.y == 0; }

// A row in radians is held by a moment of inertia, so that a machine is as rigid at every size.
static double holding_mass(const DirectIsland *island, const ConstraintRow *row) {
  double size_squared = island->size > 0 ? island->size * island->size : 1, weight = 0;
  if (!row->coupled) return island->total_mass * (has_no_direction(row) ? size_squared : 1);
  for (int side = 0; side < 2; side++) {
    BodyVector jacobian = side_jacobian(row, side);
    weight += jacobian.at[0] * jacobian.at[0] + jacobian.at[1] * jacobian.at[1] +
              jacobian.at[2] * jacobian.at[2] / size_squared;
  }
  return weight > 0 ? island->total_mass / weight : island->total_mass;
}

int row_normal_count(const DirectIsland *island, const ConstraintRow *friction) {
  int count = 0;
  for (const ConstraintRow *row = friction; row-- > island->rows.items && row->pair == friction->pair;)
    count += row->kind == ROW_ONE_SIDED && row->lcp_row != NONE;
  return count;
}

static bool repeats_body(const ConstraintRow *row, int side) {
  for (int earlier = 0; earlier < side; earlier++)
    if (side_body(row, earlier) == side_body(row, side)) return true;
  return false;
}

LcpRow *problem_add(DirectIsland *island, ConstraintRow *row, double target, double lower, double upper) {
  row->lcp_row = island->lcp.rows.count;
  LcpRow *added = array_add(HEAP, island->lcp.rows);
  *added = (LcpRow){.lower = lower, .upper = upper, .friction = row->friction, .extra_sides = side_count(row) - 2};
  added->compliance = MAX(1 / (rigidity_of(island, row) * holding_mass(island, row)), row->inverse_mass / MAX_RIGIDITY);
  // Motion that no impulse changes moves to the other side of the equation.
  for (int side = 0; side < side_count(row); side++) {
    int slot = side_body(row, side);
    const Body *body = body_of(island, slot);
    double *jacobian = added->jacobian[side].at;
    added->jacobian[side] = side_jacobian(row, side);
    added->bodies[side] = is_member(island, slot) && !repeats_body(row, side) ? slot : NONE;
    if (added->bodies[side] == NONE) target -= vec2_dot(body->velocity, (Vec2){jacobian[0], jacobian[1]});
    if (body->inverse_inertia > 0) continue;
    target -= jacobian[2] * body->angular_velocity;
    jacobian[2] = 0;
  }
  added->target = target;
  if (row->kind != ROW_FRICTION) return added;
  added->normals = row_normal_count(island, row);
  added->skipped = row[-1].kind == ROW_FRICTION && row[-1].lcp_row != NONE;
  return added;
}

// A stalled motor must push with the same force however short the substep is. Otherwise a jam would shorten the
// substep, which would raise the force, until the machine blew apart.
LcpRow *problem_add_motor(DirectIsland *island, ConstraintRow *row, double h, double lower, double upper) {
  LcpRow *added = problem_add(island, row, row->speed, lower, upper);
  added->compliance *= island->stepper->dt / island->world->settings.substeps / h;
  return added;
}

double problem_impulse(const DirectIsland *island, const ConstraintRow *row) {
  return row->lcp_row == NONE ? 0 : island->lcp.rows.items[row->lcp_row].impulse;
}

static Vec2 velocity_at(const Body *body, Vec2 point) {
  return vec2_add(body->velocity, vec2_scale(vec2_left(vec2_sub(point, body_center(body))), body->angular_velocity));
}

// Keeps what the pair's collision event will say.
static void record_touch(DirectIsland *island, DirectPair *pair, double impulse) {
  pair->total_impulse += impulse;
  if (impulse <= pair->greatest_impulse) return;
  const Manifold *manifold = &island->world->contacts.items[pair->contact].manifold;
  pair->normal = (Vec2){manifold->normal_x, manifold->normal_y};
  pair->point =
      vec2_add(island->world->poses.items[pair->shape[1]].center, (Vec2){manifold->point_x, manifold->point_y});
  if (pair->greatest_impulse == 0)
    pair->approach = vec2_sub(velocity_at(body_of(island, pair->body[1]), pair->point),
                              velocity_at(body_of(island, pair->body[0]), pair->point));
  if (pair->greatest_impulse == 0) pair->first_time = island->time;
  pair->greatest_impulse = impulse;
}

void problem_apply(DirectIsland *island, double scale) {
  array_each (row, island->rows) {
    double impulse = scale * problem_impulse(island, row);
    if (impulse == 0) continue;
    Vec2 direction = has_no_direction(row) ? (Vec2){row->lever[1], 0} : row->direction;
    row->history->impulse = vec2_add(row->history->impulse, vec2_scale(direction, impulse));
    island->touched_obstacle |= row->coupled && row->kind == ROW_ONE_SIDED; // a pulley hangs from the world
    if (row->pair && row->kind == ROW_ONE_SIDED) record_touch(island, row->pair, impulse);
    for (int side = 0; side < 2; side++) {
      if (is_member(island, row->body[side])) {
        island->bodies.items[row->body[side]].is_held = true;
      } else {
        island->touched_obstacle = true;
      }
    }
  }
  for (int slot = 0; slot < island->member_count; slot++) {
    Body *body = &island->bodies.items[slot].body;
    const double *velocity = island->lcp.velocities[slot].at;
    body->velocity = (Vec2){velocity[0], velocity[1]};
    body->angular_velocity = velocity[2];
  }
}
