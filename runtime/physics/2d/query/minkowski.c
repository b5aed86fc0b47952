#include "2d/query/minkowski.h"
#include "stable_sort.h"

#include <float.h>

// A face that leans towards a ray by less than this, in radians, is parallel to it.
#define PARALLEL 1e-12

static int compare_points(const void *first, const void *second) {
  const Vec2 *a = first, *b = second;
  if (a->x != b->x) return a->x < b->x ? -1 : 1;
  return (a->y > b->y) - (a->y < b->y);
}

// One step of Andrew's monotone chain: appends a point, and drops those after `kept` that no longer turn left.
static int extend_chain(Vec2 *chain, int count, int kept, Vec2 point) {
  while (count > kept &&
         vec2_cross(vec2_sub(chain[count - 1], chain[count - 2]), vec2_sub(point, chain[count - 1])) <= 0)
    count--;
  chain[count] = point;
  return count + 1;
}

// The convex hull of all differences of corners. Merging the two lists of faces would be faster, but fails on pieces
// that rounding has left slightly concave.
static void hull_of_differences(const Piece *mover, const Piece *obstacle, MinkowskiDifference *difference) {
  enum { MOST = HULL_MAX_CORNERS * HULL_MAX_CORNERS };
  Vec2 points[MOST], chain[2 * MOST];
  int count = 0, length = 0;
  for (int i = 0; i < obstacle->count; i++)
    for (int j = 0; j < mover->count; j++) points[count++] = vec2_sub(obstacle->points[i], mover->points[j]);
  stable_sort(points, (size_t)count, sizeof *points, compare_points);
  for (int i = 0; i < count; i++) length = extend_chain(chain, length, 1, points[i]);
  for (int i = count - 2, lower = length; i >= 0; i--) length = extend_chain(chain, length, lower, points[i]);
  difference->count = MIN(length - 1, 2 * HULL_MAX_CORNERS);
  for (int i = 0; i < difference->count; i++) difference->points[i] = chain[i];
}

void minkowski_difference(const Piece *mover, const Piece *obstacle, MinkowskiDifference *difference) {
  difference->radius = mover->radius + obstacle->radius;
  if (mover->count > 1) {
    hull_of_differences(mover, obstacle, difference);
    return;
  }
  difference->count = obstacle->count;
  for (int i = 0; i < obstacle->count; i++) difference->points[i] = vec2_sub(obstacle->points[i], mover->points[0]);
}

static BoundaryFace face_between(Vec2 from, Vec2 to) {
  return (BoundaryFace){from, to, vec2_left(vec2_normalized(vec2_sub(from, to)))};
}

static BoundaryFace core_face(const MinkowskiDifference *difference, int index) {
  return face_between(difference->points[index], difference->points[(index + 1) % difference->count]);
}

BoundaryFace minkowski_face(const MinkowskiDifference *difference, int index) {
  BoundaryFace face = core_face(difference, index);
  Vec2 out = vec2_scale(face.normal, difference->radius);
  return (BoundaryFace){vec2_add(face.from, out), vec2_add(face.to, out), face.normal};
}

static SignedDistance corner_distance(Vec2 corner, Vec2 point) {
  Vec2 away = vec2_sub(point, corner);
  double distance = vec2_length(away);
  return (SignedDistance){distance, distance > 0 ? vec2_normalized(away) : (Vec2){0, 1}};
}

static SignedDistance core_distance(const MinkowskiDifference *difference, Vec2 point) {
  if (difference->count == 1) return corner_distance(difference->points[0], point);
  SignedDistance widest = {-INFINITY, {0, 1}}, nearest = {INFINITY, {0, 1}};
  for (int i = 0; i < difference->count; i++) {
    BoundaryFace face = core_face(difference, i);
    Vec2 along = vec2_sub(face.to, face.from);
    SignedDistance above = {vec2_dot(vec2_sub(point, face.from), face.normal), face.normal};
    bool beside = vec2_dot(vec2_sub(point, face.from), along) >= 0 && vec2_dot(vec2_sub(point, face.to), along) <= 0;
    // Where two faces are almost in line, rounding can put a point just behind one and just in front of the other.
    double rounding = 8 * DBL_EPSILON * (fabs(along.x) + fabs(along.y));
    if (beside && above.distance >= -rounding && !vec2_equal(face.from, face.to) && above.distance <= nearest.distance)
      nearest = above;
    SignedDistance corner = corner_distance(face.from, point);
    if (corner.distance < nearest.distance) nearest = corner;
    if (above.distance > widest.distance && !vec2_equal(face.from, face.to)) widest = above;
  }
  return difference->count > 2 && widest.distance <= 0 ? widest : nearest;
}

SignedDistance minkowski_distance(const MinkowskiDifference *difference, Vec2 point) {
  SignedDistance result = core_distance(difference, point);
  result.distance -= difference->radius;
  return result;
}

static Interval project_points(const Vec2 *points, int count, double radius, Vec2 axis) {
  Interval interval = {INFINITY, -INFINITY};
  for (int i = 0; i < count; i++) {
    double along = vec2_dot(points[i], axis);
    interval = (Interval){MIN(interval.low, along - radius), MAX(interval.high, along + radius)};
  }
  return interval;
}

Interval piece_projection(const Piece *piece, Vec2 axis) {
  return project_points(piece->points, piece->count, piece->radius, axis);
}

// Both ray tests use offsets perpendicular to the ray, which stay precise however far along it the target is.
static void raycast_face(BoundaryFace face, const Ray *ray, SignedDistance *entry) {
  if (vec2_dot(face.normal, ray->direction) > -PARALLEL) return;
  double from = vec2_cross(ray->direction, face.from), to = vec2_cross(ray->direction, face.to);
  if (from < -ray->tolerance || to > ray->tolerance || from <= to) return;
  double distance = vec2_dot(vec2_lerp(face.from, face.to, CLAMP(from / (from - to), 0, 1)), ray->direction);
  if (distance < entry->distance) *entry = (SignedDistance){distance, face.normal};
}

static void raycast_circle(Vec2 center, double radius, const Ray *ray, SignedDistance *entry) {
  double side = vec2_cross(ray->direction, center);
  if (fabs(side) > radius + (ray->grazes ? ray->tolerance : 0)) return;
  double back = sqrt(MAX((radius - side) * (radius + side), 0)), distance = vec2_dot(center, ray->direction) - back;
  Vec2 out = vec2_add(vec2_scale(ray->direction, -back), vec2_scale(vec2_left(ray->direction), -side));
  if (distance < entry->distance) *entry = (SignedDistance){distance, vec2_normalized(out)};
}

bool minkowski_raycast(const MinkowskiDifference *difference, Ray ray, SignedDistance *entry) {
  Interval across = project_points(difference->points, difference->count, difference->radius, vec2_left(ray.direction));
  double margin = ray.grazes ? ray.tolerance : -ray.tolerance;
  if (across.low > margin || across.high < -margin) return false;
  *entry = (SignedDistance){INFINITY, {0, 0}};
  for (int i = 0; i < minkowski_face_count(difference); i++) raycast_face(minkowski_face(difference, i), &ray, entry);
  for (int i = 0; i < minkowski_circle_count(difference); i++)
    raycast_circle(difference->points[i], difference->radius, &ray, entry);
  if (entry->distance >= 0) return entry->distance < INFINITY;

  // The entry is behind the start, which is a hit only if rounding error explains it.
  double depth = entry->distance * vec2_dot(entry->normal, ray.direction);
  entry->distance = 0;
  return depth <= ray.tolerance && minkowski_distance(difference, (Vec2){0, 0}).distance <= ray.tolerance;
}

BoundaryFace piece_face(const Piece *piece, int index) {
  return face_between(piece->points[index], piece->points[(index + 1) % piece->count]);
}

Vec2 piece_nearest_corner(const Piece *piece, Vec2 point) {
  Vec2 nearest = piece->points[0];
  for (int i = 1; i < piece->count; i++)
    if (vec2_distance(piece->points[i], point) < vec2_distance(nearest, point)) nearest = piece->points[i];
  return nearest;
}

Vec2 piece_mean_point(const Piece *piece) {
  Vec2 sum = {0, 0};
  for (int i = 0; i < piece->count; i++) sum = vec2_add(sum, piece->points[i]);
  return vec2_scale(sum, 1.0 / piece->count);
}

SignedDistance piece_distance_between(const Piece *mover, const Piece *obstacle) {
  MinkowskiDifference difference;
  minkowski_difference(mover, obstacle, &difference);
  return minkowski_distance(&difference, (Vec2){0, 0});
}

SignedDistance piece_distance_to(const Piece *piece, Vec2 point) {
  return piece_distance_between(&(Piece){.points = {point}, .count = 1}, piece);
}

void piece_translate(Piece *piece, Vec2 offset) {
  for (int i = 0; i < piece->count; i++) piece->points[i] = vec2_add(piece->points[i], offset);
}

Interval piece_support_interval(const Piece *piece, Vec2 forward, Vec2 side, double tolerance) {
  double front = piece_projection(piece, forward).high - piece->radius;
  Vec2 support[HULL_MAX_CORNERS];
  int count = 0;
  for (int i = 0; i < piece->count; i++)
    if (vec2_dot(piece->points[i], forward) >= front - tolerance) support[count++] = piece->points[i];
  return project_points(support, count, 0, side);
}

Vec2 piece_witness_point(const Piece *mover, const Piece *obstacle, Vec2 normal, double tolerance) {
  Vec2 side = vec2_left(normal);
  Interval own = piece_support_interval(obstacle, normal, side, tolerance),
           other = piece_support_interval(mover, vec2_scale(normal, -1), side, tolerance);
  double middle = (MAX(own.low, other.low) + MIN(own.high, other.high)) / 2;
  return vec2_add(vec2_scale(normal, piece_projection(obstacle, normal).high),
                  vec2_scale(side, CLAMP(middle, own.low, own.high)));
}
