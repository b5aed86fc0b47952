// Searching a tree, at whatever vector width the including file is compiled for.
#pragma once

#include "core/tree.h"
#include "simd.h"

// A bit for each child that overlaps the AABB.
SIMD_INLINE unsigned node_overlaps(const TreeNode *node, Aabb aabb) {
  unsigned bits = 0;
  for (int first = 0; first < TREE_FAN; first += LANES) {
    Mask x = mask_and(wide_less(wide_load(node->min_x + first), wide(aabb.max_x)),
                      wide_less(wide(aabb.min_x), wide_load(node->max_x + first)));
    Mask y = mask_and(wide_less(wide_load(node->min_y + first), wide(aabb.max_y)),
                      wide_less(wide(aabb.min_y), wide_load(node->max_y + first)));
    bits |= mask_bits(mask_and(x, y)) << first;
  }
  return bits;
}

SIMD_INLINE int take_lowest_bit(unsigned *bits) {
  int lowest = __builtin_ctz(*bits);
  *bits &= *bits - 1;
  return lowest;
}

// Yields the slots of one level whose AABBs overlap an AABB. Those of level 0 hold items; those of level 1 are leaves.
typedef struct TreeWalk {
  const Tree *tree;
  Aabb aabb;
  int level, top, bottom, node;
  unsigned pending[TREE_LEVELS];
} TreeWalk;

SIMD_INLINE TreeWalk tree_walk(const Tree *tree, Aabb aabb, int bottom) {
  aabb.max_x = MIN(aabb.max_x, AABB_EMPTY.min_x); // an infinite AABB would overlap the vacant slots too
  int top = bottom;
  while (tree->levels[top].count > 1) top++;
  TreeWalk walk = {.tree = tree, .aabb = aabb, .level = top, .top = top, .bottom = bottom};
  if (tree->size) walk.pending[top] = node_overlaps(tree->levels[top].items, aabb);
  return walk;
}

typedef unsigned NodeTest(const TreeWalk *walk, int level, int node);

// Returns NONE at the end. The test gives a bit for each child of a node that is to be visited.
SIMD_INLINE int tree_walk_next_by(TreeWalk *walk, NodeTest *test) {
  for (;;) {
    while (!walk->pending[walk->level]) {
      if (walk->level == walk->top) return NONE;
      walk->level++;
      walk->node /= TREE_FAN;
    }
    int slot = walk->node * TREE_FAN + take_lowest_bit(&walk->pending[walk->level]);
    if (walk->level == walk->bottom) return slot;
    walk->node = slot;
    walk->level--;
    walk->pending[walk->level] = test(walk, walk->level, slot);
  }
}

static inline unsigned test_overlap(const TreeWalk *walk, int level, int node) {
  return node_overlaps(&walk->tree->levels[level].items[node], walk->aabb);
}

SIMD_INLINE int tree_walk_next(TreeWalk *walk) { return tree_walk_next_by(walk, test_overlap); }
