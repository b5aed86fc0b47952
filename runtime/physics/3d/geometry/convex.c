#include "3d/geometry/convex.h"

enum { DISC_CORNERS = 16 };
// The sine of the tilt below which a cylinder's end counts as level. Its corners then stay where they are on the body.
#define LEVEL_TILT 1e-4

static Vec3 level_part(Vec3 local) { return (Vec3){local.x, 0, local.z}; }

Vec3 convex_support(const Convex *convex, Vec3 direction) {
  Vec3 local = quat_unrotate(convex->pose.rotation, direction);
  const Polyhedron *polyhedron = convex->polyhedron;
  if (polyhedron) return pose3_point(convex->pose, polyhedron->vertices.items[polyhedron_support(polyhedron, local)]);
  Vec3 point = vec3_scale(vec3_normalized(level_part(local)), convex->core_radius);
  point.y = local.y < 0 ? -convex->half_height : convex->half_height;
  return pose3_point(convex->pose, point);
}

Vec3 convex_center(const Convex *convex) {
  return convex->polyhedron ? pose3_point(convex->pose, convex->polyhedron->mass.center) : convex->pose.position;
}

double convex_reach(const Convex *convex) {
  const Polyhedron *polyhedron = convex->polyhedron;
  if (!polyhedron) return vec3_length((Vec3){convex->core_radius, convex->half_height, 0}) + convex->radius;
  double reach = 0;
  array_each (vertex, polyhedron->vertices) reach = MAX(reach, vec3_distance(*vertex, polyhedron->mass.center));
  return reach + convex->radius;
}

// Of the faces at the furthest vertex, the one that faces most nearly that way.
static void find_face(const Polyhedron *polyhedron, Vec3 direction, Feature *feature) {
  int support = polyhedron_support(polyhedron, direction);
  const PolyhedronFace *best = NULL;
  array_each (face, polyhedron->faces) {
    if (best && vec3_dot(face->normal, direction) <= vec3_dot(best->normal, direction)) continue;
    for (int i = 0; i < face->count; i++)
      if (polyhedron->corners.items[face->first + i] == support) best = face;
  }
  feature->count = best ? best->count : 1;
  feature->normal = best ? best->normal : direction;
  for (int i = 0; i < feature->count; i++)
    feature->points[i] = best ? face_corner(polyhedron, best, i) : polyhedron->vertices.items[support];
}

static void find_disc(const Convex *convex, Vec3 direction, Feature *feature) {
  Vec3 level = level_part(direction);
  Vec3 first = vec3_length(level) > LEVEL_TILT ? vec3_normalized(level) : (Vec3){1, 0, 0};
  feature->normal = (Vec3){0, direction.y < 0 ? -1 : 1, 0};
  feature->count = DISC_CORNERS;
  Quat step = quat_around(feature->normal, 2 * PI / DISC_CORNERS);
  Vec3 spoke = vec3_scale(first, convex->core_radius);
  for (int i = 0; i < DISC_CORNERS; i++, spoke = quat_rotate(step, spoke))
    feature->points[i] = vec3_along(spoke, feature->normal, convex->half_height);
}

static void find_side(const Convex *convex, Vec3 direction, Feature *feature) {
  Vec3 middle = vec3_scale(vec3_normalized(level_part(direction)), convex->core_radius);
  feature->normal = direction;
  feature->count = convex->half_height > 0 ? 2 : 1;
  for (int i = 0; i < feature->count; i++)
    feature->points[i] = vec3_along(middle, (Vec3){0, i ? -1 : 1, 0}, convex->half_height);
}

void convex_feature(const Convex *convex, Vec3 direction, Feature *feature) {
  Vec3 local = quat_unrotate(convex->pose.rotation, direction);
  if (convex->polyhedron) {
    find_face(convex->polyhedron, local, feature);
  } else {
    (convex_is_cylinder(convex) && local.y * local.y > 0.5 ? find_disc : find_side)(convex, local, feature);
  }
  feature->normal = quat_rotate(convex->pose.rotation, feature->normal);
  for (int i = 0; i < feature->count; i++) feature->points[i] = pose3_point(convex->pose, feature->points[i]);
}
