// Each shape presents a feature to the other. Seen along the normal, one is clipped to the outline of the other
// (Sutherland and Hodgman), and of the points that remain, those that span the largest area are kept.
#include "3d/collision/manifold.h"

#include "3d/collision/separation.h"

// The cosine between a face's normal and the contact's, below which the face is too steep to rest on.
#define MIN_FACING 0.5
// The sine below which two segments count as parallel.
#define PARALLEL 0.02
// As a fraction of the smaller shape's reach: how near two points or two gaps may be and still count as different.
#define DISTINCT 1e-4

// Clipping a convex polygon by one plane adds at most one point.
enum { MAX_CANDIDATES = 2 * MAX_HULL_VERTICES + 1 };

typedef struct Outline3 {
  int count;
  Vec3 points[MAX_CANDIDATES];
} Outline3;

typedef struct Candidates {
  int count;
  ManifoldPoint3 points[MAX_CANDIDATES + 1];
} Candidates;

// Keeps the part that is behind a plane. An outline of two points is a segment, which has one edge and not two.
static void clip(Outline3 *outline, Vec3 origin, Vec3 outwards) {
  Vec3 kept[MAX_CANDIDATES];
  int count = 0;
  for (int i = 0; i < outline->count && count + 2 <= MAX_CANDIDATES; i++) {
    Vec3 from = outline->points[i], to = outline->points[(i + 1) % outline->count];
    double before = vec3_dot(vec3_sub(from, origin), outwards), after = vec3_dot(vec3_sub(to, origin), outwards);
    if (before <= 0) kept[count++] = from;
    if (before * after < 0 && (outline->count > 2 || i == 0))
      kept[count++] = vec3_lerp(from, to, before / (before - after));
  }
  for (outline->count = 0; outline->count < count; outline->count++)
    outline->points[outline->count] = kept[outline->count];
}

static double facing_of(const Feature *feature, Vec3 direction) {
  return feature->count >= 3 ? vec3_dot(feature->normal, direction) : 0;
}

// Clips to the reference, which faces along `direction`, and gives the normal of its plane. Returns false if the two
// can meet at only one point.
static bool clip_to(const Feature *reference, Vec3 direction, Outline3 *incident, Vec3 *plane) {
  const Vec3 *points = reference->points;
  if (facing_of(reference, direction) >= MIN_FACING) {
    for (int i = 0; i < reference->count; i++)
      clip(incident, points[i], vec3_cross(vec3_sub(points[(i + 1) % reference->count], points[i]), direction));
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
  for (incident.count = 0; incident.count < other->count; incident.count++)
    incident.points[incident.count] = other->points[incident.count];
  Vec3 plane;
  found->count = 0;
  if (!clip_to(reference, directions[side], &incident, &plane)) return;
  for (int i = 0; i < incident.count; i++) {
    double core_gap =
        vec3_dot(vec3_sub(incident.points[i], reference->points[0]), plane) / vec3_dot(directions[side], plane);
    double gap = core_gap - shapes[0]->radius - shapes[1]->radius;
    Vec3 position = vec3_along(incident.points[i], normal, shapes[0]->radius - (side == 0 ? core_gap : 0));
    if (gap < margin) found->points[found->count++] = (ManifoldPoint3){position, gap};
  }
}

// How much a point would add to those that have been chosen: its depth, its distance from the first, its distance from
// the line of the first two, or how far it is outside their triangle.
static double merit_of(const Manifold3 *chosen, const ManifoldPoint3 *point) {
  if (chosen->count == 0) return -point->gap;
  if (chosen->count == 1)
    return vec3_length(vec3_cross(vec3_sub(point->position, chosen->points[0].position), chosen->normal));
  double most = 0;
  for (int i = 0; i < chosen->count; i++) {
    Vec3 from = chosen->points[i].position, to = chosen->points[(i + 1) % chosen->count].position;
    Vec3 across = vec3_normalized(vec3_cross(vec3_sub(to, from), chosen->normal));
    bool is_inward = chosen->count == 3 && vec3_dot(vec3_sub(chosen->points[(i + 2) % 3].position, from), across) > 0;
    most = MAX(most, vec3_dot(vec3_sub(point->position, from), across) * (is_inward ? -1 : 1));
  }
  return most;
}

// Of points with nearly the same merit the first wins, so that the choice does not flicker while the shapes rest.
static void choose_points(const Candidates *found, double distinct, Manifold3 *manifold) {
  while (manifold->count < MAX_MANIFOLD_POINTS) {
    const ManifoldPoint3 *best = NULL;
    double most = manifold->count == 0 ? -INFINITY : 0;
    for (int i = 0; i < found->count; i++) {
      double merit = merit_of(manifold, &found->points[i]);
      if (merit <= most + distinct) continue;
      most = merit;
      best = &found->points[i];
    }
    if (!best) return;
    manifold->points[manifold->count++] = *best;
  }
}

Manifold3 convex_manifold(const Convex *first, const Convex *second, double margin) {
  Separation3 separation = convex_separation(first, second);
  Manifold3 manifold = {.normal = separation.normal};
  if (separation.gap >= margin) return manifold;
  Candidates found;
  find_candidates((const Convex *const[]){first, second}, separation.normal, margin, &found);
  // The features may have missed the deepest point, as where two edges cross. It loses a tie, being last.
  found.points[found.count++] = (ManifoldPoint3){separation.points[0], separation.gap};
  choose_points(&found, DISTINCT * MIN(convex_reach(first), convex_reach(second)), &manifold);
  return manifold;
}
