// The broad phase for particles and solid links against colliders. A particle's contacts are listed within an AABB that
// allows for a whole step. Links can speed a particle up beyond that, so the fine rate's are listed again when one
// leaves.
#include "2d/stepper/stepper.h"
#include "2d/verlet/particle_solver.h"
#include "2d/world/world.h"
#include "core/tree_walk.h"

enum { PARTICLES_PER_QUERY = 16 };

// In radii: a fluid particle feels surfaces from about this far, and its list allows for this much unforeseen travel.
#define FLUID_FEEL 3.5
#define FLUID_SLACK 2.5

// Bounds all that the particle may touch in this step, even if it is knocked aside.
static Aabb particle_aabb(const ParticleSolver *solver, const SolverParticle *particle, double dt) {
  double reach = 2 * particle->radius + 0.05 +
                 MAX(solver->groups.items[particle->group].reach,
                     1.5 * dt * (fabs(particle->velocity.x) + fabs(particle->velocity.y)));
  return aabb_around(particle->position, reach);
}

// The less a shape moves, the later it is solved, so that no other contact pushes a particle into it.
static uint64_t rank_of(const PhysicsWorld *world, const Shape *shape) {
  if (shape->dynamic) return 0;
  if (world->bodies.items[shape->body].type != BODY_STATIC || world->colliders.items[shape->collider].is_movable)
    return 1;
  return shape->has_moved ? 2 : 3;
}

// Leaves the shapes in the sorter, in an order that no tree affects.
static void find_shapes(PhysicsStepper *stepper, Aabb aabb) {
  const PhysicsWorld *world = stepper->world;
  sorter_clear(&stepper->sorter);
  for (TreeKind kind = 0; kind < TREE_KINDS; kind++) {
    TreeWalk walk = tree_walk(&world->broad_phase.trees[kind], aabb, 0);
    for (int slot; (slot = tree_walk_next(&walk)) != NONE;) {
      int index = walk.tree->items.items[slot];
      const Shape *shape = &world->shapes.items[index];
      if (!shape->is_trigger) sorter_add(&stepper->sorter, rank_of(world, shape) << 32 | (uint64_t)index, index);
    }
  }
  sorter_sort(&stepper->sorter);
}

// A body does not collide with a particle that is pinned to it, nor with any of a rope that is, since the pin is often
// inside it.
static bool is_attached(const ParticleSolver *solver, const ParticleGroup *group, int particle, int body) {
  int source = solver->source_indices.items[particle] - group->first;
  array_each (pin, group->body->pins) {
    if (!pin->body.generation || pin->body.index != body) continue;
    if (group->body->settings.solid_links || pin->particle == source) return true;
  }
  return false;
}

static void add_contacts(PhysicsStepper *stepper, int particle, int other, Aabb aabb, SubstepRate rate) {
  ParticleSolver *solver = stepper->verlet;
  const PhysicsWorld *world = stepper->world;
  const ParticleGroup *group = &solver->groups.items[solver->particles.items[particle].group];
  const VerletSettings *settings = &group->body->settings;
  array_each (entry, stepper->sorter.entries) {
    const Shape *shape = &world->shapes.items[entry->value];
    if (!aabb_overlaps(aabb, pose_swept_aabb(&world->poses.items[entry->value], (float)stepper->dt))) continue;
    if (!shape->is_wall && verlet_ignores_shape(settings, shape)) continue;
    if (is_attached(solver, group, particle, shape->body)) continue;
    double radius =
        MAX(solver->particles.items[particle].radius, other == NONE ? 0 : solver->particles.items[other].radius);
    double offset = vec2_distance(shape->local_center, world->bodies.items[shape->body].local_center);
    array_push(HEAP, solver->contacts[rate],
               (ParticleContact){particle, other, entry->value, proxy_for(solver, world, shape->body, stepper->dt),
                                 (float)(offset + shape->hull.reach + shape->hull.radius + radius), 0});
  }
}

static void add_link_contacts(PhysicsStepper *stepper, const ParticleGroup *group) {
  const ParticleSolver *solver = stepper->verlet;
  const int *indices = solver->solver_indices.items + group->first;
  const Aabb *aabbs = solver->collider_aabbs.items + group->first_fine;
  array_each (link, group->body->links) {
    Aabb aabb = aabb_union(aabbs[link->a], aabbs[link->b]);
    find_shapes(stepper, aabb);
    add_contacts(stepper, indices[link->a], indices[link->b], aabb, RATE_FINE);
  }
}

// One search of the trees serves several particles that are close together.
static void add_particle_contacts(PhysicsStepper *stepper, const int *particles, const Aabb *aabbs, int count,
                                  SubstepRate rate) {
  Aabb all = AABB_EMPTY;
  for (int i = 0; i < count; i++) all = aabb_union(all, aabbs[i]);
  find_shapes(stepper, all);
  for (int i = 0; i < count && stepper->sorter.entries.count; i++)
    add_contacts(stepper, particles[i], NONE, aabbs[i], rate);
}

// The AABBs only grow during a step, so that a body which the particles have pushed off its path stays listed.
static void find_fine(PhysicsStepper *stepper) {
  ParticleSolver *solver = stepper->verlet;
  int count = solver->fine_particles.count;
  const int *indices = solver->fine_particles.items;
  for (int i = 0; i < count; i++) { // the links may drag any particle along with the fastest one
    const SolverParticle *particle = &solver->particles.items[indices[i]];
    ParticleGroup *group = &solver->groups.items[particle->group];
    if (group->rate == RATE_FINE) group->reach = MAX(group->reach, 1.5 * stepper->dt * vec2_length(particle->velocity));
  }
  while (solver->collider_aabbs.count < count) array_push(HEAP, solver->collider_aabbs, AABB_EMPTY);
  Aabb *aabbs = solver->collider_aabbs.items;
  for (int i = 0; i < count; i++)
    aabbs[i] = aabb_union(aabbs[i], particle_aabb(solver, &solver->particles.items[indices[i]], stepper->dt));
  solver->contacts[RATE_FINE].count = 0;
  array_each (group, solver->groups)
    if (group->body->settings.solid_links && group->rate == RATE_FINE) add_link_contacts(stepper, group);
  for (int first = 0; first < count; first += PARTICLES_PER_QUERY)
    add_particle_contacts(stepper, indices + first, aabbs + first, MIN(PARTICLES_PER_QUERY, count - first), RATE_FINE);
}

static double fluid_travel(const SolverParticle *particle, double dt) {
  return FLUID_SLACK * particle->radius + 1.25 * dt * (fabs(particle->velocity.x) + fabs(particle->velocity.y));
}

// Drops the contacts of fluid particles, from `first` on, whose shapes are near only by their AABBs. A whole pool can
// lie within the AABB of one slope.
static void cull_fluid_contacts(PhysicsStepper *stepper, int first, bool has_moved) {
  ParticleSolver *solver = stepper->verlet;
  ParticleContact *contacts = solver->contacts[RATE_COARSE].items;
  int kept = first;
  for (int i = first; i < solver->contacts[RATE_COARSE].count; i++) {
    const SolverParticle *particle = &solver->particles.items[contacts[i].particle];
    if (solver->groups.items[particle->group].liquid != NONE) {
      BodyProxy *proxy = &solver->proxies.items[contacts[i].proxy];
      const Body *body = &stepper->world->bodies.items[proxy->body];
      double sweep =
          fabsf(body->position_delta[0]) + fabsf(body->position_delta[1]) + fabsf(body->angle_delta) * body->max_extent;
      if (has_moved) sweep += vec2_distance(particle->position, particle->previous);
      ParticlePlane plane;
      particle_contact_plane(solver, stepper->world, &contacts[i], &plane);
      if (plane.distance > FLUID_FEEL * particle->radius + sqrt(2) * fluid_travel(particle, stepper->dt) + sweep)
        continue;
      proxy->is_wet = true;
    }
    contacts[kept++] = contacts[i];
  }
  solver->contacts[RATE_COARSE].count = kept;
}

static Aabb coarse_aabb(ParticleSolver *solver, int index, double dt, bool has_moved) {
  const SolverParticle *particle = &solver->particles.items[index];
  if (solver->groups.items[particle->group].liquid == NONE) return particle_aabb(solver, particle, dt);
  double travel = fluid_travel(particle, dt);
  // A body has knocked it aside, and what it has passed on the way is wanted too.
  if (has_moved) travel += vec2_distance(particle->position, particle->previous);
  solver->fluid_aabbs.items[index] = aabb_around(particle->position, travel);
  return aabb_around(particle->position, travel + FLUID_FEEL * particle->radius);
}

// A fluid particle at the fine rate needs the coarse rate's list too, for its pressure on walls.
static void find_coarse(PhysicsStepper *stepper, bool has_moved) {
  ParticleSolver *solver = stepper->verlet;
  solver->contacts[RATE_COARSE].count = 0;
  for (int next = 0; next < solver->particles.count;) {
    int indices[PARTICLES_PER_QUERY], count = 0;
    Aabb aabbs[PARTICLES_PER_QUERY];
    for (; next < solver->particles.count && count < PARTICLES_PER_QUERY; next++) {
      const ParticleGroup *group = &solver->groups.items[solver->particles.items[next].group];
      if (solver->flags.items[next].rate != RATE_COARSE && group->liquid == NONE) continue;
      indices[count] = next;
      aabbs[count++] =
          coarse_aabb(solver, next, stepper->dt, has_moved && solver->flags.items[next].rate == RATE_COARSE);
    }
    int first = solver->contacts[RATE_COARSE].count;
    add_particle_contacts(stepper, indices, aabbs, count, RATE_COARSE);
    cull_fluid_contacts(stepper, first, has_moved);
  }
}

void collider_pairs_find(PhysicsStepper *stepper) {
  stepper->verlet->collider_aabbs.count = 0;
  find_fine(stepper);
  find_coarse(stepper, false);
}

void collider_pairs_update(PhysicsStepper *stepper) {
  const ParticleSolver *solver = stepper->verlet;
  bool stale = solver->collider_aabbs.count < solver->fine_particles.count;
  for (int i = 0; i < solver->fine_particles.count && !stale; i++) {
    const SolverParticle *particle = &solver->particles.items[solver->fine_particles.items[i]];
    stale = !aabb_contains_disc(&solver->collider_aabbs.items[i], particle->position, particle->radius);
  }
  if (stale) find_fine(stepper);
}

void collider_pairs_update_coarse(PhysicsStepper *stepper) {
  bool stale = false;
  for (int thread = 0; thread < stepper->threads; thread++) {
    stale |= stepper->scratch[thread].contacts_stale;
    stepper->scratch[thread].contacts_stale = false;
  }
  if (stale) find_coarse(stepper, false);
}

void collider_pairs_follow_knocks(PhysicsStepper *stepper) { find_coarse(stepper, true); }
