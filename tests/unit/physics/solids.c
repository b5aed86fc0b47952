#include "solids.h"

double solid_between(Random *random, double low, double high) { return low + (high - low) * random_fraction(random); }

static Vec3 point_in_cube(Random *random) {
  double x = solid_between(random, -1, 1), y = solid_between(random, -1, 1);
  return (Vec3){x, y, solid_between(random, -1, 1)};
}

Vec3 solid_direction(Random *random) {
  Vec3 point = point_in_cube(random);
  while (vec3_length(point) > 1 || vec3_length(point) < 0.1) point = point_in_cube(random);
  return vec3_normalized(point);
}

Quat solid_rotation(Random *random) {
  Vec3 axis = solid_direction(random);
  return quat_around(axis, solid_between(random, 0, 2 * PI));
}

void solid_create(Solid *solid, SolidKind kind, double size, Random *random) {
  Vec3 sizes = vec3_scale(vec3_along((Vec3){0.55, 0.55, 0.55}, point_in_cube(random), 0.45), size);
  Vec3 angles = vec3_scale(point_in_cube(random), 2);
  Quat square = quat_from_euler(vec3_scale((Vec3){round(angles.x), round(angles.y), round(angles.z)}, PI / 2));
  *solid = (Solid){.convex.pose.rotation = random_fraction(random) < 1.0 / 3 ? square : solid_rotation(random)};
  Convex *convex = &solid->convex;
  convex->pose.position = vec3_scale(point_in_cube(random), size / 2);
  if (kind == SOLID_SPHERE || kind == SOLID_CAPSULE) convex->radius = sizes.x / 2;
  if (kind == SOLID_CAPSULE || kind == SOLID_CYLINDER) convex->half_height = sizes.y / 2;
  if (kind == SOLID_CYLINDER) convex->core_radius = sizes.x / 2;
  if (kind == SOLID_BOX) polyhedron_from_box(HEAP, &solid->polyhedron, sizes);
  while (kind == SOLID_HULL && solid->polyhedron.faces.count == 0) {
    Vec3 points[24];
    int count = (int)solid_between(random, 4, 24);
    for (int i = 0; i < count; i++) points[i] = vec3_times(point_in_cube(random), vec3_scale(sizes, 0.5));
    polyhedron_from_points(HEAP, &solid->polyhedron, points, count);
  }
  if (kind >= SOLID_BOX) convex->polyhedron = &solid->polyhedron;
}

void solid_free(Solid *solid) { polyhedron_free(HEAP, &solid->polyhedron); }

double solid_reach_along(const Convex *convex, Vec3 direction) {
  Vec3 local = quat_unrotate(convex->pose.rotation, direction);
  double reach = convex->polyhedron
                     ? -INFINITY
                     : fabs(local.y) * convex->half_height + hypot(local.x, local.z) * convex->core_radius;
  if (convex->polyhedron)
    array_each (vertex, convex->polyhedron->vertices) reach = MAX(reach, vec3_dot(*vertex, local));
  return vec3_dot(convex->pose.position, direction) + reach + convex->radius;
}

double solid_height_above(const Convex *convex, Vec3 point) {
  Vec3 local = pose3_local_point(convex->pose, point);
  double height = -INFINITY;
  if (convex->polyhedron) {
    array_each (face, convex->polyhedron->faces) height = MAX(height, vec3_dot(local, face->normal) - face->offset);
    return height;
  }
  double along = fabs(local.y) - convex->half_height, across = hypot(local.x, local.z) - convex->core_radius;
  return (along > 0 && across > 0 ? hypot(along, across) : MAX(along, across)) - convex->radius;
}
