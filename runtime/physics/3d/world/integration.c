// Moving one body through a step.
#include "3d/world/body.h"

// A tumbling body's step is cut into parts of at most this many radians, but into no more than MAX_PARTS.
#define MAX_TURN 0.2
enum { MAX_PARTS = 32, ITERATIONS = 5 };

// Euler's equations by the implicit midpoint rule, with a Cayley rotation by the midpoint's angular velocity. Together
// they keep both the energy and the angular momentum in the world (Simo and Wong, "Unconditionally Stable Algorithms
// for Rigid Body Dynamics that Exactly Preserve Energy and Momentum"). Returns the rotation, and updates the spin.
static Quat tumble(const Body3 *body, Vec3 *world_spin, double dt) {
  Quat start = quat_compose(body->pose.rotation, body->principal), frame = start;
  Vec3 spin = quat_unrotate(frame, *world_spin), moments = body->moments;
  Vec3 coupling = {(moments.y - moments.z) / moments.x, (moments.z - moments.x) / moments.y,
                   (moments.x - moments.y) / moments.z};
  double energy = vec3_dot(spin, vec3_times(moments, spin));
  if (vec3_length(spin) * dt >= MAX_PARTS * MAX_TURN) { // too fast to follow, so it turns about its angular momentum
    Vec3 axis = vec3_normalized(quat_rotate(frame, vec3_times(moments, spin)));
    Quat turn = quat_around(axis, vec3_dot(*world_spin, axis) * dt);
    *world_spin = quat_rotate(turn, *world_spin);
    return turn;
  }
  int parts = (int)ceil(vec3_length(spin) * dt / MAX_TURN);
  for (int part = 0; part < parts; part++) {
    double h = dt / parts, half_angle = vec3_length(spin) * h / 2;
    h *= 1 + half_angle * half_angle / 3; // a Cayley rotation falls short by this much
    Vec3 middle = spin;
    for (int i = 0; i < ITERATIONS; i++)
      middle = vec3_along(
          spin, vec3_times(coupling, (Vec3){middle.y * middle.z, middle.z * middle.x, middle.x * middle.y}), h / 2);
    spin = vec3_lerp(spin, middle, 2);
    frame = quat_compose(frame, (Quat){middle.x * h / 2, middle.y * h / 2, middle.z * h / 2, 1});
  }
  frame = quat_renormalized(frame);
  *world_spin = quat_rotate(frame, vec3_scale(spin, sqrt(energy / vec3_dot(spin, vec3_times(moments, spin)))));
  return quat_compose(frame, quat_inverse(start));
}

// Half of a torque's impulse comes before the turn, and half after.
static Quat turn_freely(Body3 *body, Vec3 *spin, double dt) {
  Decay decay = decay_over(dt / 2, body3_is_dynamic(body) ? body->settings.angular_damping : 0);
  bool has_torque = !vec3_is_zero(body->torque);
  *spin = vec3_scale(*spin, decay.kept);
  if (has_torque) *spin = vec3_along(*spin, mat3_vector(body3_inverse_inertia(body), body->torque), decay.gain);
  *spin = vec3_clamp_finite(*spin, PHYSICS_MAX_SPEED);
  bool tumbles =
      body3_is_dynamic(body) && !body->settings.frozen_rotation && !body3_is_isotropic(body) && !vec3_is_zero(*spin);
  Quat turn = tumbles ? tumble(body, spin, dt) : quat_from_vector(vec3_scale(*spin, dt));
  *spin = vec3_scale(*spin, decay.kept);
  if (!has_torque) return turn;
  Vec3 gained = mat3_vector(body3_inverse_inertia(body), tumbles ? quat_unrotate(turn, body->torque) : body->torque);
  *spin = vec3_along(*spin, tumbles ? quat_rotate(turn, gained) : gained, decay.gain);
  return turn;
}

void body3_integrate_free(Body3 *body, Vec3 gravity, double dt) {
  double damping = body3_is_dynamic(body) ? body->settings.linear_damping : 0;
  Decay decay = decay_over(dt, damping);
  Vec3 acceleration = body3_total_acceleration(body, gravity), spin = body->angular_velocity;
  double fall = damping * dt < 1e-4 ? dt * dt / 2 : (dt - decay.gain) / damping;
  Vec3 shift = vec3_along(vec3_scale(body->velocity, decay.gain), acceleration, fall);
  Quat turn = vec3_is_zero(spin) && vec3_is_zero(body->torque) ? QUAT_IDENTITY : turn_freely(body, &spin, dt);
  body3_advance(body, shift, vec3_scale(vec3_add(body->angular_velocity, spin), dt / 2), turn);
  body3_set_velocities(body, vec3_along(vec3_scale(body->velocity, decay.kept), acceleration, decay.gain), spin);
  body->constrained = false;
  body->is_falling = true;
  body->constraint_error = 0;
}
