// A body's mass, centre and inertia, from its colliders.
#include "3d/world/world.h"

// Moments within this fraction of each other count as equal, so that rounding does not make a cube tumble.
#define EQUAL_MOMENTS 1e-9
// The least moment is kept to this fraction of the greatest, so that floats can hold the inverse of a needle's.
#define LEAST_MOMENT 1e-5

void body3_invalidate_mass(World3 *world, int index) {
  if (!world->bodies.items[index].mass_stale) array_push(world->arena, world->stale_masses, index);
  world->bodies.items[index].mass_stale = true;
}

static double density_of(const Collider3 *collider, bool by_volume) {
  return collider->settings.is_trigger ? 0 : by_volume ? 1 : collider->settings.density;
}

// Its `volume` is a mass, unless `by_volume` is set.
static MassProperties3 sum_colliders(const World3 *world, int body, bool by_volume) {
  MassProperties3 sum = {0};
  EACH_BODY3_COLLIDER(world, body, index) {
    const Collider3 *collider = &world->colliders.items[index];
    double mass = density_of(collider, by_volume) * collider->shape->mass.volume;
    sum.volume += mass;
    sum.center = vec3_along(sum.center, pose3_point(collider->placement, collider->shape->mass.center), mass);
  }
  if (sum.volume == 0) return sum;
  sum.center = vec3_scale(sum.center, 1 / sum.volume);
  EACH_BODY3_COLLIDER(world, body, index) {
    const Collider3 *collider = &world->colliders.items[index];
    const MassProperties3 *own = &collider->shape->mass;
    Mat3 shifted = inertia_of_point(vec3_sub(pose3_point(collider->placement, own->center), sum.center));
    Mat3 inertia = mat3_add(mat3_turned(own->inertia, collider->placement.rotation), mat3_scale(shifted, own->volume));
    sum.inertia = mat3_add(sum.inertia, mat3_scale(inertia, density_of(collider, by_volume)));
  }
  return sum;
}

static void set_inertia(Body3 *body, Mat3 inertia) {
  body->principal = inertia_principal_axes(inertia, &body->moments);
  double most = vec3_largest(body->moments);
  double least = vec3_smallest(body->moments) > most * (1 - EQUAL_MOMENTS) ? most : most * LEAST_MOMENT;
  body->moments = vec3_max(body->moments, (Vec3){least, least, least});
}

void body3_update_mass(World3 *world, int index) {
  Body3 *body = &world->bodies.items[index];
  if (!body->mass_stale) return;
  body->mass_stale = false;
  MassProperties3 sum = sum_colliders(world, index, false);
  double natural = sum.volume > 0 ? sum.volume : 1;
  if (sum.volume == 0) sum = sum_colliders(world, index, true);
  if (sum.volume == 0) sum = mass_of_box((Vec3){1, 1, 1});
  body->mass = CLAMP(body->settings.mass > 0 ? body->settings.mass : natural, PHYSICS_MIN_MASS, PHYSICS_MAX_MASS);
  set_inertia(body, mat3_scale(sum.inertia, body->mass / sum.volume));
  body->local_center = body->settings.has_local_center ? body->settings.local_center : sum.center;
  Vec3 center = pose3_point(body->pose, body->local_center);
  body3_set_velocities(body, body3_velocity_at(body, center), body->angular_velocity);
  body->center = center;
  body->reach = 0;
  body->inner_radius = INFINITY;
  EACH_BODY3_COLLIDER(world, index, each) {
    const Collider3 *collider = &world->colliders.items[each];
    body->reach = MAX(body->reach,
                      vec3_distance(collider->center, center) + collider->core_reach + collider->shape->convex.radius);
    body->inner_radius = MIN(body->inner_radius, (float)collider->shape->inner_radius);
    EACH_PAIR_END(world, each, end) pair3_invalidate(world, end / 2);
  }
  EACH_JOINT3_END(world, index, end) world->joints.items[end / 2].forces.spring_mass = 0;
}

Mat3 body3_inertia(const Body3 *body, Quat rotation) {
  if (body3_is_isotropic(body)) return mat3_diagonal(body->moments);
  return mat3_turned(mat3_diagonal(body->moments), quat_compose(rotation, body->principal));
}

// Zeroes the rows and columns of those axes.
static Mat3 without_rows(Mat3 m, int axes) {
  return (Mat3){without_axes(m.x, axes & AXIS_X ? ALL_AXES : axes), without_axes(m.y, axes & AXIS_Y ? ALL_AXES : axes),
                without_axes(m.z, axes & AXIS_Z ? ALL_AXES : axes)};
}

// With frozen axes, it is the inverse of the inertia's block for the others.
Mat3 body3_inverse_inertia(const Body3 *body) {
  int frozen = body->settings.frozen_rotation;
  if (!body3_is_dynamic(body) || frozen == ALL_AXES) return (Mat3){0};
  Mat3 inverse = mat3_diagonal((Vec3){1 / body->moments.x, 1 / body->moments.y, 1 / body->moments.z});
  if (body3_is_isotropic(body)) return without_rows(inverse, frozen);
  if (!frozen) return mat3_turned(inverse, quat_compose(body->pose.rotation, body->principal));
  Mat3 filler = mat3_diagonal(without_axes(body->moments, ALL_AXES - frozen));
  return without_rows(mat3_inverse(mat3_add(without_rows(body3_inertia(body, body->pose.rotation), frozen), filler)),
                      frozen);
}
