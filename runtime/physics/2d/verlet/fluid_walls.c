// How fluids and colliders press on each other. A surface adds to a particle's density what a half-plane full of liquid
// would. With q the distance over WALL_RANGE, that is close to
//
//   f = (1 - q)⁵ (1 + 2 q) / 2
//
// and the particle's pressure acts along its gradient, on both. So buoyancy and drag need no rules of their own.
#include "2d/stepper/stepper.h"
#include "2d/verlet/fluid_solver.h"

// Spacings.
#define WALL_RANGE 2.35
// Scales the viscous drag so that the first layer of particles has the shear of a wall that it does not slip on.
#define NO_SLIP 4.5
// Spacings. A surface that stands out less than this from a nearer one is part of the same wall.
#define FLUSH 0.05

static Vec2 surface_velocity(const ParticleSolver *solver, const ParticlePlane *plane) {
  const BodyProxy *proxy = &solver->proxies.items[plane->proxy];
  Vec2 velocity = vec2_scale(vec2_left(plane->normal), -plane->surface_speed);
  if (!proxy->moves) return velocity;
  Vec2 own = vec2_add(vec2_add(proxy->velocity, proxy->velocity_delta), vec2_scale(proxy->acceleration, solver->time));
  Vec2 turning = vec2_scale(vec2_left(vec2_sub(plane->point, proxy->now.center)),
                            proxy->angular_velocity + proxy->angular_velocity_delta);
  return vec2_add(velocity, vec2_add(own, turning));
}

// Returns the density that it adds.
static double add_wall(PhysicsStepper *stepper, const Liquid *liquid, int particle, const ParticlePlane *plane,
                       double weight) {
  const ParticleSolver *solver = stepper->verlet;
  Vec2 velocity = vec2_sub(solver->particles.items[particle].velocity, surface_velocity(solver, plane));
  double q = MAX(plane->distance / (WALL_RANGE * liquid->spacing), 0), near = 1 - q,
         fourth = weight * near * near * near * near;
  double slope = 1.5 / WALL_RANGE * fourth * (1 + 4 * q);
  array_push(HEAP, stepper->fluids->walls,
             (WallContact){particle, plane->proxy, liquid, stepper->fluids->places.items[particle], plane->normal,
                           vec2_sub(plane->point, solver->proxies.items[plane->proxy].now.center), velocity, slope,
                           .impulses = {0}});
  double approach = -vec2_dot(velocity, plane->normal) / liquid->sound_speed;
  return fourth * near * (0.5 + q) + slope * approach * (FLUID_COURANT * FLUID_LOOKAHEAD);
}

// In a corner, the second wall counts as far as it is square to the first, less the quarter that the first also covers.
// One that faces the first does not count, or layers of particles would jam under a sinking body.
static void add_walls(PhysicsStepper *stepper, ParticleContact *first, const ParticleContact *end) {
  const ParticleSolver *solver = stepper->verlet;
  int index = solver->groups.items[solver->particles.items[first->particle].group].liquid;
  if (index == NONE) return;
  Liquid *liquid = &stepper->fluids->liquids.items[index];
  enum { MAX_PLANES = 16 };
  ParticlePlane planes[MAX_PLANES];
  int count = 0, nearest = 0, second = NONE;
  for (ParticleContact *contact = first; contact < end && count < MAX_PLANES; contact++) {
    if (contact->clearance > WALL_RANGE * liquid->spacing) continue;
    bool is_solid = particle_contact_plane(solver, stepper->world, contact, &planes[count]);
    if (!solver->proxies.items[contact->proxy].moves) contact->clearance = (float)planes[count].distance;
    if (!is_solid || !(planes[count].distance < WALL_RANGE * liquid->spacing)) continue;
    if (planes[count].distance < planes[nearest].distance) nearest = count;
    count++;
  }
  if (count == 0) return;
  const ParticlePlane *wall = &planes[nearest];
  for (int i = 0; i < count; i++) {
    if (vec2_dot(vec2_sub(planes[i].point, wall->point), wall->normal) < FLUSH * liquid->spacing) continue;
    if (second == NONE || planes[i].distance < planes[second].distance) second = i;
  }
  if (wall->distance < 0 && solver->proxies.items[wall->proxy].inverse_mass == 0) {
    array_push(HEAP, stepper->fluids->buried, first->particle);
    return;
  }
  double density = add_wall(stepper, liquid, first->particle, wall, 1);
  if (second != NONE) {
    double facing = vec2_dot(wall->normal, planes[second].normal);
    double weight = (1 - fabs(facing)) * (1 - CLAMP(density, 0, 0.5));
    density += add_wall(stepper, liquid, first->particle, &planes[second], weight);
  }
  liquid->wall_densities.items[stepper->fluids->places.items[first->particle]] = (float)density;
}

// The contacts of one particle lie together.
void fluid_walls_add_densities(PhysicsStepper *stepper) {
  ParticleContact *contacts = stepper->verlet->contacts[RATE_COARSE].items;
  int count = stepper->verlet->contacts[RATE_COARSE].count;
  stepper->fluids->walls.count = stepper->fluids->buried.count = 0;
  for (int first = 0, end = 0; first < count; first = end) {
    while (end < count && contacts[end].particle == contacts[first].particle) end++;
    add_walls(stepper, contacts + first, contacts + end);
  }
}

static Vec2 direction_of(const WallContact *wall, int axis) { return axis ? vec2_left(wall->normal) : wall->normal; }

static void measure_impulses(const ParticleSolver *solver, WallContact *wall) {
  const Liquid *liquid = wall->liquid;
  const SolverParticle *particle = &solver->particles.items[wall->particle];
  double h = solver->h[RATE_COARSE], strain = liquid->stresses.items[wall->place][2];
  double stiffness = liquid->least_mass * wall->slope * liquid->sound_speed * h / liquid->spacing;
  wall->impulses[0] = stiffness * liquid->sound_speed * strain;
  wall->masses[0] = strain > 0 ? stiffness : 0;
  wall->masses[1] =
      NO_SLIP * wall->slope * fluid_viscosity(solver, liquid, particle) * h / (liquid->spacing * liquid->spacing);
  if (wall->masses[1] * particle->inverse_mass > 0.4) wall->masses[1] = 0.4 / particle->inverse_mass;
  wall->impulses[1] = -wall->masses[1] * vec2_cross(wall->normal, wall->velocity);
}

static void add_response(WallResponse *response, const WallContact *wall) {
  for (int axis = 0; axis < 2; axis++) {
    Vec2 direction = direction_of(wall, axis);
    double row[3] = {direction.x, direction.y, vec2_cross(wall->arm, direction)};
    for (int i = 0; i < 3; i++) {
      response->impulse[i] -= wall->impulses[axis] * row[i];
      for (int j = 0; j < 3; j++) response->mass[i][j] += wall->masses[axis] * row[i] * row[j];
    }
  }
}

// The pressure falls as a body gives way. That is solved for, or a body lighter than the particles round it would be
// thrown to and fro ever harder. With W its inverse mass, K the sum of the contacts' masses, and a its other
// acceleration, its whole change of velocity obeys (1 + W K) Δv = W impulse + a h. Its supports then find it as mobile
// as (1 + W K)⁻¹ W.
static void respond(WallResponse *response, BodyProxy *proxy, double h) {
  enum { CHANGE = 3, MOBILITY, COLUMNS = MOBILITY + 3 };
  const double inverse[3] = {proxy->inverse_mass, proxy->inverse_mass, proxy->inverse_inertia};
  const double other[3] = {proxy->acceleration.x + proxy->unloading.x, proxy->acceleration.y + proxy->unloading.y,
                           proxy->angular_unloading};
  double rows[3][COLUMNS] = {0};
  for (int i = 0; i < 3; i++) {
    for (int j = 0; j < 3; j++) rows[i][j] = (i == j) + inverse[i] * response->mass[i][j];
    rows[i][CHANGE] = inverse[i] * response->impulse[i] + other[i] * h;
    rows[i][MOBILITY + i] = inverse[i];
  }
  // Gauss-Jordan elimination. The matrix is a positive definite one with its rows scaled, so no pivot is zero.
  for (int pivot = 0; pivot < 3; pivot++) {
    double scale = 1 / rows[pivot][pivot];
    for (int j = 0; j < COLUMNS; j++) rows[pivot][j] *= scale;
    for (int i = 0; i < 3; i++) {
      double factor = i == pivot ? 0 : rows[i][pivot];
      for (int j = 0; j < COLUMNS; j++) rows[i][j] -= factor * rows[pivot][j];
    }
  }
  for (int i = 0; i < 3; i++) memcpy(proxy->mobility[i].at, &rows[i][MOBILITY], sizeof(BodyVector));
  // The proxy's path has the acceleration of the rigid step already.
  response->velocity_before = vec2_sub(proxy->velocity_delta, vec2_scale(proxy->acceleration, h));
  response->angular_velocity_before = proxy->angular_velocity_delta;
  proxy->velocity_delta = vec2_add(response->velocity_before, (Vec2){rows[0][CHANGE], rows[1][CHANGE]});
  proxy->angular_velocity_delta += rows[2][CHANGE];
}

static void apply_impulses(PhysicsStepper *stepper, const WallContact *wall) {
  ParticleSolver *solver = stepper->verlet;
  const WallResponse *response = &stepper->fluids->responses.items[wall->proxy];
  const BodyProxy *proxy = &solver->proxies.items[wall->proxy];
  Vec2 turning = vec2_scale(vec2_left(wall->arm), proxy->angular_velocity_delta - response->angular_velocity_before);
  Vec2 yielding = vec2_add(vec2_sub(proxy->velocity_delta, response->velocity_before), turning), impulse = {0, 0};
  for (int axis = 0; axis < 2; axis++) {
    Vec2 direction = direction_of(wall, axis);
    impulse = vec2_add(
        impulse, vec2_scale(direction, wall->impulses[axis] + wall->masses[axis] * vec2_dot(yielding, direction)));
  }
  // The neighbours must feel the same fall in pressure, or they would gain energy that the body never gave.
  float *stress = (float *)&wall->liquid->stresses.items[wall->place];
  float relief = (float)CLAMP(-vec2_dot(yielding, wall->normal) / wall->liquid->sound_speed, 0, stress[2]);
  stress[2] -= relief;
  stress[3] += relief;
  SolverParticle *particle = &solver->particles.items[wall->particle];
  fluid_particle_accelerate(particle, vec2_scale(impulse, particle->inverse_mass));
  stepper->scratch[0].contacts_stale |= outruns_contacts(solver, wall->particle);
}

void fluid_walls_push(PhysicsStepper *stepper) {
  ParticleSolver *solver = stepper->verlet;
  FluidSolver *fluids = stepper->fluids;
  array_fill_zeros(HEAP, fluids->responses, solver->proxies.count);
  array_each (wall, fluids->walls) {
    measure_impulses(solver, wall);
    if (wall > fluids->walls.items && wall[-1].particle == wall->particle) {
      fluid_note_crevice(stepper, wall, wall - 1);
      fluid_note_crevice(stepper, wall - 1, wall);
    }
    if (solver->proxies.items[wall->proxy].inverse_mass > 0) add_response(&fluids->responses.items[wall->proxy], wall);
  }
  for (int i = 0; i < solver->proxies.count; i++) fluid_seep_under(stepper, i);
  for (int i = 0; i < solver->proxies.count; i++)
    if (solver->proxies.items[i].inverse_mass > 0)
      respond(&fluids->responses.items[i], &solver->proxies.items[i], solver->h[RATE_COARSE]);
  supports_solve(solver);
  array_each (wall, fluids->walls) apply_impulses(stepper, wall);
}
