#include "3d/collision/gjk.h"

// Polyhedra need only a few. A round side is approached step by step.
enum { MAX_ITERATIONS = 64 };
// The search ends once the distance cannot fall by more than this fraction.
#define CONVERGED 1e-12
// A distance below this fraction of the simplex's size is rounding.
#define TOUCHING 1e-12

// The two cores, in the frame of the first.
typedef struct Cores {
  const Convex *first, *second;
  Mat3 axes, inverse_axes;
  Vec3 origin;
} Cores;

typedef struct Simplex {
  int count;
  Vec3 on_first[4], apart[4]; // `apart` leads from a point of the first core to one of the second
  double weights[4];          // their sum need not be 1
  Vec3 nearest;               // its point that is nearest to the origin
} Simplex;

typedef struct Projection {
  double weights[4];
  Vec3 point;
} Projection;

static void add_vertex(Simplex *simplex, const Cores *cores, Vec3 direction) {
  Vec3 on_first = convex_local_support(cores->first, vec3_negated(direction));
  Vec3 on_second = convex_local_support(cores->second, mat3_vector(cores->inverse_axes, direction));
  simplex->on_first[simplex->count] = on_first;
  simplex->apart[simplex->count++] = vec3_sub(vec3_add(mat3_vector(cores->axes, on_second), cores->origin), on_first);
}

// Projects the origin on the point, line, plane or space that the vertices span, and returns whether it lands among
// them.
static bool project_origin(const Vec3 *const vertices[4], int count, Projection *projection) {
  double *weights = projection->weights;
  Vec3 a = *vertices[0];
  if (count == 1) {
    *projection = (Projection){{1}, a};
    return true;
  }
  Vec3 b = *vertices[1], ab = vec3_sub(b, a);
  if (count == 2) {
    weights[0] = vec3_dot(b, ab), weights[1] = -vec3_dot(a, ab);
    if (!(weights[0] > 0 && weights[1] > 0)) return false;
    projection->point = vec3_scale(vec3_cross(vec3_cross(ab, a), ab), 1 / vec3_dot(ab, ab));
    return true;
  }
  Vec3 c = *vertices[2], ac = vec3_sub(c, a), normal = vec3_cross(ab, ac);
  if (count == 3) {
    weights[0] = vec3_dot(normal, vec3_cross(b, vec3_sub(c, b)));
    weights[1] = vec3_dot(normal, vec3_cross(ac, a));
    weights[2] = vec3_dot(normal, vec3_cross(a, ab));
    if (!(MIN(weights[0], MIN(weights[1], weights[2])) > 0)) return false;
    projection->point = vec3_scale(normal, vec3_dot(normal, a) / vec3_dot(normal, normal));
    return true;
  }
  Vec3 d = *vertices[3], ad = vec3_sub(d, a);
  *projection = (Projection){{vec3_dot(b, vec3_cross(vec3_sub(c, b), vec3_sub(d, b))), -vec3_dot(a, vec3_cross(ac, ad)),
                              -vec3_dot(a, vec3_cross(ad, ab)), -vec3_dot(a, normal)},
                             {0, 0, 0}};
  return (MIN(MIN(weights[0], weights[1]), MIN(weights[2], weights[3])) > 0) ||
         (MAX(MAX(weights[0], weights[1]), MAX(weights[2], weights[3])) < 0);
}

// Keeps the part of the simplex that is nearest to the origin. It tries the parts that have the last vertex, largest
// first, until one has all the other vertices behind it. Returns false, and drops that vertex, if none is nearer.
static bool reduce(Simplex *simplex) {
  static const unsigned largest_first[] = {7, 6, 5, 3, 4, 2, 1, 0};
  int last = simplex->count - 1, best_kept = -1;
  double least = vec3_dot(simplex->nearest, simplex->nearest);
  Projection best = {0}, tried;
  for (const unsigned *kept = largest_first; kept < largest_first + COUNT_OF(largest_first); kept++) {
    if (*kept >> last) continue;
    const Vec3 *vertices[4];
    int count = 0;
    for (int i = 0; i < last; i++) vertices[count] = &simplex->apart[i], count += (int)(*kept >> i & 1);
    vertices[count++] = &simplex->apart[last];
    if (!project_origin(vertices, count, &tried) || !(vec3_dot(tried.point, tried.point) < least)) continue;
    best = tried, best_kept = (int)*kept, least = vec3_dot(tried.point, tried.point);
    bool is_nearest = true;
    for (int i = 0; i < last; i++) is_nearest &= *kept >> i & 1 || vec3_dot(simplex->apart[i], best.point) >= least;
    if (is_nearest) break;
  }
  simplex->count = best_kept < 0 ? last : 0;
  if (best_kept < 0) return false;
  for (int i = 0; i <= last; i++) {
    if (i < last && !(best_kept >> i & 1)) continue;
    simplex->on_first[simplex->count] = simplex->on_first[i], simplex->apart[simplex->count] = simplex->apart[i];
    simplex->weights[simplex->count] = best.weights[simplex->count];
    simplex->count++;
  }
  simplex->nearest = best.point;
  return true;
}

ClosestPoints3 cores_closest_points(const Convex *first, const Convex *second) {
  Pose3 relative = pose3_relative(first->pose, second->pose);
  Cores cores = {first, second, mat3_from_quat(relative.rotation), .origin = relative.position};
  cores.inverse_axes = mat3_transposed(cores.axes);
  Simplex simplex;
  simplex.count = 0;
  add_vertex(&simplex, &cores,
             quat_unrotate(first->pose.rotation, vec3_sub(convex_center(first), convex_center(second))));
  simplex.nearest = simplex.apart[0], simplex.weights[0] = 1;
  for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    double squared = vec3_dot(simplex.nearest, simplex.nearest);
    if (squared <= TOUCHING * TOUCHING * vec3_dot(simplex.apart[0], simplex.apart[0])) return (ClosestPoints3){0};
    add_vertex(&simplex, &cores, vec3_negated(simplex.nearest));
    if (squared - vec3_dot(simplex.apart[simplex.count - 1], simplex.nearest) <= CONVERGED * squared) {
      simplex.count--;
      break;
    }
    if (!reduce(&simplex)) break;
  }
  Vec3 sum = {0, 0, 0}, apart = quat_rotate(first->pose.rotation, simplex.nearest);
  double weight = 0;
  for (int i = 0; i < simplex.count; i++)
    sum = vec3_along(sum, simplex.on_first[i], simplex.weights[i]), weight += simplex.weights[i];
  Vec3 point = pose3_point(first->pose, vec3_scale(sum, 1 / weight));
  return (ClosestPoints3){vec3_length(apart), vec3_normalized(apart), {point, vec3_add(point, apart)}};
}
