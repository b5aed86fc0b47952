// Ropes, cloth and particles in 3D, by position-based dynamics with one iteration in each of many substeps (Macklin et
// al., "Small Steps in Physics Simulation"). It runs after the rigid solver, on the paths that the bodies have taken.
//
// A rigid link stretches by its force times the square of the substep, so each Verlet body divides the world's substeps
// into as many parts as its load needs. Particles meet each other only at the world's rate.
#pragma once

#include "3d/stepper/particle_scratch.h"

// Adds the particles' steady loads to the forces of the bodies that are awake, or afterwards takes them off.
void particle_loads_apply(World3 *world, bool applies);
// While the colliders still have their old poses. Returns its work, in the units of Stepper3.work.
int64_t particle_solver3_step(ParticleScratch *scratch, World3 *world, double dt);

// Moves it by `amount` times `direction`, which is a mass times a distance, and gives it the speed of that move.
static inline void point_push(Point *point, Vec3 direction, double amount, double per_h) {
  point->position = vec3_along(point->position, direction, amount * point->inverse_mass);
  point->velocity = vec3_along(point->velocity, direction, amount * point->inverse_mass * per_h);
}

// links.c
void links3_prepare(Verlet3 *verlet, double h);
// `points` are its own, and `left` is the share of their reeling that is still to come after this substep.
void links3_solve(Point *points, Verlet3 *verlet, double left, double h, double dt);

// proxies.c
// Takes a body's index, and returns its proxy's.
int proxy_of(ParticleScratch *scratch, int index);
void proxies_begin(ParticleScratch *scratch);
// Hands what the particles did to the bodies.
void proxies_end(ParticleScratch *scratch);
void proxy_follow(Proxy *proxy, double time, double dt);

// These are for the time that it has last followed. An arm is from its centre of mass, in the world.
static inline Vec3 proxy_shift(const Proxy *proxy, Vec3 arm) {
  double t = proxy->time;
  Vec3 turn = vec3_along(proxy->turn, vec3_along(proxy->spin, proxy->load_turn, -t / 2), t);
  return vec3_add(vec3_along(proxy->shift, vec3_along(proxy->velocity, proxy->load, -t / 2), t), vec3_cross(turn, arm));
}

static inline Vec3 proxy_velocity(const Proxy *proxy, Vec3 arm, double dt) {
  Vec3 spin = vec3_along(vec3_along(proxy->spin, proxy->load_turn, -proxy->time), proxy->path.turn, 1 / dt);
  return vec3_add(vec3_add(proxy->path_velocity, vec3_along(proxy->velocity, proxy->load, -proxy->time)),
                  vec3_cross(spin, arm));
}

static inline double proxy_inverse_mass(const Proxy *proxy, Vec3 arm, Vec3 direction) {
  if (!proxy->is_movable) return 0;
  Vec3 lever = vec3_cross(arm, direction);
  return vec3_dot(direction, vec3_times(proxy->inverse_mass, direction)) +
         vec3_dot(lever, mat3_vector(proxy->inverse_inertia, lever));
}

// How far its point at that arm moves for a push.
Mat3 proxy_response(const Proxy *proxy, Vec3 arm);
// Changes its velocity by an impulse, and its position by `push`, which is a mass times a distance.
void proxy_apply(Proxy *proxy, Vec3 arm, Vec3 impulse, Vec3 push);

// obstacles.c
// Lists the pieces near each element that may leave what was searched for it before within `lasts` seconds.
void obstacles_find(ParticleScratch *scratch, const Cluster *cluster, double time, double lasts);
void obstacles_solve(ParticleScratch *scratch, const Cluster *cluster, double time, double h);

// neighbours.c
// Parts particles that overlap. `is_first` has their neighbours listed afresh.
void neighbours_solve(ParticleScratch *scratch, double h, bool is_first);
