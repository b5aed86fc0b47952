// Contacts between particles. core/particle_contact.h has the method.
#include "2d/stepper/stepper.h"
#include "2d/verlet/particle_solver.h"
#include "core/particle_contact.h"

static inline void collide(const ParticleSolver *solver, SolverParticle *a, SolverParticle *b, double per_h) {
  Vec2 apart = vec2_sub(b->position, a->position), relative = vec2_sub(b->velocity, a->velocity);
  double distance = sqrt(vec2_dot(apart, apart)), inverse_mass = a->inverse_mass + b->inverse_mass;
  Vec2 normal = distance > 1e-9 ? vec2_scale(apart, 1 / distance) : COINCIDENT_NORMAL;
  double normal_speed = vec2_dot(relative, normal), gap = distance - a->radius - b->radius;
  double impulse = -((gap < 0 ? gap * solver->pace * solver->pace : gap) * per_h + normal_speed);
  if (impulse <= 0 || inverse_mass == 0) return;
  if (gap < 0) impulse = particle_overlap_response(impulse, normal_speed);
  double friction = solver->groups.items[a->group].body->settings.friction;
  if (a->group != b->group) friction = sqrt(friction * solver->groups.items[b->group].body->settings.friction);
  double sliding = vec2_cross(normal, relative),
         friction_impulse = CLAMP(-PARTICLE_FRICTION_RELAXATION * sliding, -friction * impulse, friction * impulse);
  Vec2 change = vec2_scale(vec2_add(vec2_scale(normal, impulse), vec2_scale(vec2_left(normal), friction_impulse)),
                           1 / inverse_mass);
  a->velocity = vec2_sub(a->velocity, vec2_scale(change, a->inverse_mass));
  b->velocity = vec2_add(b->velocity, vec2_scale(change, b->inverse_mass));
  float faster = (float)MAX(vec2_dot(a->previous, a->previous), vec2_dot(b->previous, b->previous));
  a->max_speed_squared = MAX(a->max_speed_squared, faster);
  b->max_speed_squared = MAX(b->max_speed_squared, faster);
}

static void collide_in_strips(void *context, int begin, int end, int thread) {
  (void)thread;
  const PhysicsStepper *stepper = context;
  const ParticleSolver *solver = stepper->verlet;
  double per_h = 1 / solver->h[RATE_COARSE];
  for (const GridStrip *strip = solver->strips.items + begin; begin < end; begin++, strip++) {
    const Pair *pairs = stepper->scratch[strip->thread].pairs.items;
    for (int i = 0; strip->parity == solver->parity && i < strip->pair_count; i++)
      collide(solver, &solver->particles.items[pairs[strip->first_pair + i].a],
              &solver->particles.items[pairs[strip->first_pair + i].b], per_h);
  }
}

void particle_pairs_solve(PhysicsStepper *stepper) {
  ParticleSolver *solver = stepper->verlet;
  for (solver->parity = 0; solver->parity < 2; solver->parity++)
    workers_run(neighbour_grid_workers(stepper), solver->strips.count, 2, collide_in_strips, stepper);
}
