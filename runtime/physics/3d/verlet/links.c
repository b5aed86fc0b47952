// The links of a Verlet body, by extended position-based dynamics (Macklin, Müller and Chentanez, 2016).
//
// With one iteration a rigid link is a stiff spring, on which a heavy load would bounce for ever. So it also creeps
// under its force, as a standard linear solid does, which takes the energy out of such a bounce.
#include "3d/verlet/particle_solver.h"

// It creeps by this many times its elastic stretch, with this time constant in seconds.
#define CREEP_RATIO 2.0
#define CREEP_TIME 0.03
// The greatest share of that in one substep, which keeps it stable at low tick rates.
#define MAX_CREEP_RATE 0.1

// Shorter substeps make a rigid link stiffer. It creeps by the difference, so that its force and energy do not jump.
void links3_prepare(Verlet3 *verlet, double h) {
  double softer = MAX(verlet->substep * verlet->substep - h * h, 0);
  const Particle3 *particles = verlet->particles.items;
  array_each (link, verlet->links) {
    double stretch = link->force * softer * (1 / particles[link->a].mass + 1 / particles[link->b].mass);
    if (link->kind == PARTICLE_CHAIN && isinf(link->stiffness))
      link->creep = (float)MIN(link->creep + stretch, link->length);
    link->force = 0;
  }
  verlet->substep = (float)h;
}

void links3_solve(Point *points, Verlet3 *verlet, double left, double h, double dt) {
  double per_h = 1 / h, creep_rate = MIN(h / CREEP_TIME, MAX_CREEP_RATE);
  array_each (link, verlet->links) {
    Point *a = &points[link->a], *b = &points[link->b];
    Vec3 apart = vec3_sub(b->position, a->position);
    if (link->kind == PARTICLE_OFFSET) apart = vec3_sub(apart, (Vec3){link->offset_x, link->offset_y, link->offset_z});
    double distance = vec3_length(apart), inverse_mass = a->inverse_mass + b->inverse_mass;
    double error = link->kind == PARTICLE_OFFSET ? distance : distance - (link->length + link->reeled * left);
    if (isinf(link->stiffness) && link->kind != PARTICLE_OFFSET) {
      error -= link->creep;
      link->creep +=
          (float)((CREEP_RATIO * (link->kind == PARTICLE_CHAIN ? MAX(error, 0) : error) - link->creep) * creep_rate);
    }
    if (distance == 0 || inverse_mass == 0 || (link->kind == PARTICLE_CHAIN && error <= 0)) continue;
    Vec3 direction = vec3_scale(apart, 1 / distance);
    double amount = error / inverse_mass;
    if (isfinite(link->stiffness)) {
      double spring = link->stiffness * h * h, damper = link->damping * h;
      amount = (spring * error + damper * h * vec3_dot(direction, vec3_sub(b->velocity, a->velocity))) /
               (1 + (spring + damper) * inverse_mass);
      if (link->kind == PARTICLE_CHAIN) amount = MAX(amount, 0);
    }
    point_push(a, direction, amount, per_h);
    point_push(b, direction, -amount, per_h);
    link->force += (float)(fabs(amount) * per_h / dt);
  }
}
