#include "3d/dynamics/momentum.h"

// The most by which the energy within the whole is multiplied.
#define MAX_GROWTH 1.2

// Bodies as one rigid whole. Positions are from `origin`, and the angular parts are about the centre of mass.
typedef struct Whole {
  double mass;
  Vec3 center, velocity, angular_momentum;
  Mat3 inertia;
} Whole;

static Whole whole_of(const World3 *world, const int *bodies, int count, Vec3 origin, bool at_start) {
  Whole whole = {0};
  for (int pass = 0; pass < 2; pass++) {
    for (int i = 0; i < count; i++) {
      const Body3 *body = &world->bodies.items[bodies[i]];
      Vec3 place = vec3_sub(vec3_along(body->center, body->moved.shift, at_start ? -1 : 0), origin);
      Vec3 velocity = at_start ? body->start_velocity : body->velocity;
      if (pass == 0) {
        whole.mass += body->mass;
        whole.center = vec3_along(whole.center, vec3_sub(place, whole.center), body->mass / whole.mass);
        whole.velocity = vec3_along(whole.velocity, vec3_sub(velocity, whole.velocity), body->mass / whole.mass);
        continue;
      }
      Mat3 inertia = body3_inertia(body, at_start ? body->start_rotation : body->pose.rotation);
      Vec3 arm = vec3_sub(place, whole.center),
           spin = mat3_vector(inertia, at_start ? body->start_angular_velocity : body->angular_velocity);
      whole.angular_momentum = vec3_add(
          whole.angular_momentum, vec3_along(spin, vec3_cross(arm, vec3_sub(velocity, whole.velocity)), body->mass));
      if (!at_start)
        whole.inertia = mat3_add(whole.inertia, mat3_add(inertia, mat3_scale(inertia_of_point(arm), body->mass)));
    }
  }
  return whole;
}

static bool keeps_momentum(const Body3 *body, const Body3 *first) {
  const BodySettings3 *settings = &body->settings;
  return !body->is_forced && !body->is_loaded && !body->move &&
         settings->gravity_scale == first->settings.gravity_scale && settings->linear_damping == 0 &&
         settings->angular_damping == 0 && !settings->frozen_position && !settings->frozen_rotation;
}

static void shift_body(Body3 *body, Vec3 shift) {
  body->moved.shift = vec3_add(body->moved.shift, shift);
  body3_place(body, vec3_add(body->center, shift), body->pose.rotation);
}

static void take_off_lead(World3 *world, const int *bodies, int count, double lead) {
  Vec3 force = {0};
  double mass = 0;
  int frozen = 0;
  for (int i = 0; i < count; i++) {
    const Body3 *body = &world->bodies.items[bodies[i]];
    force = vec3_along(force, body3_total_acceleration(body, world->settings.gravity), body->mass);
    mass += body->mass;
    // Such a body can hold the others up.
    frozen |= body->settings.linear_damping > 0 ? ALL_AXES : body->settings.frozen_position;
  }
  for (int i = 0; i < count; i++)
    shift_body(&world->bodies.items[bodies[i]], without_axes(vec3_scale(force, -lead / mass), frozen));
}

// A correction of the whole's spin changes its energy, and in a gas of elastic bodies that would add up. This takes the
// difference from their motion within the whole, which carries no momentum of either kind.
static void pay_for_spin(World3 *world, const int *bodies, int count, const Whole *whole, Vec3 origin,
                         Vec3 added_spin) {
  Vec3 spin = mat3_vector(mat3_inverse(whole->inertia), whole->angular_momentum);
  double cost = vec3_dot(vec3_along(spin, added_spin, 0.5), mat3_vector(whole->inertia, added_spin)), energy = 0,
         change = 0;
  for (int pass = 0; pass < 2; pass++) {
    for (int i = 0; i < count; i++) {
      Body3 *body = &world->bodies.items[bodies[i]];
      Vec3 arm = vec3_sub(vec3_sub(body->center, origin), whole->center);
      Vec3 velocity = vec3_sub(body->velocity, vec3_add(whole->velocity, vec3_cross(spin, arm))),
           own_spin = vec3_sub(body->angular_velocity, spin);
      if (pass == 0) {
        energy += (body->mass * vec3_dot(velocity, velocity) +
                   vec3_dot(own_spin, mat3_vector(body3_inertia(body, body->pose.rotation), own_spin))) /
                  2;
      } else {
        body3_set_velocities(body, vec3_along(body->velocity, velocity, change),
                             vec3_along(body->angular_velocity, own_spin, change));
      }
    }
    change = energy > 0 ? sqrt(CLAMP(1 - cost / energy, 0, MAX_GROWTH)) - 1 : 0;
  }
}

void momentum3_restore(World3 *world, const int *bodies, int count, double dt, double h, bool is_elastic) {
  const Body3 *first = &world->bodies.items[bodies[0]];
  for (int i = 0; i < count; i++) {
    if (keeps_momentum(&world->bodies.items[bodies[i]], first)) continue;
    take_off_lead(world, bodies, count, dt * h / 2);
    return;
  }
  Vec3 origin = first->center, gravity = vec3_scale(world->settings.gravity, first->settings.gravity_scale);
  Whole before = whole_of(world, bodies, count, origin, true), after = whole_of(world, bodies, count, origin, false);
  Vec3 shift = vec3_sub(vec3_along(before.center, vec3_along(before.velocity, gravity, dt / 2), dt), after.center);
  Vec3 boost = vec3_sub(vec3_along(before.velocity, gravity, dt), after.velocity);
  Vec3 spin = mat3_vector(mat3_inverse(after.inertia), vec3_sub(before.angular_momentum, after.angular_momentum));
  if (is_elastic) pay_for_spin(world, bodies, count, &after, origin, spin);
  for (int i = 0; i < count; i++) {
    Body3 *body = &world->bodies.items[bodies[i]];
    Vec3 arm = vec3_sub(vec3_sub(body->center, origin), after.center);
    body3_set_velocities(body, vec3_add(body->velocity, vec3_add(boost, vec3_cross(spin, arm))),
                         vec3_add(body->angular_velocity, spin));
    shift_body(body, shift);
  }
}
