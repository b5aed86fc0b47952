// The rigid bodies that particles touch or are attached to. A proxy retraces the rigid step during the particle
// substeps, as x(t) = x0 + v0 t + a t^2 / 2, and adds the effect of each impulse P that it gets at an arm r:
// dv = P / m and dw = r x P / I. The sums go back to the body when the step ends (staggered coupling).
#include "2d/verlet/particle_solver.h"
#include "2d/world/integration.h"
#include "2d/world/sleep.h"

// Metres per second: a smaller change, such as a rope's weight gives, does not wake a body that rests on something.
#define WAKE_SPEED 0.05
// Metres per second squared: the same for what is left once a body's supports have resisted.
#define WAKE_ACCELERATION 0.2

static ProxyPose pose_at(const BodyProxy *proxy, double time) {
  if (!proxy->moves) time = 0;
  Vec2 path = vec2_scale(vec2_add(proxy->velocity, vec2_scale(proxy->acceleration, time / 2)), time);
  return (ProxyPose){vec2_add(proxy->start, vec2_add(path, proxy->position_delta)),
                     vec2_from_angle(proxy->start_angle + proxy->angular_velocity * time + proxy->angle_delta)};
}

// The parabola ends where the rigid step left the body, and at its velocity.
void proxy_follow_parabola(BodyProxy *proxy, const Body *body, double dt) {
  Vec2 mean = vec2_scale((Vec2){body->position_delta[0], body->position_delta[1]}, 1 / dt);
  Vec2 gain = vec2_sub(body->velocity, mean);
  proxy->velocity = vec2_sub(mean, gain);
  proxy->acceleration = vec2_scale(gain, 2 / dt);
}

int proxy_for(ParticleSolver *solver, const PhysicsWorld *world, int body, double dt) {
  int index = key_map_get(&solver->proxy_of_body, (uint64_t)body + 1);
  if (index != KEY_MAP_ABSENT) return index;
  const Body *source = &world->bodies.items[body];
  Vec2 displacement = {source->position_delta[0], source->position_delta[1]};
  BodyProxy proxy = {.body = body,
                     .start = vec2_sub(body_center(source), displacement),
                     .velocity = vec2_scale(displacement, 1 / dt),
                     .start_angle = source->angle - source->angle_delta,
                     .angular_velocity = source->angle_delta / dt,
                     .inverse_mass = source->inverse_mass,
                     .inverse_inertia = source->inverse_inertia,
                     .moves = source->type != BODY_STATIC};
  if (!source->constrained) proxy_follow_parabola(&proxy, source, dt);
  // A proxy may be added as a coarse substep begins, or during a fine one for a contact at that rate.
  proxy.now = proxy.before[RATE_COARSE] = pose_at(&proxy, solver->time);
  proxy.before[RATE_FINE] = pose_at(&proxy, MAX(solver->time - solver->h[RATE_FINE], 0));
  key_map_set(HEAP, &solver->proxy_of_body, (uint64_t)body + 1, solver->proxies.count);
  array_push(HEAP, solver->proxies, proxy);
  return solver->proxies.count - 1;
}

void proxies_advance(ParticleSolver *solver, double time, double h) {
  solver->time = time;
  array_each (proxy, solver->proxies) {
    if (!proxy->moves) continue;
    proxy->before[RATE_FINE] = proxy->now;
    proxy->position_delta = vec2_add(proxy->position_delta, vec2_scale(proxy->velocity_delta, h));
    proxy->angle_delta += proxy->angular_velocity_delta * h;
    proxy->now = pose_at(proxy, time);
  }
}

double proxy_inverse_mass_along(const BodyProxy *proxy, Vec2 arm, Vec2 direction) {
  double lever = vec2_cross(arm, direction);
  return proxy->inverse_mass + proxy->inverse_inertia * lever * lever;
}

// Along the arm an impulse does not turn the body, and across it an impulse turns it most; the two do not interact.
Vec2 proxy_point_impulse(const BodyProxy *proxy, Vec2 arm, double particle_inverse_mass, Vec2 gap) {
  Vec2 along = vec2_dot(arm, arm) > 1e-18 ? vec2_normalized(arm) : (Vec2){1, 0}, across = vec2_left(along);
  double across_inverse_mass = particle_inverse_mass + proxy_inverse_mass_along(proxy, arm, across);
  return vec2_add(vec2_scale(along, vec2_dot(gap, along) / (particle_inverse_mass + proxy->inverse_mass)),
                  vec2_scale(across, vec2_dot(gap, across) / across_inverse_mass));
}

void proxy_apply_impulse(BodyProxy *proxy, Vec2 arm, Vec2 impulse, double h) {
  if (proxy->inverse_mass == 0) return;
  proxy_displace(proxy, vec2_scale(impulse, proxy->inverse_mass), proxy->inverse_inertia * vec2_cross(arm, impulse), h);
}

void proxy_displace(BodyProxy *proxy, Vec2 displacement, double angle_delta, double h) {
  proxy->now.center = vec2_add(proxy->now.center, displacement);
  proxy->now.rotation =
      vec2_normalized(vec2_add(proxy->now.rotation, vec2_scale(vec2_left(proxy->now.rotation), angle_delta)));
  proxy->position_delta = vec2_add(proxy->position_delta, displacement);
  proxy->angle_delta += angle_delta;
  proxy->velocity_delta = vec2_add(proxy->velocity_delta, vec2_scale(displacement, 1 / h));
  proxy->angular_velocity_delta += angle_delta / h;
}

// A body that has contacts or joints gets only the change of velocity, for those to resist; moving it would let a
// steady pull creep past friction. That does not apply if they have resisted already.
void proxies_write_back(ParticleSolver *solver, PhysicsWorld *world, double dt) {
  array_each (proxy, solver->proxies) {
    Body *body = &world->bodies.items[proxy->body];
    if (body->type != BODY_DYNAMIC) continue;
    proxy->unmoved = (StartPose){proxy->body, body->position, body->rotation, body->angle, .clearance = 0.5};
    double change = vec2_length(proxy->velocity_delta) + fabs(proxy->angular_velocity_delta) * body->max_extent;
    bool sleeps_afloat = body->awake_index == NONE && !body->constrained; // nothing else could take the momentum
    bool has_resisted = proxy->support == SUPPORT_ROWS;
    if (change > (sleeps_afloat ? 0 : has_resisted ? WAKE_ACCELERATION * dt : WAKE_SPEED))
      sleep_wake(world, proxy->body);
    if (body->awake_index == NONE) continue;
    if (!body->constrained || has_resisted)
      body_displace(body, proxy->position_delta, clamp_finite(proxy->angle_delta, PHYSICS_MAX_POSITION));
    body->velocity = vec2_clamp_finite(vec2_add(body->velocity, proxy->velocity_delta), PHYSICS_MAX_SPEED);
    body->angular_velocity = clamp_finite(body->angular_velocity + proxy->angular_velocity_delta, PHYSICS_MAX_SPEED);
  }
}
