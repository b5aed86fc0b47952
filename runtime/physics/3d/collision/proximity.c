#include "3d/collision/proximity.h"

#include "3d/collision/box_axes.h"

// In contact margins: how much better another axis must be to replace a face of the first piece, or any face. Otherwise
// rounding would flicker between them.
#define FACE_PREFERENCE 0.02F
#define EDGE_PREFERENCE 0.04F
// In contact margins: how far the gap along an axis may change before all axes are tried again.
#define SAME_GAP 0.1
// A cylinder that is in a face must be this many times its depth from the face's edges, or the way out may lead past
// one.
#define INSET 8
// The sine below which two edges are too nearly parallel to give an axis again.
#define LEAST_CROSSING 0.1

ALWAYS_INLINE FloatTransform transform_of(Mat3 axes, Vec3 origin) {
  FloatTransform transform;
  vec3_store(transform.axes[0], axes.x), vec3_store(transform.axes[1], axes.y), vec3_store(transform.axes[2], axes.z);
  vec3_store(transform.origin, origin);
  return transform;
}

// Of two segments, each given by its start and its vector to the other end (Ericson, "Real-Time Collision Detection").
ALWAYS_INLINE void closest_on_segments(const Vec3 starts[2], const Vec3 along[2], Vec3 closest[2]) {
  Vec3 apart = vec3_sub(starts[0], starts[1]);
  double a = vec3_dot(along[0], along[0]), b = vec3_dot(along[0], along[1]), c = vec3_dot(along[1], along[1]);
  double d = vec3_dot(along[0], apart), e = vec3_dot(along[1], apart), determinant = a * c - b * b;
  double s = determinant > 1e-14 * a * c ? CLAMP((b * e - c * d) / determinant, 0, 1) : 0;
  double t = c > 0 ? CLAMP((b * s + e) / c, 0, 1) : 0;
  s = a > 0 ? CLAMP((b * t - d) / a, 0, 1) : 0;
  closest[0] = vec3_along(starts[0], along[0], s);
  closest[1] = vec3_along(starts[1], along[1], t);
}

ALWAYS_INLINE void place_edges(const Convex *const shapes[2], const uint16_t edges[2], Vec3 starts[2], Vec3 along[2]) {
  for (int side = 0; side < 2; side++) {
    const Polyhedron *polyhedron = shapes[side]->polyhedron;
    const uint16_t *ends = polyhedron->edges.items[edges[side]].vertices;
    starts[side] = pose3_point(shapes[side]->pose, polyhedron->vertices.items[ends[0]]);
    along[side] = vec3_sub(pose3_point(shapes[side]->pose, polyhedron->vertices.items[ends[1]]), starts[side]);
  }
}

ALWAYS_INLINE Proximity at_edges(const Vec3 starts[2], const Vec3 along[2], Vec3 normal) {
  Proximity proximity = {.separation.normal = vec3_normalized(normal)};
  closest_on_segments(starts, along, proximity.separation.points);
  proximity.separation.gap =
      vec3_dot(vec3_sub(proximity.separation.points[1], proximity.separation.points[0]), proximity.separation.normal);
  return proximity;
}

// Once one gap is above the limit, the rest are not looked for.
static BestAxes hull_axes(const Kernels3 *kernels, const Piece *first, const Piece *second, const Mat3 *relative,
                          Vec3 origin, double limit) {
  FloatTransform to_first = transform_of(*relative, origin);
  BestAxes found = {{kernels->best_face(second->packed, first->packed, &to_first), {.gap = -INFINITY}},
                    {.gap = -INFINITY}};
  if (found.best_faces[0].gap > limit) return found;
  Mat3 back = mat3_transposed(*relative);
  FloatTransform to_second = transform_of(back, vec3_negated(mat3_vector(back, origin)));
  found.best_faces[1] = kernels->best_face(first->packed, second->packed, &to_second);
  // A triangle has too few edges to fill the lanes, so the second piece's go there.
  if (found.best_faces[1].gap <= limit)
    found.best_edges = kernels->best_edges(first->packed, second->packed, &to_second);
  return found;
}

// The axis is chosen in floats, and the manifold is then found in doubles.
static Proximity between_polyhedra(const Kernels3 *kernels, const Piece *first, const Piece *second, double margin,
                                   double limit) {
  const Convex *a = &first->convex, *b = &second->convex;
  Mat3 relative = mat3_from_quat(quat_compose(quat_inverse(a->pose.rotation), b->pose.rotation));
  Vec3 origin = vec3_sub(pose3_local_point(a->pose, convex_center(b)), a->polyhedron->mass.center);
  BestAxes found = a->polyhedron->is_plain_box && b->polyhedron->is_plain_box
                       ? box_axes(box_half_size(a->polyhedron), box_half_size(b->polyhedron), &relative, origin)
                       : hull_axes(kernels, first, second, &relative, origin, limit);
  int side = found.best_faces[1].gap > found.best_faces[0].gap + FACE_PREFERENCE * margin;
  const SeparatingAxis *face = &found.best_faces[side], *edges = &found.best_edges;
  if (edges->gap > face->gap + EDGE_PREFERENCE * margin) {
    AxisFeatures features = {ON_EDGES, {(uint16_t)edges->features[0], (uint16_t)edges->features[1]}, edges->gap};
    Vec3 starts[2], along[2];
    place_edges((const Convex *const[]){a, b}, features.numbers, starts, along);
    Proximity proximity =
        at_edges(starts, along, quat_rotate(b->pose.rotation, vec3_negated(vec3_load(edges->normal))));
    proximity.features = features;
    return proximity;
  }
  const Convex *owner = side ? b : a;
  Vec3 normal = quat_rotate(owner->pose.rotation, owner->polyhedron->faces.items[face->features[0]].normal);
  return (Proximity){{face->gap, .normal = vec3_scale(normal, side ? -1 : 1)},
                     true,
                     {side ? ON_SECOND_FACE : ON_FIRST_FACE, {(uint16_t)face->features[0]}, face->gap}};
}

// The least dot product of a corner with a direction in the world.
ALWAYS_INLINE double lowest_corner(const Convex *convex, Vec3 direction) {
  return vec3_dot(convex->pose.position, direction) -
         polyhedron_reach_along(convex->polyhedron, quat_unrotate(convex->pose.rotation, vec3_negated(direction)));
}

// The edges must still cross, and must still be what is furthest out.
static bool at_same_edges(const Convex *const shapes[2], const AxisFeatures *features, double margin,
                          Proximity *proximity) {
  Vec3 starts[2], along[2];
  place_edges(shapes, features->numbers, starts, along);
  Vec3 normal = vec3_cross(along[0], along[1]);
  if (vec3_dot(normal, normal) <
      LEAST_CROSSING * LEAST_CROSSING * vec3_dot(along[0], along[0]) * vec3_dot(along[1], along[1]))
    return false;
  bool is_outwards = vec3_dot(normal, vec3_sub(convex_center(shapes[1]), starts[1])) > 0;
  *proximity = at_edges(starts, along, is_outwards ? normal : vec3_negated(normal));
  proximity->features = *features;
  const Separation3 *found = &proximity->separation;
  double tolerance = FACE_PREFERENCE * margin;
  return vec3_distance(found->points[0], found->points[1]) < fabs(found->gap) + tolerance &&
         lowest_corner(shapes[1], found->normal) + lowest_corner(shapes[0], vec3_negated(found->normal)) >
             found->gap - tolerance;
}

bool proximity_along_features(const Piece *first, const Piece *second, const AxisFeatures *features, double margin,
                              Proximity *proximity) {
  const Convex *const shapes[2] = {&first->convex, &second->convex};
  if (features->kind == ON_NO_FEATURE) return false;
  if (features->kind == ON_EDGES) return at_same_edges(shapes, features, margin, proximity);
  int side = features->kind == ON_SECOND_FACE;
  const PolyhedronFace *face = &shapes[side]->polyhedron->faces.items[features->numbers[0]];
  Vec3 normal = quat_rotate(shapes[side]->pose.rotation, face->normal);
  double gap = lowest_corner(shapes[!side], normal) - vec3_dot(shapes[side]->pose.position, normal) - face->offset;
  *proximity = (Proximity){{gap, .normal = side ? vec3_negated(normal) : normal}, true, *features};
  return true;
}

bool proximity_of_features(const Piece *first, const Piece *second, const AxisFeatures *features, double margin,
                           Proximity *proximity) {
  if (!proximity_along_features(first, second, features, margin, proximity)) return false;
  double gap = proximity->separation.gap;
  return features->kind == ON_EDGES ? gap > MIN(features->gap, 0) - SAME_GAP * margin
                                    : fabs(gap - features->gap) < SAME_GAP * margin;
}

static bool has_segment_core(const Convex *convex) { return !convex->polyhedron && convex->core_radius == 0; }

// Returns false if the cores cross, which leaves no direction between them.
static bool between_capsules(const Convex *a, const Convex *b, Separation3 *separation) {
  Vec3 half[2] = {vec3_scale(convex_axis(a), a->half_height), vec3_scale(convex_axis(b), b->half_height)}, closest[2];
  closest_on_segments((const Vec3[]){vec3_sub(a->pose.position, half[0]), vec3_sub(b->pose.position, half[1])},
                      (const Vec3[]){vec3_scale(half[0], 2), vec3_scale(half[1], 2)}, closest);
  double distance = vec3_distance(closest[0], closest[1]);
  if (distance <= 1e-6 * MIN(a->radius, b->radius)) return false;
  Vec3 normal = vec3_scale(vec3_sub(closest[1], closest[0]), 1 / distance);
  *separation = (Separation3){distance - a->radius - b->radius,
                              normal,
                              {vec3_along(closest[0], normal, a->radius), vec3_along(closest[1], normal, -b->radius)}};
  return true;
}

// Returns false unless the round shape's lowest point is straight above a face, or only just below it. That face is
// then the nearest feature.
static bool between_face_and_round(const Convex *hull, const Convex *round, double sign, double margin,
                                   Separation3 *separation) {
  const Polyhedron *polyhedron = hull->polyhedron;
  Pose3 pose = pose3_relative(hull->pose, round->pose);
  Vec3 axis = quat_rotate(pose.rotation, (Vec3){0, 1, 0});
  const PolyhedronFace *best = polyhedron->faces.items;
  double height = -INFINITY;
  array_each (face, polyhedron->faces) {
    double own =
        vec3_dot(face->normal, pose.position) - face->offset - fabs(vec3_dot(face->normal, axis)) * round->half_height;
    if (round->core_radius > 0 && own > height) own -= vec3_length(vec3_cross(face->normal, axis)) * round->core_radius;
    if (own > height) height = own, best = face;
  }
  if (height < -margin && !convex_is_sphere(round)) return false;
  Vec3 lowest =
      pose3_point(pose, convex_local_support(round, quat_unrotate(pose.rotation, vec3_negated(best->normal))));
  bool is_inside = height < 0 && polyhedron->faces.count > 2 && convex_is_sphere(round);
  for (int i = 0, before = best->count - 1; i < best->count && !is_inside; before = i++) {
    Vec3 corner = face_corner(polyhedron, best, i), edge = vec3_sub(corner, face_corner(polyhedron, best, before));
    double inset = height < 0 && round->core_radius > 0 ? -height * INSET * vec3_length(edge) : 0;
    if (vec3_dot(vec3_sub(lowest, corner), vec3_cross(edge, best->normal)) > -inset) return false;
  }
  Vec3 normal = quat_rotate(hull->pose.rotation, best->normal);
  lowest = pose3_point(hull->pose, lowest);
  *separation = (Separation3){height - round->radius, .normal = vec3_scale(normal, sign)};
  separation->points[sign < 0] = vec3_along(lowest, normal, -height);
  separation->points[sign > 0] = vec3_along(lowest, normal, -round->radius);
  return true;
}

Proximity pieces_proximity(const Kernels3 *kernels, const Piece *first, const Piece *second, double margin,
                           double limit, Vec3 guess) {
  if (first->packed && second->packed) return between_polyhedra(kernels, first, second, margin, limit);
  const Convex *a = &first->convex, *b = &second->convex;
  Proximity proximity = {0};
  Separation3 *found = &proximity.separation;
  bool is_found = (has_segment_core(a) && has_segment_core(b) && between_capsules(a, b, found)) ||
                  (a->polyhedron && !b->polyhedron && between_face_and_round(a, b, 1, margin, found)) ||
                  (b->polyhedron && !a->polyhedron && between_face_and_round(b, a, -1, margin, found));
  if (!is_found) *found = vec3_is_zero(guess) ? convex_separation(a, b) : convex_separation_near(a, b, guess, margin);
  return proximity;
}

Manifold3 pieces_manifold(const Piece *first, const Piece *second, const Proximity *proximity, double depth,
                          double clear) {
  const Convex *a = &first->convex, *b = &second->convex;
  const Separation3 *separation = &proximity->separation;
  if (!proximity->is_at_face) return convex_manifold_from(a, b, separation, MAX(separation->gap, 0) + depth);
  const AxisFeatures *features = &proximity->features;
  Manifold3 manifold = features->kind == ON_NO_FEATURE
                           ? convex_manifold_along(a, b, separation->normal, MAX(separation->gap, 0) + depth, NULL)
                           : polyhedra_manifold_at_face(a, b, features->kind == ON_SECOND_FACE, features->numbers[0],
                                                        MAX(separation->gap, 0) + depth);
  // Pieces that are clear along a face, and beside each other, can pass; any other normal would stop them.
  return manifold.count > 0 || separation->gap > clear ? manifold
                                                       : convex_manifold(a, b, MAX(separation->gap, 0) + depth);
}

void proximity_keep_side(const Piece *triangle, const Piece *other, Proximity *proximity) {
  const Vec3 *corners = triangle->triangle.vertices;
  Vec3 center = pose3_local_point(triangle->convex.pose, convex_center(&other->convex)),
       normal = triangle->triangle.faces[0].normal;
  for (int i = 0; i < 3; i++)
    if (vec3_dot(vec3_sub(center, corners[i]), vec3_cross(vec3_sub(corners[(i + 1) % 3], corners[i]), normal)) > 0)
      return;
  normal = quat_rotate(triangle->convex.pose.rotation,
                       vec3_dot(vec3_sub(center, corners[0]), normal) < 0 ? vec3_negated(normal) : normal);
  if (vec3_dot(normal, proximity->separation.normal) > 0.999) return;
  *proximity =
      (Proximity){{convex_gap_along(&triangle->convex, &other->convex, normal), .normal = normal}, .is_at_face = true};
}
