// Searching a tree that has depth, with an AABB that stands still or moves along a line.
#pragma once

#include "core/tree_walk.h"
#include "geometry3.h"

// Rounds outwards, and leaves room for the rounding of a search.
static inline Aabb3 aabb3_of(Bounds3 bounds) {
  bounds = bounds3_grown(bounds, 1e-9 + 2e-7 * MAX(vec3_largest(bounds.min), vec3_largest(bounds.max)));
  return (Aabb3){{(float)bounds.min.x, (float)bounds.min.y, (float)bounds.max.x, (float)bounds.max.y},
                 (float)bounds.min.z,
                 (float)bounds.max.z};
}

static inline Bounds3 aabb3_bounds(Aabb3 aabb) {
  return (Bounds3){{aabb.xy.min_x, aabb.xy.min_y, aabb.min_z}, {aabb.xy.max_x, aabb.xy.max_y, aabb.max_z}};
}

typedef struct TreeWalk3 {
  TreeWalk walk;
  float min_z, max_z;
  float per_direction[3];
  float length; // of the move, or 0. It may be shortened on the way.
} TreeWalk3;

// The slab test: along each axis the two overlap for a stretch of the move, and those stretches must have a part in
// common.
SIMD_INLINE unsigned test_move(const TreeWalk3 *search, const TreeNode *node, const NodeDepth *depth) {
  const Aabb *xy = &search->walk.aabb;
  const float *lows[3] = {node->min_x, node->min_y, depth->min_z}, *highs[3] = {node->max_x, node->max_y, depth->max_z};
  const float own_low[3] = {xy->min_x, xy->min_y, search->min_z}, own_high[3] = {xy->max_x, xy->max_y, search->max_z};
  unsigned bits = 0;
  for (int first = 0; first < TREE_FAN; first += LANES) {
    Wide enters = wide(0), leaves = wide(search->length);
    for (int axis = 0; axis < 3; axis++) {
      float rate = search->per_direction[axis];
      Wide low = (wide_load(lows[axis] + first) - own_high[axis]) * rate;
      Wide high = (wide_load(highs[axis] + first) - own_low[axis]) * rate;
      enters = wide_max(enters, rate < 0 ? high : low);
      leaves = wide_min(leaves, rate < 0 ? low : high);
    }
    bits |= mask_bits(wide_less(enters, leaves * 1.00001F)) << first;
  }
  return bits;
}

SIMD_INLINE unsigned depth_overlaps(const NodeDepth *depth, float min_z, float max_z) {
  unsigned bits = 0;
  for (int first = 0; first < TREE_FAN; first += LANES)
    bits |= mask_bits(mask_and(wide_less(wide_load(depth->min_z + first), wide(max_z)),
                               wide_less(wide(min_z), wide_load(depth->max_z + first))))
            << first;
  return bits;
}

static inline unsigned test_overlap3(const TreeWalk *walk, int level, int node) {
  const TreeWalk3 *search = (const TreeWalk3 *)walk;
  const NodeDepth *depth = &walk->tree->depths[level].items[node];
  if (search->length > 0) return test_move(search, &walk->tree->levels[level].items[node], depth);
  return depth_overlaps(depth, search->min_z, search->max_z) & test_overlap(walk, level, node);
}

// The direction has length 1. The AABB and the length must be below 1e20.
static inline TreeWalk3 tree_sweep3(const Tree *tree, Aabb3 aabb, Vec3 direction, double length) {
  TreeWalk3 search = {tree_walk(tree, aabb.xy, 0), aabb.min_z, aabb.max_z, .length = (float)length};
  const double along[3] = {direction.x, direction.y, direction.z};
  for (int axis = 0; length > 0 && axis < 3; axis++)
    search.per_direction[axis] = (float)(1 / (fabs(along[axis]) > 1e-20 ? along[axis] : 1e-20));
  if (tree->size) search.walk.pending[search.walk.top] = test_overlap3(&search.walk, search.walk.top, 0);
  return search;
}

static inline TreeWalk3 tree_walk3(const Tree *tree, Aabb3 aabb) { return tree_sweep3(tree, aabb, (Vec3){0}, 0); }

// Returns the next item, or NONE at the end.
static inline int tree_walk3_next(TreeWalk3 *search) {
  int slot = tree_walk_next_by(&search->walk, test_overlap3);
  return slot == NONE ? NONE : search->walk.tree->items.items[slot];
}
