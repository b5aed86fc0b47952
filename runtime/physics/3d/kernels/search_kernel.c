// Searches a tree one level at a time. Unlike a walk, that leaves the processor few branches to guess.
#include "3d/kernels/declarations.h"
#include "core/tree_walk3.h"

SIMD_INLINE unsigned children_overlapping(const TreeNode *node, const NodeDepth *depth, const Aabb3 *aabb) {
  return node_overlaps(node, aabb->xy) & depth_overlaps(depth, aabb->min_z, aabb->max_z);
}

// Writes them four at a time, so there must be room for TREE_FAN. Returns how many count.
SIMD_INLINE int list_bits(unsigned bits, int first, int *list) {
  int count = 0;
  do {
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
      list[count] = first + __builtin_ctz(bits | 1U << TREE_FAN);
      count += bits != 0;
      bits &= bits - 1;
    }
  } while (bits);
  return count;
}

int KERNEL(search_tree3)(const Tree *tree, const Aabb3 *within, IntArray *list) {
  if (!tree->size) return 0;
  Aabb3 aabb = *within;
  aabb.xy.max_x = MIN(aabb.xy.max_x, AABB_EMPTY.min_x); // an infinite AABB would overlap the vacant slots too
  int level = 0, start = list->count, next = start, end = start + 1;
  while (tree->levels[level].count > 1) level++;
  array_push(HEAP, *list, 0);
  for (; level >= 0; level--) {
    const TreeNode *nodes = tree->levels[level].items;
    const NodeDepth *depths = tree->depths[level].items;
    int last = list->count = end;
    array_reserve(HEAP, *list, end + (end - next) * TREE_FAN);
    for (int *items = list->items; next < last; next++)
      end += list_bits(children_overlapping(&nodes[items[next]], &depths[items[next]], &aabb), items[next] * TREE_FAN,
                       items + end);
  }
  for (int i = next; i < end; i++) list->items[start + i - next] = tree->items.items[list->items[i]];
  list->count = start + end - next;
  return end - next;
}
