// Attachments hold a particle at a point of a rigid body or of the world: C = x - (centre + R anchor) = 0. The impulse
// is -C / w along the arm and across it, with w the inverse effective mass of the particle and the body in that
// direction (Müller et al., "Detailed Rigid Body Simulation with Extended Position Based Dynamics").
#include "2d/verlet/particle_solver.h"
#include "2d/world/world.h"

// Metres of error that count as stretch under load, and are corrected at once. Spreading them over the step as well
// would shake a taut rope.
#define ATTACHMENT_SLOP 0.003

static Vec2 anchor_of(const ParticleSolver *solver, const Attachment *attachment) {
  if (attachment->proxy == NONE) return attachment->anchor;
  const ProxyPose *pose = &solver->proxies.items[attachment->proxy].now;
  return vec2_add(pose->center, vec2_rotated_by(attachment->anchor, pose->rotation));
}

static void add_attachment(ParticleSolver *solver, const PhysicsWorld *world, ParticlePin *pin, int index, double dt) {
  Attachment attachment = {pin, index, NONE, .anchor = pin->anchor};
  if (pin->body.generation) {
    attachment.proxy = proxy_for(solver, world, pin->body.index, dt);
    attachment.anchor = vec2_sub(pin->anchor, world->bodies.items[pin->body.index].local_center);
  }
  SolverParticle *particle = &solver->particles.items[index];
  Vec2 gap = vec2_sub(particle->position, anchor_of(solver, &attachment));
  double distance = vec2_length(gap);
  attachment.error = vec2_scale(gap, distance > ATTACHMENT_SLOP ? 1 - ATTACHMENT_SLOP / distance : 0);
  attachment.kept = vec2_scale(vec2_sub(gap, attachment.error), 1 - solver->pace * solver->pace);
  if (attachment_is_immovable(solver, &attachment)) particle->inverse_mass = 0;
  solver->flags.items[index].attached = true;
  array_push(HEAP, solver->attachments, attachment);
}

void attachments_prepare(ParticleSolver *solver, PhysicsWorld *world, double dt) {
  array_each (group, solver->groups) {
    int first = solver->attachments.count, count = group->body->pins.count;
    array_each (pin, group->body->pins)
      add_attachment(solver, world, pin, solver->solver_indices.items[group->first + pin->particle], dt);
    if (count > 0) damper_prepare(solver, group, &solver->attachments.items[first], count);
  }
}

void attachments_solve(ParticleSolver *solver, double fraction) {
  array_each (attachment, solver->attachments) {
    SolverParticle *particle = &solver->particles.items[attachment->particle];
    Vec2 anchor = anchor_of(solver, attachment), goal = vec2_add(anchor, vec2_scale(attachment->error, 1 - fraction));
    if (attachment_is_immovable(solver, attachment)) {
      particle->position = goal;
      continue;
    }
    if (solver->pace < 1) goal = vec2_add(goal, attachment->kept);
    BodyProxy *proxy = &solver->proxies.items[attachment->proxy];
    Vec2 arm = vec2_sub(anchor, proxy->now.center);
    Vec2 impulse = proxy_point_impulse(proxy, arm, particle->inverse_mass, vec2_sub(particle->position, goal));
    particle->position = vec2_sub(particle->position, vec2_scale(impulse, particle->inverse_mass));
    proxy_apply_impulse(proxy, arm, impulse, solver->h[RATE_FINE]);
    damper_apply(solver, attachment, arm, impulse);
  }
}
