#include "3d/verlet/particle_solver.h"

// The share of its length by which a rigid link should stretch at most, before it creeps.
#define MAX_STRETCH 0.003
// A body that hangs from a pin is expected to pull with this many times its weight.
#define LOAD_FACTOR 3.0
// What is left of a body's strain after a step in which it was less.
#define STRAIN_KEPT 0.98F
// The extra parts of a body's substeps may cost this many particles and links in all.
enum { MAX_PARTS = 128, PART_BUDGET = 1 << 17 };

static double strain_of(const Verlet3 *verlet, const ParticleLink *link, double force) {
  const Particle3 *a = &verlet->particles.items[link->a], *b = &verlet->particles.items[link->b];
  return force * (1 / a->mass + 1 / b->mass) / MAX(link->length, MIN(a->radius, b->radius));
}

static void add_pins(ParticleScratch *scratch, Cluster *cluster, int substeps) {
  const World3 *world = scratch->world;
  Verlet3 *verlet = cluster->verlet;
  double heaviest = 0;
  for (int i = verlet->pins.count - 1; i >= 0; i--)
    if (verlet->pins.items[i].body.generation && !physics3_body_valid(world, verlet->pins.items[i].body))
      verlet->pins.items[i] = array_pop(verlet->pins);
  array_each (pin, verlet->pins) {
    const Body3 *body = pin->body.generation ? &world->bodies.items[pin->body.index] : NULL;
    int proxy = body ? proxy_of(scratch, pin->body.index) : NONE;
    if (body && scratch->proxies.items[proxy].is_movable) {
      array_push(HEAP, scratch->pins, {proxy, vec3_sub(pin->anchor, body->local_center)});
      heaviest = MAX(heaviest, body->mass);
      continue;
    }
    Point *point = &scratch->points.items[cluster->first_point + pin->particle];
    array_push(HEAP, scratch->pins, {NONE, body ? pose3_point(body->pose, pin->anchor) : pin->anchor});
    point->inverse_mass = 0;
    point->velocity = vec3_scale(vec3_sub(array_last(scratch->pins).arm, point->position), 1 / scratch->dt);
  }
  double strain = verlet->strain, cost = (double)substeps * (verlet->particles.count + verlet->links.count);
  if (verlet->links.count > 0)
    strain = MAX(strain,
                 strain_of(verlet, verlet->links.items, LOAD_FACTOR * heaviest * vec3_length(world->settings.gravity)));
  cluster->parts =
      (int)MAX(MIN(ceil(scratch->dt / substeps * sqrt(strain / MAX_STRETCH)), MIN(MAX_PARTS, PART_BUDGET / cost)), 1);
}

// Links come first, so that their particles have the last word.
static void add_cluster(ParticleScratch *scratch, Verlet3 *verlet, int substeps) {
  Cluster cluster = {verlet, scratch->points.count, scratch->pins.count, .first_element = scratch->elements.count};
  if (verlet->settings.solid_links)
    array_each (link, verlet->links)
      array_push(HEAP, scratch->elements,
                 {{cluster.first_point + link->a, cluster.first_point + link->b}, .searched = BOUNDS3_EMPTY});
  array_each (particle, verlet->particles) {
    array_push(HEAP, scratch->elements, {{scratch->points.count, scratch->points.count}, .searched = BOUNDS3_EMPTY});
    array_push(HEAP, scratch->points,
               {particle->position, particle->velocity, particle->position, .radius = particle->radius,
                1 / particle->mass, scratch->clusters.count});
  }
  cluster.element_count = scratch->elements.count - cluster.first_element;
  add_pins(scratch, &cluster, substeps);
  links3_prepare(verlet, scratch->dt / (substeps * cluster.parts));
  array_push(HEAP, scratch->clusters, cluster);
}

static void integrate(Point *points, const Verlet3 *verlet, Vec3 gravity, double h) {
  Decay decay = decay_over(h, verlet->settings.damping);
  Vec3 kick =
      vec3_scale(vec3_along(verlet->settings.acceleration, gravity, verlet->settings.gravity_scale), decay.gain);
  for (Point *point = points; point < points + verlet->particles.count; point++) {
    if (point->inverse_mass > 0) point->velocity = vec3_along(kick, point->velocity, decay.kept);
    point->position = vec3_along(point->position, point->velocity, h);
  }
}

static void solve_pin(ParticleScratch *scratch, const Cluster *cluster, int index, double time, double h) {
  const PinPath *pin = &scratch->pins.items[cluster->first_pin + index];
  if (pin->proxy == NONE) return;
  Point *point = &scratch->points.items[cluster->first_point + cluster->verlet->pins.items[index].particle];
  Proxy *proxy = &scratch->proxies.items[pin->proxy];
  proxy_follow(proxy, time, scratch->dt);
  Vec3 arm = quat_rotate(proxy->rotation, pin->arm);
  Vec3 error = vec3_sub(vec3_add(vec3_add(proxy->center, arm), proxy_shift(proxy, arm)), point->position);
  Mat3 response = mat3_add(proxy_response(proxy, arm), mat3_scale(MAT3_IDENTITY, point->inverse_mass));
  if (!(mat3_determinant(response) > 0)) return;
  Vec3 push = mat3_vector(mat3_inverse(response), error);
  point_push(point, push, 1, 1 / h);
  proxy_apply(proxy, arm, vec3_scale(push, -1 / h), vec3_negated(push));
}

// Forwards and then backwards: a sweep in one direction would set a light body with many pins shaking ever harder.
static void solve_pins(ParticleScratch *scratch, const Cluster *cluster, double time, double h) {
  int count = cluster->verlet->pins.count;
  for (int turn = 0; turn < 2 * count - 1; turn++)
    solve_pin(scratch, cluster, turn < count ? turn : 2 * count - 2 - turn, time, h);
}

static void advance(ParticleScratch *scratch, const Cluster *cluster, int substep, int substeps) {
  Verlet3 *verlet = cluster->verlet;
  Point *points = scratch->points.items + cluster->first_point;
  double dt = scratch->dt, h = dt / (substeps * cluster->parts);
  obstacles_find(scratch, cluster, dt * substep / substeps, dt / substeps);
  for (int part = 1; part <= cluster->parts; part++) {
    double time = h * (substep * cluster->parts + part);
    integrate(points, verlet, scratch->world->settings.gravity, h);
    links3_solve(points, verlet, 1 - time / dt, h, dt);
    solve_pins(scratch, cluster, time, h);
    obstacles_solve(scratch, cluster, time, h);
    for (int i = 0; i < verlet->particles.count; i++) points[i].safe = points[i].position;
  }
  for (Point *point = points; point < points + verlet->particles.count; point++) {
    point->safe = point->position = vec3_clamp_finite(point->position, PHYSICS_MAX_POSITION);
    point->velocity = vec3_clamp_finite(point->velocity, PHYSICS_MAX_SPEED);
  }
  scratch->work += (int64_t)cluster->parts * (verlet->particles.count + verlet->links.count) / 8;
}

static void store(const ParticleScratch *scratch, const Cluster *cluster) {
  Verlet3 *verlet = cluster->verlet;
  const Point *points = scratch->points.items + cluster->first_point;
  for (int i = 0; i < verlet->particles.count; i++)
    verlet->particles.items[i].position = points[i].position, verlet->particles.items[i].velocity = points[i].velocity;
  for (int i = 0; i < verlet->pins.count; i++) {
    const PinPath *pin = &scratch->pins.items[cluster->first_pin + i];
    if (pin->proxy == NONE)
      verlet->particles.items[verlet->pins.items[i].particle].position =
          vec3_clamp_finite(pin->arm, PHYSICS_MAX_POSITION);
  }
  verlet->strain *= STRAIN_KEPT;
  for (int i = verlet->links.count - 1; i >= 0; i--) {
    ParticleLink *link = &verlet->links.items[i];
    link->force = (float)clamp_finite(link->force, PHYSICS_MAX_FORCE);
    link->reeled = 0;
    verlet->strain = (float)MAX(verlet->strain, MIN(strain_of(verlet, link, link->force), 1e20));
    if (link->force > link->break_force) *link = array_pop(verlet->links);
  }
}

int64_t particle_solver3_step(ParticleScratch *scratch, World3 *world, double dt) {
  if (pool_size(world->verlets) == 0 && world->particle_loads.count == 0) return 0;
  int substeps = world->settings.verlet_substeps * world->substep_factor;
  scratch->world = world, scratch->dt = dt, scratch->work = 0;
  scratch->points.count = scratch->clusters.count = scratch->pins.count = scratch->elements.count =
      scratch->obstacles.count = 0;
  proxies_begin(scratch);
  array_each (verlet, world->verlets)
    if (verlet->particles.count > 0 && !verlet->settings.disabled) add_cluster(scratch, verlet, substeps);
  for (int substep = 0; substep < substeps && scratch->points.count > 0; substep++) {
    neighbours_solve(scratch, dt / substeps, substep == 0);
    array_each (cluster, scratch->clusters) advance(scratch, cluster, substep, substeps);
  }
  array_each (cluster, scratch->clusters) store(scratch, cluster);
  proxies_end(scratch);
  return scratch->work;
}
