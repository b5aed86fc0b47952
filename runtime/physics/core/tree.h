// A tree of AABBs with sixteen children to a node, packed along a Hilbert curve. It has no pointers: slot `i` of one
// level bounds node `i` of the level below. Edits keep it correct at once, and sorting makes it quick again.
// A tree of a 3D world also has a depth for each node, which bounds its children along z.
#pragma once

#include "core/constraint_graph.h"
#include "sorter.h"

enum { TREE_FAN = 16, TREE_LEVELS = 7 };

typedef struct Aabb {
  float min_x, min_y, max_x, max_y;
} Aabb;

#define AABB_EMPTY ((Aabb){1e30F, 1e30F, -1e30F, -1e30F})

static inline Aabb aabb_union(Aabb a, Aabb b) {
  return (Aabb){MIN(a.min_x, b.min_x), MIN(a.min_y, b.min_y), MAX(a.max_x, b.max_x), MAX(a.max_y, b.max_y)};
}

static inline bool aabb_overlaps(Aabb a, Aabb b) {
  return (a.min_x < b.max_x) & (b.min_x < a.max_x) & (a.min_y < b.max_y) & (b.min_y < a.max_y);
}

static inline bool aabb_contains(Aabb outer, Aabb inner) {
  return (outer.min_x <= inner.min_x) & (outer.min_y <= inner.min_y) & (inner.max_x <= outer.max_x) &
         (inner.max_y <= outer.max_y);
}

// All that the AABB passes over when moved by (x, y).
static inline Aabb aabb_swept(Aabb aabb, float x, float y) {
  return aabb_union(aabb, (Aabb){aabb.min_x + x, aabb.min_y + y, aabb.max_x + x, aabb.max_y + y});
}

typedef struct TreeNode {
  float min_x[TREE_FAN], min_y[TREE_FAN], max_x[TREE_FAN], max_y[TREE_FAN];
} TreeNode;

static inline Aabb node_aabb(const TreeNode *node, int child) {
  return (Aabb){node->min_x[child], node->min_y[child], node->max_x[child], node->max_y[child]};
}

static inline void node_set_aabb(TreeNode *node, int child, Aabb aabb) {
  node->min_x[child] = aabb.min_x;
  node->min_y[child] = aabb.min_y;
  node->max_x[child] = aabb.max_x;
  node->max_y[child] = aabb.max_y;
}

typedef struct Aabb3 {
  Aabb xy;
  float min_z, max_z;
} Aabb3;

#define AABB3_EMPTY ((Aabb3){AABB_EMPTY, 1e30F, -1e30F})

static inline Aabb3 aabb3_union(Aabb3 a, Aabb3 b) {
  return (Aabb3){aabb_union(a.xy, b.xy), MIN(a.min_z, b.min_z), MAX(a.max_z, b.max_z)};
}

static inline bool aabb3_overlaps(Aabb3 a, Aabb3 b) {
  return aabb_overlaps(a.xy, b.xy) & (a.min_z < b.max_z) & (b.min_z < a.max_z);
}

static inline bool aabb3_contains(Aabb3 outer, Aabb3 inner) {
  return aabb_contains(outer.xy, inner.xy) && outer.min_z <= inner.min_z && inner.max_z <= outer.max_z;
}

typedef struct NodeDepth {
  float min_z[TREE_FAN], max_z[TREE_FAN];
} NodeDepth;

// A zeroed tree is empty.
typedef struct Tree {
  ARRAY(TreeNode) levels[TREE_LEVELS]; // the leaves are level 0
  ARRAY(NodeDepth) depths[TREE_LEVELS];
  bool has_depth;       // since the first tree_insert3
  IntArray items;       // for each leaf slot: what it holds, or NONE
  int size;             // slots that hold something
  int edits;            // since it was sorted
  double sorted_spread; // what tree_refit gave then
} Tree;

static inline Aabb tree_aabb(const Tree *tree, int slot) {
  return node_aabb(&tree->levels[0].items[slot / TREE_FAN], slot % TREE_FAN);
}

static inline Aabb3 tree_level_aabb3(const Tree *tree, int level, int slot) {
  Aabb xy = node_aabb(&tree->levels[level].items[slot / TREE_FAN], slot % TREE_FAN);
  if (!tree->has_depth) return (Aabb3){xy, 0, 0};
  const NodeDepth *depth = &tree->depths[level].items[slot / TREE_FAN];
  return (Aabb3){xy, depth->min_z[slot % TREE_FAN], depth->max_z[slot % TREE_FAN]};
}

static inline Aabb3 tree_aabb3(const Tree *tree, int slot) { return tree_level_aabb3(tree, 0, slot); }

// These return the slot. One tree takes only one of the two kinds of AABB.
int tree_insert3(Arena *arena, Tree *tree, int item, Aabb3 aabb);
int tree_insert(Arena *arena, Tree *tree, int item, Aabb aabb);
void tree_remove(Tree *tree, int slot);
void tree_move(Tree *tree, int slot, Aabb aabb);
void tree_move3(Tree *tree, int slot, Aabb3 aabb);

// Shrinks or grows the upper levels to fit the leaves. Returns the leaves' summed half perimeters, which rise as
// neighbours drift apart.
double tree_refit(Tree *tree);

// Gives every item a new slot, with neighbours together.
void tree_sort(Arena *arena, Tree *tree, Sorter *sorter);
// A copy on the heap.
Tree tree_copy(const Tree *tree);
void tree_free(Arena *arena, Tree *tree);
