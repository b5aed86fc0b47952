#include "core/tree.h"

#include "simd.h"

// AABBs this many times the usual size are packed apart, where they do not bloat the leaves of the small.
#define LARGE_FACTOR 8
// For each axis, so that a position along the curve fits in 60 bits.
enum { CURVE_BITS = 30, CURVE_BITS_3D = 20 };

static void set_aabb(Tree *tree, int level, int slot, Aabb3 aabb) {
  node_set_aabb(&tree->levels[level].items[slot / TREE_FAN], slot % TREE_FAN, aabb.xy);
  if (!tree->has_depth) return;
  tree->depths[level].items[slot / TREE_FAN].min_z[slot % TREE_FAN] = aabb.min_z;
  tree->depths[level].items[slot / TREE_FAN].max_z[slot % TREE_FAN] = aabb.max_z;
}

static void add_empty_node(Arena *arena, Tree *tree, int level) {
  int node = tree->levels[level].count;
  array_resize(arena, tree->levels[level], node + 1);
  if (tree->has_depth) array_resize(arena, tree->depths[level], node + 1);
  for (int child = 0; child < TREE_FAN; child++) set_aabb(tree, level, node * TREE_FAN + child, AABB3_EMPTY);
}

static int append(Arena *arena, Tree *tree, int item) {
  int slot = tree->items.count;
  array_push(arena, tree->items, item);
  for (int level = 0, node = slot / TREE_FAN; level < TREE_LEVELS && node == tree->levels[level].count; level++) {
    add_empty_node(arena, tree, level);
    node /= TREE_FAN;
  }
  tree->size++;
  return slot;
}

void tree_move3(Tree *tree, int slot, Aabb3 aabb) {
  set_aabb(tree, 0, slot, aabb);
  tree->edits++;
  for (int level = 1; level < TREE_LEVELS; level++) {
    slot /= TREE_FAN;
    Aabb3 bound = tree_level_aabb3(tree, level, slot);
    if (aabb3_contains(bound, aabb)) return;
    set_aabb(tree, level, slot, aabb3_union(bound, aabb));
  }
}

void tree_move(Tree *tree, int slot, Aabb aabb) { tree_move3(tree, slot, (Aabb3){aabb, 0, 0}); }

int tree_insert(Arena *arena, Tree *tree, int item, Aabb aabb) {
  int slot = append(arena, tree, item);
  tree_move(tree, slot, aabb);
  return slot;
}

int tree_insert3(Arena *arena, Tree *tree, int item, Aabb3 aabb) {
  tree->has_depth = true;
  int slot = append(arena, tree, item);
  tree_move3(tree, slot, aabb);
  return slot;
}

void tree_remove(Tree *tree, int slot) {
  tree->items.items[slot] = NONE;
  tree->size--;
  tree_move3(tree, slot, AABB3_EMPTY);
}

static Aabb node_bounds(const TreeNode *node) {
  Quad lanes = {wide_load(node->min_x), wide_load(node->min_y), wide_load(node->max_x), wide_load(node->max_y)};
  for (int first = LANES; first < TREE_FAN; first += LANES)
    lanes =
        (Quad){wide_min(lanes.x, wide_load(node->min_x + first)), wide_min(lanes.y, wide_load(node->min_y + first)),
               wide_max(lanes.z, wide_load(node->max_x + first)), wide_max(lanes.w, wide_load(node->max_y + first))};
  Float4 aabbs[LANES];
  quad_to_rows(lanes, aabbs);
  Aabb bounds = AABB_EMPTY;
  EACH_LANE(lane) bounds = aabb_union(bounds, (Aabb){aabbs[lane][0], aabbs[lane][1], aabbs[lane][2], aabbs[lane][3]});
  return bounds;
}

static Aabb3 with_depth(Aabb xy, const NodeDepth *depth) {
  Aabb3 bounds = {xy, depth->min_z[0], depth->max_z[0]};
  for (int child = 1; child < TREE_FAN; child++) {
    bounds.min_z = MIN(bounds.min_z, depth->min_z[child]);
    bounds.max_z = MAX(bounds.max_z, depth->max_z[child]);
  }
  return bounds;
}

static float half_perimeter(Aabb3 aabb) {
  return aabb.xy.max_x - aabb.xy.min_x + (aabb.xy.max_y - aabb.xy.min_y) + (aabb.max_z - aabb.min_z);
}

double tree_refit(Tree *tree) {
  double spread = 0;
  for (int level = 0; level + 1 < TREE_LEVELS; level++) {
    for (int node = 0; node < tree->levels[level].count; node++) {
      Aabb3 bounds = {node_bounds(&tree->levels[level].items[node]), 0, 0};
      if (tree->has_depth) bounds = with_depth(bounds.xy, &tree->depths[level].items[node]);
      set_aabb(tree, level + 1, node, bounds);
      if (level == 0) spread += MAX(half_perimeter(bounds), 0);
    }
  }
  return spread;
}

// Each pair of bits picks a quadrant, and mirrors or swaps the axes for the bits below.
static uint64_t hilbert_index(uint32_t x, uint32_t y, int bits) {
  uint64_t index = 0;
  for (int bit = bits - 1; bit >= 0; bit--) {
    uint32_t right = x >> bit & 1, up = y >> bit & 1;
    index = index << 2 | ((3 * right) ^ up);
    uint32_t mirror = -(right & ~up), swap = (x ^ y) & (up - 1);
    x ^= mirror ^ swap;
    y ^= mirror ^ swap;
  }
  return index;
}

// Undoes the curve's turns from the top bit down, which leaves a Gray code (Skilling, "Programming the Hilbert Curve").
static uint64_t hilbert_index3(uint32_t x, uint32_t y, uint32_t z, int bits) {
  uint32_t axes[3] = {x, y, z};
  uint64_t gray = 0;
  for (int bit = bits - 1; bit >= 0; bit--) {
    uint32_t below = (1U << bit) - 1;
    for (int axis = 0; axis < 3; axis++) {
      uint32_t is_set = axes[axis] >> bit & 1, swap = (axes[0] ^ axes[axis]) & below & (is_set - 1);
      gray = gray << 1 | is_set;
      axes[axis] ^= swap;
      axes[0] ^= swap ^ (below & -is_set);
    }
  }
  for (int shift = 1; shift < 64; shift *= 2) gray ^= gray >> shift;
  return gray;
}

typedef struct TreeEntry {
  Aabb3 aabb;
  int item;
} TreeEntry;

typedef ARRAY(TreeEntry) EntryArray;

// The curve's cells are as large as the usual AABB (a geometric mean, which outliers do not sway).
static void order_along_curve(const EntryArray *entries, bool has_depth, Sorter *sorter) {
  Aabb3 all = AABB3_EMPTY;
  double exponents = 0;
  array_each (entry, *entries) {
    int exponent;
    frexpf(half_perimeter(entry->aabb), &exponent);
    exponents += exponent;
    all = aabb3_union(all, entry->aabb);
  }
  double usual = ldexp(0.5, (int)(exponents / MAX(entries->count, 1)));
  double extent = MAX(MAX((double)all.xy.max_x - all.xy.min_x, (double)all.xy.max_y - all.xy.min_y),
                      MAX((double)all.max_z - all.min_z, usual));
  double cells_per_metre =
      MIN((has_depth ? 4 : 2) / usual, (1 << ((has_depth ? CURVE_BITS_3D : CURVE_BITS) - 1)) / extent);
  int bits = 32 - __builtin_clz((uint32_t)(extent * cells_per_metre) | 1);
  sorter_clear(sorter);
  array_each (entry, *entries) {
    Aabb3 aabb = entry->aabb;
    uint32_t x = (uint32_t)((((double)aabb.xy.min_x + aabb.xy.max_x) / 2 - all.xy.min_x) * cells_per_metre);
    uint32_t y = (uint32_t)((((double)aabb.xy.min_y + aabb.xy.max_y) / 2 - all.xy.min_y) * cells_per_metre);
    uint32_t z = (uint32_t)((((double)aabb.min_z + aabb.max_z) / 2 - all.min_z) * cells_per_metre);
    uint64_t large = half_perimeter(aabb) > 2 * LARGE_FACTOR * usual;
    uint64_t index = has_depth ? hilbert_index3(x, y, z, bits) : hilbert_index(x, y, bits);
    sorter_add(sorter, large << (2 + has_depth) * bits | index, (int)(entry - entries->items));
  }
  sorter_sort(sorter);
}

void tree_sort(Arena *arena, Tree *tree, Sorter *sorter) {
  EntryArray entries = {0};
  array_reserve(HEAP, entries, tree->size);
  for (int slot = 0; slot < tree->items.count; slot++)
    if (tree->items.items[slot] != NONE)
      array_push(HEAP, entries, (TreeEntry){tree_aabb3(tree, slot), tree->items.items[slot]});
  order_along_curve(&entries, tree->has_depth, sorter);
  tree->items.count = tree->size = tree->edits = 0;
  for (int level = 0; level < TREE_LEVELS; level++) tree->levels[level].count = 0;
  for (int place = 0; place < entries.count; place++) {
    const TreeEntry *entry = &entries.items[sorter->entries.items[place].value];
    set_aabb(tree, 0, append(arena, tree, entry->item), entry->aabb);
  }
  tree->sorted_spread = tree_refit(tree);
  array_free(HEAP, entries);
}

Tree tree_copy(const Tree *tree) {
  Tree copy = *tree;
  for (int level = 0; level < TREE_LEVELS; level++) {
    array_detach(copy.levels[level]);
    array_detach(copy.depths[level]);
  }
  array_detach(copy.items);
  return copy;
}

void tree_free(Arena *arena, Tree *tree) {
  for (int level = 0; level < TREE_LEVELS; level++) {
    array_free(arena, tree->levels[level]);
    array_free(arena, tree->depths[level]);
  }
  array_free(arena, tree->items);
  *tree = (Tree){0};
}
