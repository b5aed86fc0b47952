#include "3d/collision/gjk.h"

// Polyhedra need only a few. A round side is approached step by step.
enum { MAX_ITERATIONS = 64 };
// The search ends once the distance cannot fall by more than this fraction.
#define CONVERGED 1e-12
// A distance below this fraction of the simplex's size is rounding.
#define TOUCHING 1e-12

typedef struct SimplexVertex {
  Vec3 on_first, apart; // `apart` leads from there to a point of the second core
  double weight;
} SimplexVertex;

typedef struct Simplex {
  int count;
  SimplexVertex vertices[4];
  Vec3 nearest; // its point that is nearest to the origin
} Simplex;

static SimplexVertex vertex_towards(const Convex *first, const Convex *second, Vec3 direction) {
  Vec3 on_first = convex_support(first, vec3_negated(direction));
  return (SimplexVertex){on_first, vec3_sub(convex_support(second, direction), on_first), 1};
}

// Projects the origin on the point, line, plane or space that the vertices span, and returns whether it lands among
// them.
static bool project_origin(Simplex *simplex) {
  SimplexVertex *vertices = simplex->vertices;
  Vec3 a = vertices[0].apart, b = vertices[1].apart, c = vertices[2].apart, d = vertices[3].apart;
  double weights[4] = {1, 0, 0, 0};
  simplex->nearest = a;
  if (simplex->count == 2) {
    Vec3 along = vec3_sub(b, a);
    weights[0] = vec3_dot(b, along);
    weights[1] = -vec3_dot(a, along);
    simplex->nearest = vec3_scale(vec3_cross(vec3_cross(along, a), along), 1 / vec3_dot(along, along));
  } else if (simplex->count == 3) {
    Vec3 ab = vec3_sub(b, a), ac = vec3_sub(c, a), normal = vec3_cross(ab, ac);
    weights[0] = vec3_dot(normal, vec3_cross(b, vec3_sub(c, b)));
    weights[1] = vec3_dot(normal, vec3_cross(ac, a));
    weights[2] = vec3_dot(normal, vec3_cross(a, ab));
    simplex->nearest = vec3_scale(normal, vec3_dot(normal, a) / vec3_dot(normal, normal));
  } else if (simplex->count == 4) {
    Vec3 ab = vec3_sub(b, a), ac = vec3_sub(c, a), ad = vec3_sub(d, a);
    weights[0] = vec3_dot(b, vec3_cross(vec3_sub(c, b), vec3_sub(d, b)));
    weights[1] = -vec3_dot(a, vec3_cross(ac, ad));
    weights[2] = -vec3_dot(a, vec3_cross(ad, ab));
    weights[3] = -vec3_dot(a, vec3_cross(ab, ac));
    simplex->nearest = (Vec3){0, 0, 0};
  }
  double sum = weights[0] + weights[1] + weights[2] + weights[3];
  for (int i = 0; i < simplex->count; i++)
    if (sum == 0 || !((vertices[i].weight = weights[i] / sum) > 0)) return false;
  return true;
}

// Tries every part of the simplex that has the new vertex, which is slower than a case analysis but misses none.
static Simplex reduced_with(const Simplex *old, SimplexVertex added) {
  Simplex best = *old;
  for (unsigned kept = 0; kept < 1U << old->count; kept++) {
    Simplex part = {1, {added}, {0, 0, 0}};
    for (int i = 0; i < old->count; i++)
      if (kept >> i & 1) part.vertices[part.count++] = old->vertices[i];
    if (project_origin(&part) && vec3_dot(part.nearest, part.nearest) < vec3_dot(best.nearest, best.nearest))
      best = part;
  }
  return best;
}

ClosestPoints3 cores_closest_points(const Convex *first, const Convex *second) {
  Simplex simplex = {
      1, {vertex_towards(first, second, vec3_sub(convex_center(first), convex_center(second)))}, {0, 0, 0}};
  simplex.nearest = simplex.vertices[0].apart;
  for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    double squared = vec3_dot(simplex.nearest, simplex.nearest);
    if (squared <= TOUCHING * TOUCHING * vec3_dot(simplex.vertices[0].apart, simplex.vertices[0].apart))
      return (ClosestPoints3){0};
    SimplexVertex added = vertex_towards(first, second, vec3_negated(simplex.nearest));
    if (squared - vec3_dot(added.apart, simplex.nearest) <= CONVERGED * squared) break;
    simplex = reduced_with(&simplex, added);
    if (vec3_dot(simplex.nearest, simplex.nearest) >= squared) break;
  }
  ClosestPoints3 closest = {.distance = vec3_length(simplex.nearest), .normal = vec3_normalized(simplex.nearest)};
  for (int i = 0; i < simplex.count; i++)
    closest.points[0] = vec3_along(closest.points[0], simplex.vertices[i].on_first, simplex.vertices[i].weight);
  closest.points[1] = vec3_add(closest.points[0], simplex.nearest);
  return closest;
}
