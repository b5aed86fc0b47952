// The separating axis test for two polyhedra, with one face or edge in each lane. Of equal gaps the first wins, so the
// result does not depend on the width.
#include "3d/kernels/declarations.h"

enum { MAX_EDGES = 3 * MAX_HULL_VERTICES + PACKED_PADDING };

SIMD_INLINE Wide3 load_vector(const float *columns, int column, int count, int first) {
  const float *x = columns + column * count + first;
  return (Wide3){wide_load(x), wide_load(x + count), wide_load(x + 2 * count)};
}

SIMD_INLINE Wide3 broadcast(const float *v) { return wide3(v[0], v[1], v[2]); }

SIMD_INLINE unsigned lanes_below(int count) { return count >= LANES ? ~0U : (1U << count) - 1; }

SeparatingAxis KERNEL(best_face)(const PackedPolyhedron *other, const PackedPolyhedron *own,
                                 const FloatTransform *transform) {
  const Wide3 axes[3] = {broadcast(transform->axes[0]), broadcast(transform->axes[1]), broadcast(transform->axes[2])};
  SeparatingAxis best = {.gap = -INFINITY};
  int count = own->face_count, vertices = other->vertex_count;
  for (int first = 0; first < count; first += LANES) {
    Wide3 normal = load_vector(own->faces, FACE_NORMAL, count, first), seen = axes_in(axes, normal);
    Wide lowest = wide(INFINITY);
    for (const float *x = other->vertices; x < other->vertices + vertices; x++)
      lowest = wide_min(lowest, wide3_dot(seen, wide3(x[0], x[vertices], x[2 * vertices])));
    float gaps[LANES];
    wide_store(gaps, lowest + (wide3_dot(normal, broadcast(transform->origin)) -
                               wide_load(own->faces + FACE_OFFSET * count + first)));
    for (int lane = 0; lane < MIN(LANES, count - first); lane++)
      if (gaps[lane] > best.gap) best.gap = gaps[lane], best.features[0] = first + lane;
  }
  return best;
}

// The start, the direction and the two sides of each edge.
typedef struct MovedEdges {
  float columns[EDGE_NORMALS][MAX_EDGES];
  int count;
  uint16_t facing[MAX_EDGES]; // the edges that have a face turned to the other polyhedron's centre
} MovedEdges;

SIMD_INLINE void move_edges(const PackedPolyhedron *polyhedron, const FloatTransform *transform, MovedEdges *moved) {
  const Wide3 axes[3] = {broadcast(transform->axes[0]), broadcast(transform->axes[1]), broadcast(transform->axes[2])};
  int count = polyhedron->edge_count;
  Wide3 center = wide3_scale(axes_in(axes, broadcast(transform->origin)), wide(-1));
  moved->count = 0;
  for (int first = 0; first < count; first += LANES) {
    Wide3 towards = wide3_sub(center, load_vector(polyhedron->edges, EDGE_START, count, first));
    Wide most = wide_max(wide3_dot(towards, load_vector(polyhedron->edges, EDGE_NORMALS, count, first)),
                         wide3_dot(towards, load_vector(polyhedron->edges, EDGE_NORMALS + 3, count, first)));
    for (unsigned bits = mask_bits(wide_is_positive(most)) & lanes_below(count - first); bits; bits &= bits - 1)
      moved->facing[moved->count++] = (uint16_t)(first + __builtin_ctz(bits));
    for (int column = 0; column < EDGE_NORMALS; column += 3) {
      Wide3 v = axes_out(axes, load_vector(polyhedron->edges, column, count, first));
      if (column == EDGE_START) v = wide3_add(v, broadcast(transform->origin));
      wide_store(moved->columns[column] + first, v.x);
      wide_store(moved->columns[column + 1] + first, v.y);
      wide_store(moved->columns[column + 2] + first, v.z);
    }
  }
}

SIMD_INLINE Wide3 moved_vector(const MovedEdges *moved, int column, int edge) {
  return wide3(moved->columns[column][edge], moved->columns[column + 1][edge], moved->columns[column + 2][edge]);
}

// The directions in which an edge is furthest out are the mixtures of its two normals. At most one of them is at right
// angles to the other polyhedron's edge, and it is an axis if that edge is furthest out in the opposite direction.
// Unlike a cross product, the mixture stays precise when the two edges are nearly parallel.
SIMD_INLINE Wide3 mixed_normal(const PackedPolyhedron *own, int first, Wide3 along, Wide *sign) {
  Wide3 c = load_vector(own->edges, EDGE_NORMALS, own->edge_count, first),
        d = load_vector(own->edges, EDGE_NORMALS + 3, own->edge_count, first);
  Wide c_along = wide3_dot(c, along), d_along = wide3_dot(d, along);
  *sign = c_along * d_along;
  return wide3_along(wide3_scale(c, wide_abs(d_along)), d, wide_abs(c_along));
}

// Which pairs give an axis cannot be foreseen, so all are measured. Gaps are compared by their signed squares.
SeparatingAxis KERNEL(best_edges)(const PackedPolyhedron *other, const PackedPolyhedron *own,
                                  const FloatTransform *transform) {
  static const float lane_numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  MovedEdges moved;
  move_edges(other, transform, &moved);
  int count = own->edge_count;
  Wide best = wide(-INFINITY), best_pair = wide(0);
  for (int first = 0; first < count; first += LANES) {
    Wide3 start = load_vector(own->edges, EDGE_START, count, first);
    Wide numbers = wide_load(lane_numbers) + (float)first;
    Mask exists = wide_less(numbers, wide((float)count));
    for (int i = 0; i < moved.count; i++) {
      int edge = moved.facing[i];
      Wide sign;
      Wide3 normal = mixed_normal(own, first, moved_vector(&moved, EDGE_ALONG, edge), &sign);
      Wide leaning = wide_max(wide3_dot(normal, moved_vector(&moved, EDGE_SIDES, edge)),
                              wide3_dot(normal, moved_vector(&moved, EDGE_SIDES + 3, edge)));
      Wide gap = wide3_dot(normal, wide3_sub(moved_vector(&moved, EDGE_START, edge), start));
      Wide squared = wide3_dot(normal, normal), merit = gap / squared * wide_abs(gap);
      Mask is_axis =
          mask_and(wide_less(wide_max(sign, leaning), wide(0)), mask_and(exists, wide_less(wide(1e-30F), squared)));
      merit = wide_select(is_axis, merit, wide(-INFINITY));
      best_pair = wide_select(wide_less(best, merit), numbers * (float)MAX_EDGES + (float)edge, best_pair);
      best = wide_max(merit, best);
    }
  }
  float most = -least_lane(-best);
  if (most == -INFINITY) return (SeparatingAxis){.gap = -INFINITY};
  int pair = (int)least_lane(wide_select(wide_less(best, wide(most)), wide(INFINITY), best_pair));
  Wide sign;
  Wide3 normal = mixed_normal(own, pair / MAX_EDGES, moved_vector(&moved, EDGE_ALONG, pair % MAX_EDGES), &sign);
  normal = wide3_scale(normal, 1.0F / wide3_length(normal));
  return (SeparatingAxis){copysignf(sqrtf(fabsf(most)), most),
                          {pair % MAX_EDGES, pair / MAX_EDGES},
                          {first_lane(normal.x), first_lane(normal.y), first_lane(normal.z)}};
}
