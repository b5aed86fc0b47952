#include "run_tree.h"

enum { EDGES_PER_RUN = 8 };

static const Bounds nothing = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

void run_tree_fit(RunTree *tree, const Vec2 *points, int count) {
  tree->point_count = count;
  for (tree->first_leaf = 1; tree->first_leaf * EDGES_PER_RUN < count;) tree->first_leaf *= 2;
  array_resize(HEAP, tree->boxes, 2 * tree->first_leaf);
  Bounds *boxes = tree->boxes.items;
  array_each (box, tree->boxes) *box = nothing;
  for (int i = 0; i < count; i++) {
    Vec2 next = points[(i + 1) % count];
    Bounds *leaf = &boxes[tree->first_leaf + i / EDGES_PER_RUN];
    *leaf = bounds_union(bounds_union(*leaf, (Bounds){points[i], points[i]}), (Bounds){next, next});
  }
  for (ptrdiff_t node = tree->first_leaf - 1; node > 0; node--)
    boxes[node] = bounds_union(boxes[2 * node], boxes[2 * node + 1]);
}

void run_tree_free(RunTree *tree) { array_free(HEAP, tree->boxes); }

RunWalk run_walk(const RunTree *tree, const Vec2 triangle[3]) {
  RunWalk walk = {.tree = tree, .triangle = {triangle[0], triangle[1], triangle[2]}, .bounds = nothing, .node = 1};
  for (int i = 0; i < 3; i++) walk.bounds = bounds_union(walk.bounds, (Bounds){triangle[i], triangle[i]});
  return walk;
}

static bool reaches(const RunWalk *walk, Bounds box) {
  Bounds own = walk->bounds;
  if (box.min.x > own.max.x || box.max.x < own.min.x || box.min.y > own.max.y || box.max.y < own.min.y) return false;
  for (int i = 0; i < 3; i++) {
    Vec2 from = walk->triangle[i], to = walk->triangle[(i + 1) % 3];
    Vec2 leftmost = {to.y > from.y ? box.min.x : box.max.x, to.x > from.x ? box.max.y : box.min.y};
    if (vec2_turn(from, to, leftmost) < 0) return false;
  }
  return true;
}

// The next node that is not below this one.
static int node_after(int node) {
  while (node % 2 == 1) node /= 2;
  return node ? node + 1 : 0;
}

int run_walk_next(RunWalk *walk) {
  const RunTree *tree = walk->tree;
  while (walk->point >= walk->end) {
    int node = walk->node;
    if (node == 0) return -1;
    bool reached = reaches(walk, tree->boxes.items[node]), is_leaf = node >= tree->first_leaf;
    walk->node = reached && !is_leaf ? 2 * node : node_after(node);
    if (!reached || !is_leaf) continue;
    walk->point = (node - tree->first_leaf) * EDGES_PER_RUN;
    walk->end = MIN(walk->point + EDGES_PER_RUN, tree->point_count);
  }
  return walk->point++;
}
