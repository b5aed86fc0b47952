// Distance constraints, C = |x_b - x_a| - length. With stiffness k,
// damping c and inverse effective mass w, a substep's impulse is
//
//   lambda = -(k h^2 C + c h dC) / (1 + (k h^2 + c h) w),   or -C / w if the constraint is rigid
//
// where dC is the change of C in the substep (Macklin et al., "XPBD: Position-Based Simulation of Compliant Constrained
// Dynamics").
#include "2d/verlet/particle_solver.h"

// `growth` is the part of the error that arose in this substep.
static inline double link_impulse(const ParticleLink *link, double error, double growth, double inverse_mass, double h,
                                  double pace) {
  if (isinf(link->stiffness)) {
    if (pace == 1) return -error / inverse_mass;
    double earlier = link->kind == PARTICLE_CHAIN ? MAX(error - growth, 0) : error - growth;
    return -(error - (1 - pace * pace) * earlier) / inverse_mass;
  }
  double spring = link->stiffness * h * h, damper = link->damping * h;
  return -(spring * error + damper * growth) / (1 + (spring + damper) * inverse_mass);
}

static inline void solve_link(ParticleLink *link, SolverParticle *a, SolverParticle *b, double h, double pace,
                              double extra_length) {
  double inverse_mass = a->inverse_mass + b->inverse_mass;
  Vec2 apart = vec2_sub(b->position, a->position), growth = vec2_sub(apart, vec2_sub(b->previous, a->previous));
  if (link->kind == PARTICLE_OFFSET) apart = vec2_sub(apart, (Vec2){link->offset_x, link->offset_y});
  double distance = vec2_length(apart), length = link->length + extra_length;
  double error = link->kind == PARTICLE_OFFSET ? distance : distance - length;
  if (inverse_mass == 0 || distance < 1e-12 || (link->kind == PARTICLE_CHAIN && error <= 0)) return;
  Vec2 direction = vec2_scale(apart, 1 / distance);
  double impulse = link_impulse(link, error, vec2_dot(growth, direction), inverse_mass, h, pace);
  if (link->kind == PARTICLE_CHAIN) impulse = MIN(impulse, 0);
  a->position = vec2_sub(a->position, vec2_scale(direction, impulse * a->inverse_mass));
  b->position = vec2_add(b->position, vec2_scale(direction, impulse * b->inverse_mass));
  link->force += (float)(fabs(impulse) / h);
}

void links_solve(ParticleSolver *solver, const ParticleGroup *group, double fraction) {
  const VerletBody *body = group->body;
  const int *solver_indices = solver->solver_indices.items + group->first;
  SolverParticle *particles = solver->particles.items;
  const float *slack = group->first_slack == NONE ? NULL : solver->link_slack.items + group->first_slack;
  array_each (link, body->links)
    solve_link(link, &particles[solver_indices[link->a]], &particles[solver_indices[link->b]], solver->h[RATE_FINE],
               solver->pace, link->reeled * (1 - fraction) + (slack ? *slack++ : 0));
}

// All the links of a rope carry much the same force, so a solid body loses only its most overloaded one in a step.
static void break_links(VerletBody *body) {
  ParticleLink *worst = NULL;
  for (int i = body->links.count - 1; i >= 0; i--) {
    ParticleLink *link = &body->links.items[i];
    if (!(link->force > link->break_force)) continue;
    if (!body->settings.solid_links) {
      *link = array_pop(body->links);
    } else if (!worst || link->force - link->break_force > worst->force - worst->break_force) {
      worst = link;
    }
  }
  if (worst) *worst = array_pop(body->links);
}

void links_finish(VerletBody *body, double dt) {
  array_each (link, body->links) {
    link->force = (float)(link->force / dt);
    link->reeled = 0;
  }
  break_links(body);
}
