// Lets the joints and contacts of a body resist a fluid during the particle step. Without them a cup on a table would
// give way under water that is heavier than it, and be put back by every rigid step.
//
// The rows of the direct solver are solved for what the particles have changed, by projected Gauss-Seidel. A row's
// force and that change together stay within its bounds. What the rows took up is the body's load, which the next rigid
// step bears, so that friction and breaking know of it. The next particle step takes that load off again as it adds
// the fluid's real force, so no momentum is counted twice.
#include "2d/direct/direct_solver.h"
#include "2d/stepper/stepper.h"
#include "2d/verlet/particle_solver.h"
#include "2d/world/integration.h"
#include "2d/world/sleep.h"

enum { SWEEPS = 3, FINAL_SWEEPS = 12, MAX_ROWS = 4096 };
// The fraction of a row's drift that one substep corrects.
#define DRIFT_CORRECTION 0.5
// Seconds in which a load follows the fluid. The rigid step would let a light body slip under a sudden heavy one.
#define LOADING_TIME 0.15
// A sleeping body wakes when its load changes by this fraction of its load and weight together, per second.
#define WAKING_RATE 0.7

// How much a friction row's bounds widen: by the impulses of its normal rows over the first `time` seconds of the step.
static double friction_bound(const LinearRow *own, double time) {
  const LcpRow *row = &own->row;
  double bound = 0;
  for (const LinearRow *normal = own - row->skipped - row->normals; normal < own - row->skipped; normal++)
    bound += row->friction * MAX(normal->force * time + normal->row.impulse, 0);
  return bound;
}

static void add_island(PhysicsStepper *stepper, int body) {
  ParticleSolver *solver = stepper->verlet;
  Supports *supports = &solver->supports;
  int known = key_map_get(&solver->proxy_of_body, (uint64_t)body + 1), first = supports->rows.count;
  if (stepper->world->bodies.items[body].type != BODY_DYNAMIC || first > MAX_ROWS ||
      (known != KEY_MAP_ABSENT && solver->proxies.items[known].support != SUPPORT_UNKNOWN))
    return;
  int first_member = supports->members.count;
  bool fits = direct_linearize(stepper, body, &supports->members, &supports->rows);
  for (const int *member = supports->members.items + first_member;
       member < supports->members.items + supports->members.count; member++) {
    int index = proxy_for(solver, stepper->world, *member, stepper->dt);
    solver->proxies.items[index].support = fits ? SUPPORT_ROWS : SUPPORT_NONE;
    if (fits) proxy_follow_parabola(&solver->proxies.items[index], &stepper->world->bodies.items[*member], stepper->dt);
  }
  if (fits) array_push(HEAP, supports->islands, first_member);
  if (!fits) supports->members.count = first_member;
  for (LinearRow *own = supports->rows.items + first; own < supports->rows.items + supports->rows.count; own++) {
    LcpRow *row = &own->row;
    // The excess of a force over its bounds would become an impulse, which is enormous in a jammed machine.
    double widening = friction_bound(own, 1);
    own->force = CLAMP(own->force, row->lower - widening, row->upper + widening);
    for (int side = 0; side < LCP_MAX_SIDES; side++) {
      if (row->bodies[side] == NONE) continue;
      const Body *real = &stepper->world->bodies.items[row->bodies[side]];
      const double *jacobian = row->jacobian[side].at;
      const double velocity[3] = {real->velocity.x, real->velocity.y, real->angular_velocity};
      for (int i = 0; i < 3; i++) row->target -= jacobian[i] * velocity[i];
      row->bodies[side] = proxy_for(solver, stepper->world, row->bodies[side], stepper->dt);
    }
  }
}

void supports_prepare(PhysicsStepper *stepper) {
  ParticleSolver *solver = stepper->verlet;
  PhysicsWorld *world = stepper->world;
  for (int i = 0, count = solver->proxies.count; i < count; i++)
    if (solver->proxies.items[i].is_wet) add_island(stepper, solver->proxies.items[i].body);
  array_each (load, world->loads) {
    add_island(stepper, load->body.index);
    int index = proxy_for(solver, world, load->body.index, stepper->dt);
    solver->proxies.items[index].unloading = vec2_scale(load->acceleration, -1);
    solver->proxies.items[index].angular_unloading = -load->angular_acceleration;
  }
}

static double along_row(const LcpRow *row, int side, Vec2 linear, double angular) {
  return vec2_dot((Vec2){row->jacobian[side].at[0], row->jacobian[side].at[1]}, linear) +
         row->jacobian[side].at[2] * angular;
}

static void apply_impulse(ParticleSolver *solver, LcpRow *row, double impulse) {
  row->impulse += impulse;
  for (int side = 0; side < LCP_MAX_SIDES; side++) {
    if (row->bodies[side] == NONE) continue;
    BodyProxy *proxy = &solver->proxies.items[row->bodies[side]];
    const double *response = row->response[side].at;
    proxy->velocity_delta = vec2_add(proxy->velocity_delta, vec2_scale((Vec2){response[0], response[1]}, impulse));
    proxy->angular_velocity_delta += response[2] * impulse;
  }
}

// `impulse` sums over the step so far, which has lasted `time` seconds. A row that drives holds a speed, and any other
// keeps what the rigid step gave it.
static void solve_row(ParticleSolver *solver, LinearRow *own, double time, double drift_rate) {
  LcpRow *row = &own->row;
  double speed = own->drives ? -row->target : 0, drift = own->gap, widening = friction_bound(own, time);
  for (int side = 0; side < LCP_MAX_SIDES; side++) {
    if (row->bodies[side] == NONE) continue;
    const BodyProxy *proxy = &solver->proxies.items[row->bodies[side]];
    speed += along_row(row, side, proxy->velocity_delta, proxy->angular_velocity_delta);
    drift += along_row(row, side, proxy->position_delta, proxy->angle_delta);
  }
  if (own->gap > 0 && drift > 0) {
    speed += drift / solver->h[RATE_COARSE];
  } else if (!own->drives) {
    speed += drift * drift_rate;
  }
  double total = own->force * time + row->impulse;
  apply_impulse(solver, row,
                CLAMP(total - speed * row->mass, row->lower * time - widening, row->upper * time + widening) - total);
}

static void measure_responses(ParticleSolver *solver) {
  array_each (own, solver->supports.rows) {
    LcpRow *row = &own->row;
    double inverse_mass = 0;
    for (int side = 0; side < LCP_MAX_SIDES; side++) {
      for (int i = 0; row->bodies[side] != NONE && i < 3; i++) {
        const double *mobility = solver->proxies.items[row->bodies[side]].mobility[i].at;
        row->response[side].at[i] = along_row(row, side, (Vec2){mobility[0], mobility[1]}, mobility[2]);
        inverse_mass += row->jacobian[side].at[i] * row->response[side].at[i];
      }
    }
    row->mass = inverse_mass > 0 ? 1 / inverse_mass : 0;
  }
}

void supports_solve(ParticleSolver *solver) {
  double h = solver->h[RATE_COARSE];
  measure_responses(solver);
  for (int sweep = 0; sweep < SWEEPS; sweep++)
    array_each (own, solver->supports.rows) solve_row(solver, own, solver->time + h, DRIFT_CORRECTION / h);
}

// Leaves in each proxy's `load` the change of velocity that its old load gives, and part of what the rows have taken.
static void measure_loads(ParticleSolver *solver, double dt) {
  double share = MIN(dt / LOADING_TIME, 1);
  array_each (proxy, solver->proxies)
    proxy->load = (BodyVector){{-proxy->unloading.x * dt, -proxy->unloading.y * dt, -proxy->angular_unloading * dt}};
  array_each (own, solver->supports.rows) {
    for (int side = 0; side < LCP_MAX_SIDES; side++)
      for (int i = 0; own->row.bodies[side] != NONE && i < 3; i++)
        solver->proxies.items[own->row.bodies[side]].load.at[i] -=
            own->row.response[side].at[i] * own->row.impulse * share;
  }
}

// As a body turns or comes loose, part of an old load stops pointing into its supports. This keeps the rest.
static void project_loads(ParticleSolver *solver, double dt) {
  array_each (proxy, solver->proxies) proxy->unsupported = proxy->load;
  for (int sweep = 0; sweep < FINAL_SWEEPS; sweep++) {
    array_each (own, solver->supports.rows) {
      const LcpRow *row = &own->row;
      if (row->lower == 0 && own->force * dt + row->impulse <= 0 && row->upper > 0) continue;
      if (row->upper == 0 && own->force * dt + row->impulse == 0) continue;
      double speed = 0;
      for (int side = 0; side < LCP_MAX_SIDES; side++)
        for (int i = 0; row->bodies[side] != NONE && i < 3; i++)
          speed += row->jacobian[side].at[i] * solver->proxies.items[row->bodies[side]].unsupported.at[i];
      for (int side = 0; side < LCP_MAX_SIDES; side++)
        for (int i = 0; row->bodies[side] != NONE && i < 3; i++)
          solver->proxies.items[row->bodies[side]].unsupported.at[i] -= row->response[side].at[i] * speed * row->mass;
    }
  }
}

static double load_size(const Body *body, Vec2 acceleration, double angular_acceleration) {
  double gyration = body->inverse_inertia > 0 ? sqrt(body->inverse_mass / body->inverse_inertia) : 0;
  return vec2_length(acceleration) + fabs(angular_acceleration) * gyration;
}

void supports_finish(PhysicsStepper *stepper) {
  ParticleSolver *solver = stepper->verlet;
  PhysicsWorld *world = stepper->world;
  array_each (proxy, solver->proxies) {
    proxy->mobility[0] = (BodyVector){{proxy->inverse_mass, 0, 0}};
    proxy->mobility[1] = (BodyVector){{0, proxy->inverse_mass, 0}};
    proxy->mobility[2] = (BodyVector){{0, 0, proxy->inverse_inertia}};
  }
  measure_responses(solver);
  for (int sweep = 0; sweep < FINAL_SWEEPS; sweep++)
    array_each (own, solver->supports.rows) solve_row(solver, own, stepper->dt, 0);
  measure_loads(solver, stepper->dt);
  project_loads(solver, stepper->dt);
  loads_clear(world);
  array_each (proxy, solver->proxies) {
    if (proxy->support != SUPPORT_ROWS) continue;
    const Body *body = &world->bodies.items[proxy->body];
    double kept[3];
    for (int i = 0; i < 3; i++)
      kept[i] = clamp_finite((proxy->load.at[i] - proxy->unsupported.at[i]) / stepper->dt, MAX_ACCELERATION);
    Load load = {{proxy->body, body->generation}, {kept[0], kept[1]}, kept[2]};
    double change = load_size(body, vec2_add(load.acceleration, proxy->unloading), kept[2] + proxy->angular_unloading);
    double before = load_size(body, proxy->unloading, proxy->angular_unloading);
    if (body->awake_index == NONE &&
        change > WAKING_RATE * stepper->dt * (before + vec2_length(world->settings.gravity))) {
      sleep_wake(world, proxy->body);
    } else if (body->awake_index == NONE) {
      // Its rows keep the forces that they fell asleep with.
      load = (Load){load.body, vec2_scale(proxy->unloading, -1), -proxy->angular_unloading};
    }
    if (load_size(body, load.acceleration, load.angular_acceleration) > 0) array_push(world->arena, world->loads, load);
  }
}

static const BodyProxy *proxy_of(const ParticleSolver *solver, int body) {
  return &solver->proxies.items[key_map_get(&solver->proxy_of_body, (uint64_t)body + 1)];
}

static bool is_awake(const PhysicsWorld *world, int body) { return world->bodies.items[body].awake_index != NONE; }

// A smaller move does no harm, and closing the joints after it would take away the give that holds their load.
static bool moved_far(const PhysicsStepper *stepper, int index) {
  const Body *body = &stepper->world->bodies.items[index];
  const BodyProxy *proxy = proxy_of(stepper->verlet, index);
  double by_fluid = vec2_length(proxy->position_delta) + fabs(proxy->angle_delta) * body->max_extent;
  double by_rigid_step =
      (vec2_length(proxy->velocity) + fabs(proxy->angular_velocity) * body->max_extent) * stepper->dt;
  return is_awake(stepper->world, index) && by_fluid + by_rigid_step > body_margin(body) / 2;
}

// If closing the joints puts a body in the scenery, the whole island goes back to where the rigid step left it. Taking
// back that body alone would open them again.
static void mend_island(PhysicsStepper *stepper, const int *first, const int *end) {
  PhysicsWorld *world = stepper->world;
  const int *member = first;
  while (member < end && !moved_far(stepper, *member)) member++;
  if (member == end || !direct_close_joints(stepper, *member)) return;
  bool is_clear = true;
  for (member = first; member < end && is_clear; member++)
    is_clear = !is_awake(world, *member) || containment_entry(world, &proxy_of(stepper->verlet, *member)->unmoved) > 1;
  for (member = first; member < end && !is_clear; member++)
    if (is_awake(world, *member)) containment_take_back(world, &proxy_of(stepper->verlet, *member)->unmoved, 0);
}

void supports_mend(PhysicsStepper *stepper) {
  array_each (proxy, stepper->verlet->proxies) {
    if (proxy->inverse_mass > 0 && (proxy->is_wet || proxy->support == SUPPORT_ROWS) &&
        is_awake(stepper->world, proxy->body))
      containment_enforce(stepper->world, &proxy->unmoved);
  }
  const Supports *supports = &stepper->verlet->supports;
  for (int island = 0; island < supports->islands.count; island++) {
    int end = island + 1 < supports->islands.count ? supports->islands.items[island + 1] : supports->members.count;
    mend_island(stepper, supports->members.items + supports->islands.items[island], supports->members.items + end);
  }
}
