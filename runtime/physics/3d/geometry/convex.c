#include "3d/geometry/convex.h"

enum { DISC_CORNERS = 16 };
// The sine of the tilt below which a cylinder's end counts as level. Its corners then stay where they are on the body.
#define LEVEL_TILT 1e-4

static Vec3 level_part(Vec3 local) { return (Vec3){local.x, 0, local.z}; }

ALWAYS_INLINE void find_face(const Polyhedron *polyhedron, Vec3 direction, Feature *feature) {
  const PolyhedronFace *face = &polyhedron->faces.items[polyhedron_support_face(polyhedron, direction)];
  feature->count = face->count;
  feature->normal = face->normal;
  for (int i = 0; i < face->count; i++) feature->points[i] = face_corner(polyhedron, face, i);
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
  Mat3 axes = mat3_from_quat(convex->pose.rotation);
  feature->normal = mat3_vector(axes, feature->normal);
  for (int i = 0; i < feature->count; i++)
    feature->points[i] = vec3_add(convex->pose.position, mat3_vector(axes, feature->points[i]));
}

Bounds3 convex_bounds(const Convex *convex) {
  Mat3 axes = mat3_from_quat(convex->pose.rotation);
  Bounds3 bounds = BOUNDS3_EMPTY;
  if (convex->polyhedron) {
    array_each (vertex, convex->polyhedron->vertices) bounds = bounds3_with(bounds, mat3_vector(axes, *vertex));
  } else {
    Vec3 level = vec3_add(vec3_times(axes.x, axes.x), vec3_times(axes.z, axes.z));
    Vec3 rim = {sqrt(level.x), sqrt(level.y), sqrt(level.z)};
    bounds = bounds3_around((Vec3){0},
                            vec3_along(vec3_scale(rim, convex->core_radius), vec3_abs(axes.y), convex->half_height));
  }
  return bounds3_grown(
      (Bounds3){vec3_add(bounds.min, convex->pose.position), vec3_add(bounds.max, convex->pose.position)},
      convex->radius);
}
