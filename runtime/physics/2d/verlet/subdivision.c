// How finely the linked bodies divide each coarse substep. With one iteration, a rigid constraint of inverse effective
// mass w yields to a force F like a spring:
//
//   error = F h^2 w
//
// (Macklin et al., "Small Steps in Physics Simulation"). So the subdivision that brings an error within its tolerance
// is the square root of their ratio at the coarse rate.
#include "2d/verlet/particle_solver.h"
#include "2d/world/world.h"

// The fraction of its length by which a rigid link may stretch.
#define STRETCH_TOLERANCE 0.002
// The fraction of the contact distance by which a load may press a particle into a solid link in one substep.
#define COMPRESSION_TOLERANCE 0.1
// The fraction of its area that a load may squeeze out of a ring in one substep.
#define AREA_TOLERANCE 0.002
// The fraction of its length that a solid link may travel in one substep, so that it wraps round what it hits.
#define MAX_TRAVEL 0.25
// A swinging load is expected to pull with up to this many times its weight.
#define SWING_LOAD 4
// Seconds in which the stiffness that links have adjusted to grows by a factor of e.
#define STIFFENING_TIME 0.25
// Seconds in which the remembered constraint error falls by a factor of e.
#define ERROR_DECAY_TIME 0.55
enum { MAX_SUBDIVISION = 32 };

static double link_size(const VerletBody *body, const ParticleLink *link) {
  return MAX(link->length, MAX(body->particles.items[link->a].radius, body->particles.items[link->b].radius));
}

static double stretch_under_force(const VerletBody *body, const ParticleLink *link, double force, double h) {
  const Particle *a = &body->particles.items[link->a], *b = &body->particles.items[link->b];
  return isinf(link->stiffness) ? force * h * h * (1.0 / a->mass + 1.0 / b->mass) / link_size(body, link) : 0;
}

// The fastest of its particles and of the bodies that may drag them along.
static double top_speed(const PhysicsWorld *world, const VerletBody *body) {
  double squared = 0;
  array_each (particle, body->particles) squared = MAX(squared, vec2_dot(particle->velocity, particle->velocity));
  array_each (pin, body->pins) {
    Vec2 velocity = pin->body.generation ? world->bodies.items[pin->body.index].velocity : (Vec2){0, 0};
    squared = MAX(squared, vec2_dot(velocity, velocity));
  }
  return sqrt(squared);
}

static double subdivision_for_speed(const PhysicsWorld *world, const VerletBody *body, double h) {
  if (!body->settings.solid_links || body->links.count == 0) return 1;
  double size = INFINITY;
  array_each (link, body->links) size = MIN(size, link_size(body, link));
  return top_speed(world, body) * h / (MAX_TRAVEL * size);
}

// The weight of an attached body counts before it pulls, so that the first step under load is already subdivided.
int subdivision_required(const PhysicsWorld *world, const VerletBody *body, double h) {
  double load = 0, constraint_error = body->constraint_error;
  array_each (pin, body->pins) {
    if (!pin->body.generation || world->bodies.items[pin->body.index].type != BODY_DYNAMIC) continue;
    load = MAX(load,
               SWING_LOAD * vec2_length(world->settings.gravity) / world->bodies.items[pin->body.index].inverse_mass);
  }
  if (load > 0)
    array_each (link, body->links) constraint_error = MAX(constraint_error, stretch_under_force(body, link, load, h));
  double for_load = sqrt(constraint_error / STRETCH_TOLERANCE), for_speed = subdivision_for_speed(world, body, h);
  return (int)CLAMP(ceil(MAX(for_load, for_speed)), 1, MAX_SUBDIVISION);
}

// A rigid link's stiffness grows with the square of the subdivision. Stiffening a stretched spring would add energy, so
// after a rise the links keep, as slack, the part of their stretch that leaves their tension as it was, and give it up
// slowly.
void subdivision_prepare_slack(ParticleSolver *solver, ParticleGroup *group, int subdivision, double dt) {
  VerletBody *body = group->body;
  float stiffness = (float)(subdivision * subdivision),
        grown = body->settled_stiffness * (float)(1 + dt / STIFFENING_TIME);
  body->settled_stiffness = grown > 0 ? MIN(grown, stiffness) : stiffness;
  group->first_slack = body->settled_stiffness < stiffness ? solver->link_slack.count : NONE;
  if (group->first_slack == NONE) return;
  double kept = 1 - body->settled_stiffness / stiffness;
  array_each (link, body->links) {
    double distance = vec2_distance(body->particles.items[link->a].position, body->particles.items[link->b].position);
    double stretch = distance - link->length - link->reeled;
    if (link->kind == PARTICLE_CHAIN) stretch = MAX(stretch, 0);
    array_push(HEAP, solver->link_slack, isinf(link->stiffness) ? (float)(kept * stretch) : 0);
  }
}

void subdivision_measure_error(const ParticleSolver *solver, const ParticleGroup *group, double dt) {
  VerletBody *body = group->body;
  double h = solver->h[RATE_COARSE] / solver->pace;
  // Turns a sum of corrections over the fine substeps into the mean that the same force would need in a coarse one.
  double to_coarse_mean = h * h / (solver->h[RATE_FINE] * dt);
  double area_error = group->ring && body->settings.area > 0 ? group->area_correction / body->settings.area : 0;
  double error =
      STRETCH_TOLERANCE * to_coarse_mean * MAX(group->compression / COMPRESSION_TOLERANCE, area_error / AREA_TOLERANCE);
  array_each (link, body->links) error = MAX(error, stretch_under_force(body, link, (float)(link->force / dt), h));
  // The peak decays slowly, because each change of subdivision shakes a loaded rope.
  double peak = body->constraint_error;
  error = MAX(error, error > peak / 4 ? peak : peak * (1 - MIN(dt / ERROR_DECAY_TIME, 1)));
  body->constraint_error = error > STRETCH_TOLERANCE / 2 ? (float)MIN(error, 1e3) : 0;
}
