// How rigid bodies take part in the particle solver.
#include "3d/verlet/particle_solver.h"

// The share of a step's force that goes into the steady load.
#define LOAD_GAIN 0.5
// In metres per second: a sleeping body that gains less in a step sleeps on.
#define WAKING_SPEED 0.01

static bool takes_loads(const Body3 *body) { return body3_is_dynamic(body) && !body->move; }

void particle_loads_apply(World3 *world, bool applies) {
  array_each (load, world->particle_loads) {
    if (!physics3_body_valid(world, load->body)) continue;
    Body3 *body = &world->bodies.items[load->body.index];
    if (!takes_loads(body) || !body3_is_awake(body)) continue;
    body->is_loaded = applies;
    double sign = applies ? 1 : -1;
    body->acceleration = vec3_along(body->acceleration, load->force, sign / body->mass);
    body->torque = vec3_along(body->torque, load->torque, sign);
    if (!applies && !body->is_forced) body->acceleration = body->torque = (Vec3){0};
  }
}

int proxy_of(ParticleScratch *scratch, int index) {
  int *slot = &scratch->proxy_of_body.items[index];
  if (*slot) return *slot - 1;
  const Body3 *body = &scratch->world->bodies.items[index];
  Proxy proxy = {index,
                 takes_loads(body),
                 body3_inverse_mass(body),
                 body3_inverse_inertia(body),
                 .start = body->center,
                 .start_rotation = body->pose.rotation,
                 .time = -1};
  if (body3_is_awake(body)) {
    proxy.path = body->moved;
    proxy.start = vec3_sub(body->center, body->moved.shift);
    proxy.start_rotation = body->start_rotation;
    // A greater change of velocity is from an impact, after which its path is no parabola.
    Vec3 change = vec3_sub(body->velocity, body->start_velocity);
    if (!body->constrained || vec3_length(change) <= 2 * scratch->dt * vec3_length(scratch->world->settings.gravity))
      proxy.bend = vec3_scale(change, scratch->dt);
  }
  array_push(HEAP, scratch->proxies, proxy);
  *slot = scratch->proxies.count;
  return *slot - 1;
}

void proxies_begin(ParticleScratch *scratch) {
  const World3 *world = scratch->world;
  scratch->proxies.count = 0;
  array_resize(HEAP, scratch->proxy_of_body, world->bodies.count);
  array_each (slot, scratch->proxy_of_body) *slot = 0;
  array_each (load, world->particle_loads) {
    if (!physics3_body_valid(world, load->body) || !takes_loads(&world->bodies.items[load->body.index])) continue;
    int index = proxy_of(scratch, load->body.index);
    Proxy *proxy = &scratch->proxies.items[index];
    proxy->force = load->force, proxy->torque = load->torque;
    proxy->load = vec3_times(proxy->inverse_mass, load->force);
    proxy->load_turn = mat3_vector(proxy->inverse_inertia, load->torque);
  }
}

void proxy_follow(Proxy *proxy, double time, double dt) {
  if (proxy->time == time) return;
  double s = time / dt;
  proxy->time = time;
  proxy->center = vec3_along(vec3_along(proxy->start, proxy->path.shift, s), proxy->bend, s * (s - 1) / 2);
  proxy->path_velocity = vec3_scale(vec3_along(proxy->path.shift, proxy->bend, s - 0.5), 1 / dt);
  proxy->rotation = vec3_is_zero(proxy->path.turn)
                        ? proxy->start_rotation
                        : quat_compose(quat_from_vector(vec3_scale(proxy->path.turn, s)), proxy->start_rotation);
}

Mat3 proxy_response(const Proxy *proxy, Vec3 arm) {
  Mat3 crossing = {{0, arm.z, -arm.y}, {-arm.z, 0, arm.x}, {arm.y, -arm.x, 0}};
  return mat3_add(mat3_diagonal(proxy->inverse_mass),
                  mat3_compose(mat3_transposed(crossing), mat3_compose(proxy->inverse_inertia, crossing)));
}

void proxy_apply(Proxy *proxy, Vec3 arm, Vec3 impulse, Vec3 push) {
  if (!proxy->is_movable) return;
  Vec3 angular = vec3_cross(arm, impulse), at_start = vec3_along(push, impulse, -proxy->time);
  proxy->impulse = vec3_add(proxy->impulse, impulse);
  proxy->angular = vec3_add(proxy->angular, angular);
  proxy->velocity = vec3_add(proxy->velocity, vec3_times(proxy->inverse_mass, impulse));
  proxy->spin = vec3_add(proxy->spin, mat3_vector(proxy->inverse_inertia, angular));
  proxy->shift = vec3_add(proxy->shift, vec3_times(proxy->inverse_mass, at_start));
  proxy->turn = vec3_add(proxy->turn, mat3_vector(proxy->inverse_inertia, vec3_cross(arm, at_start)));
}

// Returns false if it is asleep, and stays so.
static bool move_body(World3 *world, Proxy *proxy, double dt) {
  Body3 *body = &world->bodies.items[proxy->body];
  Vec3 velocity = vec3_along(proxy->velocity, proxy->load, -dt), spin = vec3_along(proxy->spin, proxy->load_turn, -dt);
  if (vec3_length(velocity) + vec3_length(spin) * body->reach > WAKING_SPEED) sleep3_wake(world, proxy->body);
  if (!body3_is_awake(body)) return false;
  proxy->time = dt;
  Displacement before = body->moved,
               more = {proxy_shift(proxy, (Vec3){0}),
                       vec3_along(proxy->turn, vec3_along(proxy->spin, proxy->load_turn, -dt / 2), dt)};
  body3_advance(body, more.shift, more.turn, quat_from_vector(vec3_clamp_finite(more.turn, PI)));
  body->moved = (Displacement){vec3_add(before.shift, body->moved.shift), vec3_add(before.turn, body->moved.turn)};
  body3_set_velocities(body, vec3_add(body->velocity, velocity), vec3_add(body->angular_velocity, spin));
  return true;
}

void proxies_end(ParticleScratch *scratch) {
  World3 *world = scratch->world;
  world->particle_loads.count = 0;
  array_each (proxy, scratch->proxies) {
    if (!proxy->is_movable) continue;
    double gain = move_body(world, proxy, scratch->dt) ? LOAD_GAIN : 0;
    if (gain > 0 && vec3_is_zero(proxy->impulse)) continue;
    Vec3 force = vec3_lerp(proxy->force, vec3_scale(proxy->impulse, 1 / scratch->dt), gain);
    Vec3 torque = vec3_lerp(proxy->torque, vec3_scale(proxy->angular, 1 / scratch->dt), gain);
    if (!vec3_is_zero(force))
      array_push(world->arena, world->particle_loads,
                 {body3_id(world, proxy->body), vec3_clamp_finite(force, PHYSICS_MAX_FORCE),
                  vec3_clamp_finite(torque, PHYSICS_MAX_FORCE)});
  }
}
