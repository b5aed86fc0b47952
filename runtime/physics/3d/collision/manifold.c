// Each shape presents a feature to the other. Seen along the normal, one is clipped to the outline of the other
// (Sutherland and Hodgman), and of the points that remain, those that span the largest area are kept.
#include "3d/collision/manifold.h"

// The cosine between a face's normal and the contact's, below which the face is too steep to rest on.
#define MIN_FACING 0.5
// The sine below which two segments count as parallel.
#define PARALLEL 0.02
// As a fraction of the smaller shape's reach: how near two points or two gaps may be and still count as different.
#define DISTINCT 1e-4

// Clipping a convex polygon by one plane adds at most one point.
enum { MAX_CANDIDATES = 2 * MAX_HULL_VERTICES + 1 };

// Each clipping writes to the other of its two buffers. The first point is repeated after the last.
typedef struct Outline3 {
  int count;
  Vec3 *points, *spare;
  Vec3 buffers[2][MAX_CANDIDATES + 2];
} Outline3;

typedef struct Candidates {
  int count;
  ManifoldPoint3 points[MAX_CANDIDATES + 1];
} Candidates;

static void outline_begin(Outline3 *outline, int count) {
  outline->count = count;
  outline->points = outline->buffers[0], outline->spare = outline->buffers[1];
}

// Keeps the part that is behind a plane. An outline of two points is a segment, which has one edge and not two.
ALWAYS_INLINE void clip(Outline3 *outline, Vec3 origin, Vec3 outwards) {
  if (outline->count == 0) return;
  Vec3 *points = outline->points, *kept = outline->spare, point = points[0];
  points[outline->count] = point;
  double offset = vec3_dot(origin, outwards), before = vec3_dot(point, outwards) - offset;
  int count = 0;
  // Which points stay cannot be foreseen, so each is written, and kept by counting it.
  for (int i = 0; i < outline->count && count + 2 <= MAX_CANDIDATES; i++) {
    Vec3 next = points[i + 1];
    double after = vec3_dot(next, outwards) - offset;
    kept[count] = point;
    count += before <= 0;
    kept[count] = vec3_lerp(point, next, before / (before - after));
    count += (before * after < 0) & ((outline->count > 2) | (i == 0));
    point = next, before = after;
  }
  outline->count = count;
  outline->points = kept, outline->spare = points;
}

// Keeps the part that is over a polygon, which is anticlockwise from the direction.
static void clip_to_polygon(Outline3 *outline, const Vec3 *corners, int count, const Vec3 *direction) {
  // A side that no point is beyond at first cuts nothing later either.
  Vec3 outwards[MAX_HULL_VERTICES];
  int cutting[MAX_HULL_VERTICES], cuts = 0;
  for (int i = 0, before = count - 1; i < count; before = i++) {
    Vec3 normal = outwards[i] = vec3_cross(vec3_sub(corners[i], corners[before]), *direction);
    double highest = -INFINITY;
    for (int point = 0; point < outline->count; point++) {
      double height = vec3_dot(outline->points[point], normal);
      highest = height > highest ? height : highest;
    }
    cutting[cuts] = i;
    cuts += highest > vec3_dot(corners[i], normal);
  }
  for (int i = 0; i < cuts; i++) clip(outline, corners[cutting[i]], outwards[cutting[i]]);
}

static double facing_of(const Feature *feature, Vec3 direction) {
  return feature->count >= 3 ? vec3_dot(feature->normal, direction) : 0;
}

// Clips to the reference, which faces along `direction`, and gives the normal of its plane. Returns false if the two
// can meet at only one point.
static bool clip_to(const Feature *reference, Vec3 direction, Outline3 *incident, Vec3 *plane) {
  const Vec3 *points = reference->points;
  if (facing_of(reference, direction) >= MIN_FACING) {
    clip_to_polygon(incident, points, reference->count, &direction);
    *plane = reference->normal;
    return true;
  }
  if (reference->count != 2 || incident->count != 2) return false;
  Vec3 along = vec3_normalized(vec3_sub(points[1], points[0]));
  Vec3 other = vec3_normalized(vec3_sub(incident->points[1], incident->points[0]));
  *plane = vec3_normalized(vec3_along(direction, along, -vec3_dot(direction, along)));
  if (vec3_length(vec3_cross(along, other)) > PARALLEL || vec3_dot(*plane, direction) < MIN_FACING) return false;
  clip(incident, points[0], vec3_negated(along));
  clip(incident, points[1], along);
  return true;
}

static void find_candidates(const Convex *const shapes[2], Vec3 normal, double margin, Candidates *found) {
  const Vec3 directions[2] = {normal, vec3_negated(normal)};
  Feature features[2];
  for (int side = 0; side < 2; side++) convex_feature(shapes[side], directions[side], &features[side]);
  int side = facing_of(&features[1], directions[1]) > facing_of(&features[0], directions[0]) + DISTINCT;
  const Feature *reference = &features[side], *other = &features[1 - side];
  Outline3 incident;
  outline_begin(&incident, other->count);
  for (int i = 0; i < other->count; i++) incident.points[i] = other->points[i];
  Vec3 plane;
  found->count = 0;
  if (!clip_to(reference, directions[side], &incident, &plane)) return;
  plane = vec3_scale(plane, 1 / vec3_dot(directions[side], plane));
  for (int i = 0; i < incident.count; i++) {
    double core_gap = vec3_dot(vec3_sub(incident.points[i], reference->points[0]), plane);
    double gap = core_gap - shapes[0]->radius - shapes[1]->radius;
    Vec3 position = vec3_along(incident.points[i], normal, shapes[0]->radius - (side == 0 ? core_gap : 0));
    found->points[found->count] = (ManifoldPoint3){position, gap};
    found->count += gap < margin;
  }
}

// Of points with nearly the same merit the first wins, so that the choice does not flicker while the shapes rest.
// Returns false if none is better than `least`.
static bool choose(Manifold3 *manifold, const Candidates *found, const double *merits, double least, double distinct) {
  int best = -1;
  for (int i = 0; i < found->count; i++) {
    const double leasts[2] = {least, merits[i]};
    int is_better = merits[i] > least + distinct;
    best += (i - best) & -is_better;
    least = leasts[is_better];
  }
  if (best >= 0) manifold->points[manifold->count++] = found->points[best];
  return best >= 0;
}

// Raises each merit to the point's distance from the line between two chosen ones, on the side given by `sign`.
static void reward_distance(const Manifold3 *chosen, int from, int to, double sign, const Candidates *found,
                            double *merits) {
  Vec3 start = chosen->points[from].position;
  Vec3 across = vec3_cross(vec3_sub(chosen->points[to].position, start), chosen->normal);
  across = vec3_scale(across, sign / MAX(vec3_length(across), 1e-300));
  for (int i = 0; i < found->count; i++)
    merits[i] = MAX(merits[i], vec3_dot(vec3_sub(found->points[i].position, start), across));
}

// Takes each point that is not at the place of an earlier one, and puts the deepest first.
static void take_all(const Candidates *found, double distinct, Manifold3 *manifold) {
  for (const ManifoldPoint3 *point = found->points; point < found->points + found->count; point++) {
    bool is_new = true;
    for (int i = 0; i < manifold->count; i++) {
      Vec3 apart = vec3_sub(point->position, manifold->points[i].position);
      is_new &= vec3_dot(apart, apart) > distinct * distinct;
    }
    if (!is_new) continue;
    int slot = manifold->count++;
    manifold->points[slot] = *point;
    if (point->gap < manifold->points[0].gap - distinct)
      manifold->points[slot] = manifold->points[0], manifold->points[0] = *point;
  }
}

// Takes the deepest point, the furthest from that, the furthest from their line, and the furthest outside their
// triangle.
static void choose_points(const Candidates *found, double distinct, Manifold3 *manifold) {
  if (found->count <= 0) return;
  double merits[MAX_CANDIDATES + 1];
  const ManifoldPoint3 *chosen = manifold->points;
  for (int i = 0; i < found->count; i++) merits[i] = -found->points[i].gap;
  if (!choose(manifold, found, merits, -INFINITY, distinct)) return;
  for (int i = 0; i < found->count; i++)
    merits[i] = vec3_length(vec3_across(vec3_sub(found->points[i].position, chosen[0].position), manifold->normal));
  if (!choose(manifold, found, merits, 0, distinct)) return;
  memset(merits, 0, (size_t)found->count * sizeof *merits);
  for (int sign = -1; sign <= 1; sign += 2) reward_distance(manifold, 0, 1, sign, found, merits);
  if (!choose(manifold, found, merits, 0, distinct)) return;
  Vec3 area =
      vec3_cross(vec3_sub(chosen[1].position, chosen[0].position), vec3_sub(chosen[2].position, chosen[0].position));
  memset(merits, 0, (size_t)found->count * sizeof *merits);
  for (int i = 0; i < 3; i++)
    reward_distance(manifold, i, (i + 1) % 3, vec3_dot(area, manifold->normal) < 0 ? -1 : 1, found, merits);
  choose(manifold, found, merits, 0, distinct);
}

// Up to `few` candidates are all kept, and of more it chooses.
static void keep_points(const Candidates *found, int few, const Convex *first, const Convex *second,
                        Manifold3 *manifold) {
  double distinct = DISTINCT * MIN(convex_reach(first), convex_reach(second));
  found->count > few ? choose_points(found, distinct, manifold) : take_all(found, distinct, manifold);
}

Manifold3 convex_manifold_along(const Convex *first, const Convex *second, Vec3 normal, double margin,
                                const ManifoldPoint3 *extra) {
  Manifold3 manifold = {.normal = normal};
  Candidates found;
  find_candidates((const Convex *const[]){first, second}, normal, margin, &found);
  if (extra) found.points[found.count++] = *extra; // it loses a tie, being last
  // The extra point often lies between two others, where it adds nothing.
  keep_points(&found, extra ? 2 : MAX_MANIFOLD_POINTS, first, second, &manifold);
  return manifold;
}

// It works in the frame of the face's owner.
Manifold3 polyhedra_manifold_at_face(const Convex *first, const Convex *second, int side, int face, double margin) {
  const Convex *owner = side ? second : first, *other = side ? first : second;
  const PolyhedronFace *reference = &owner->polyhedron->faces.items[face];
  Pose3 pose = pose3_relative(owner->pose, other->pose);
  Mat3 axes = mat3_from_quat(pose.rotation);
  Vec3 normal = reference->normal, corners[MAX_HULL_VERTICES];
  const PolyhedronFace *facing =
      &other->polyhedron->faces
           .items[polyhedron_support_face(other->polyhedron, mat3_vector(mat3_transposed(axes), vec3_negated(normal)))];
  Outline3 incident;
  outline_begin(&incident, facing->count);
  for (int i = 0; i < facing->count; i++)
    incident.points[i] = vec3_add(pose.position, mat3_vector(axes, face_corner(other->polyhedron, facing, i)));
  for (int i = 0; i < reference->count; i++) corners[i] = face_corner(owner->polyhedron, reference, i);
  clip_to_polygon(&incident, corners, reference->count, &reference->normal);
  Candidates found;
  found.count = 0;
  for (int i = 0; i < incident.count; i++) {
    double gap = vec3_dot(incident.points[i], normal) - reference->offset;
    found.points[found.count] = (ManifoldPoint3){vec3_along(incident.points[i], normal, (side - 1) * gap), gap};
    found.count += gap < margin;
  }
  Manifold3 manifold;
  manifold.count = 0;
  manifold.normal = vec3_scale(normal, 1 - 2 * side);
  keep_points(&found, MAX_MANIFOLD_POINTS, first, second, &manifold);
  axes = mat3_from_quat(owner->pose.rotation);
  manifold.normal = mat3_vector(axes, manifold.normal);
  for (int i = 0; i < manifold.count; i++)
    manifold.points[i].position = vec3_add(owner->pose.position, mat3_vector(axes, manifold.points[i].position));
  return manifold;
}

// The features may miss the deepest point, as where two edges cross.
Manifold3 convex_manifold_from(const Convex *first, const Convex *second, const Separation3 *separation,
                               double margin) {
  if (separation->gap >= margin) return (Manifold3){.normal = separation->normal};
  const ManifoldPoint3 deepest = {separation->points[0], separation->gap};
  if (convex_is_sphere(first) || convex_is_sphere(second)) return (Manifold3){1, separation->normal, {deepest}};
  return convex_manifold_along(first, second, separation->normal, margin, &deepest);
}

Manifold3 convex_manifold(const Convex *first, const Convex *second, double margin) {
  Separation3 separation = convex_separation(first, second);
  return convex_manifold_from(first, second, &separation, margin);
}
