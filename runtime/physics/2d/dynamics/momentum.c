// momentum.h gives the method and its equation.
#include "2d/dynamics/momentum.h"

#include "2d/world/integration.h"
#include "2d/world/world.h"

// Bodies that hardly move relative to each other have just lost that motion in a collision, and do not get it back.
#define MAX_SCALE 1.5
// The fraction of the bodies' speeds that a correction may change before it shows that the step went wrong.
#define MAX_CORRECTION 0.03

// Sums over the bodies of m x, m v, and m x × v + I ω.
typedef struct MomentumSums {
  Vec2 position, velocity;
  double angular;
} MomentumSums;

// Positions are measured from the first body, which keeps them precise far from the world's origin.
typedef struct Cluster {
  Vec2 origin;
  MomentumSums before, after;
  double mass;
  double inertia, twice_energy; // at the end of the step
  double kept_spin;             // the angular momentum of the spins that stay as they are
} Cluster;

static inline void add_body(MomentumSums *sums, double mass, Vec2 position, Vec2 velocity, double spin_momentum) {
  sums->position = vec2_add(sums->position, vec2_scale(position, mass));
  sums->velocity = vec2_add(sums->velocity, vec2_scale(velocity, mass));
  sums->angular += mass * vec2_cross(position, velocity) + spin_momentum;
}

static double about_center_of_mass(const MomentumSums *sums, double mass) {
  return sums->angular - vec2_cross(sums->position, sums->velocity) / mass;
}

// An acceleration that all the bodies share, such as gravity, has no torque about their centre of mass.
static bool falls_with(const Body *body, const Body *first) {
  const float *own = body->last_step.acceleration, *other = first->last_step.acceleration;
  return own[0] == other[0] && own[1] == other[1] && own[2] == 0 && body->gravity_scale == first->gravity_scale &&
         body->linear_damping == 0 && body->angular_damping == 0 && body->inverse_inertia > 0;
}

// A contact force through its centre cannot rotate a free circle, so its angular velocity needs no correction.
static bool keeps_spin(const PhysicsWorld *world, int body) {
  return world->bodies.items[body].core_extent == 0 && !body_has_joints(world, body);
}

static bool measure(const PhysicsWorld *world, const int *bodies, int count, Cluster *cluster) {
  const Body *first = &world->bodies.items[bodies[0]];
  *cluster = (Cluster){.origin = body_center(first)};
  for (int i = 0; i < count; i++) {
    const Body *body = &world->bodies.items[bodies[i]];
    if (!falls_with(body, first)) return false;
    double mass = 1 / body->inverse_mass, inertia = 1 / (double)body->inverse_inertia;
    const float *start = body->last_step.velocity;
    Vec2 position = vec2_sub(body_center(body), cluster->origin);
    add_body(&cluster->before, mass, vec2_sub(position, (Vec2){body->position_delta[0], body->position_delta[1]}),
             (Vec2){start[0], start[1]}, inertia * start[2]);
    add_body(&cluster->after, mass, position, body->velocity, inertia * body->angular_velocity);
    if (keeps_spin(world, bodies[i])) {
      cluster->kept_spin += inertia * body->angular_velocity;
      inertia = 0;
    }
    cluster->mass += mass;
    cluster->inertia += inertia + mass * vec2_dot(position, position);
    cluster->twice_energy +=
        mass * vec2_dot(body->velocity, body->velocity) + inertia * body->angular_velocity * body->angular_velocity;
  }
  // Both are taken about the centre of mass.
  cluster->inertia -= vec2_dot(cluster->after.position, cluster->after.position) / cluster->mass;
  cluster->twice_energy -= vec2_dot(cluster->after.velocity, cluster->after.velocity) / cluster->mass;
  return cluster->inertia > 0;
}

// The factor for the bodies' motion relative to each other that makes up for the energy of the changed rotation.
static double relative_motion_scale(const Cluster *cluster, double spin_found, double spin_wanted) {
  double relative = cluster->twice_energy - cluster->inertia * spin_found * spin_found;
  double added = cluster->inertia * (spin_wanted * spin_wanted - spin_found * spin_found);
  return relative > 0 ? sqrt(CLAMP(1 - added / relative, 0, MAX_SCALE * MAX_SCALE)) : 1;
}

bool momentum_restore(PhysicsWorld *world, const int *bodies, int count, double dt) {
  Cluster cluster;
  if (!measure(world, bodies, count, &cluster)) return true;
  Body *first = &world->bodies.items[bodies[0]];
  double per_mass = 1 / cluster.mass;
  Vec2 gained = vec2_scale(body_last_acceleration(first, world->settings.gravity), dt);
  Vec2 start_velocity = vec2_scale(cluster.before.velocity, per_mass),
       velocity_wanted = vec2_add(start_velocity, gained);
  Vec2 velocity_found = vec2_scale(cluster.after.velocity, per_mass),
       center = vec2_scale(cluster.after.position, per_mass);
  // The centre of mass follows its parabola, or angular momentum about any other point would change.
  Vec2 travel = vec2_scale(vec2_add(start_velocity, velocity_wanted), dt / 2);
  Vec2 offset = vec2_sub(vec2_add(vec2_scale(cluster.before.position, per_mass), travel), center);
  double spin_found = (about_center_of_mass(&cluster.after, cluster.mass) - cluster.kept_spin) / cluster.inertia;
  double spin_wanted = (about_center_of_mass(&cluster.before, cluster.mass) - cluster.kept_spin) / cluster.inertia;
  double scale = relative_motion_scale(&cluster, spin_found, spin_wanted), spin = spin_wanted - scale * spin_found;
  Vec2 drift = vec2_sub(velocity_wanted, vec2_scale(velocity_found, scale));
  for (int i = 0; i < count; i++) {
    Body *body = &world->bodies.items[bodies[i]];
    Vec2 arm = vec2_sub(vec2_sub(body_center(body), cluster.origin), center);
    Vec2 velocity = vec2_add(vec2_scale(body->velocity, scale), vec2_add(drift, vec2_scale(vec2_left(arm), spin)));
    body->velocity = vec2_clamp_finite(velocity, PHYSICS_MAX_SPEED);
    if (!keeps_spin(world, bodies[i]))
      body->angular_velocity = clamp_finite(scale * body->angular_velocity + spin, PHYSICS_MAX_SPEED);
    body->position = vec2_clamp_finite(vec2_add(body->position, offset), PHYSICS_MAX_POSITION);
    body->position_delta[0] += (float)offset.x;
    body->position_delta[1] += (float)offset.y;
  }
  // Falling asleep would lose the momentum too, so they keep a slow drift as a lone body does.
  double mean_square_speed =
      vec2_dot(velocity_wanted, velocity_wanted) + spin_wanted * spin_wanted * cluster.inertia * per_mass;
  if (mean_square_speed > STILL_FREE_SPEED * STILL_FREE_SPEED) first->still_time = 0;
  double error = spin_wanted - spin_found;
  return cluster.inertia * error * error <=
         MAX_CORRECTION * MAX_CORRECTION * cluster.twice_energy + cluster.mass * STILL_SPEED * STILL_SPEED;
}

// The soft step puts a body that ends in free flight back on its parabola. That would pull it away from bodies that it
// falls with and that push each other, so it is undone, and the whole island is put back by its momentum instead.
static void fall_together(PhysicsWorld *world, const Island *island, const int *bodies, double dt) {
  bool all_free = true;
  for (int i = 0; i < island->bodies.count; i++) all_free &= world->bodies.items[bodies[i]].ended_free;
  for (int i = 0; !all_free && i < island->bodies.count; i++) {
    Body *body = &world->bodies.items[bodies[i]];
    if (!body->ended_free) continue;
    Vec2 lead = vec2_scale(body_last_acceleration(body, world->settings.gravity),
                           dt * dt / (2 * island->substeps * world->substep_factor));
    body->position = vec2_clamp_finite(vec2_add(body->position, lead), PHYSICS_MAX_POSITION);
    body->position_delta[0] += (float)lead.x;
    body->position_delta[1] += (float)lead.y;
  }
}

bool momentum_restore_island(PhysicsWorld *world, const Island *island, const int *bodies, double dt) {
  if (island->flags & EDGE_ANCHORED) return true;
  fall_together(world, island, bodies, dt);
  return momentum_restore(world, bodies, island->bodies.count, dt);
}
