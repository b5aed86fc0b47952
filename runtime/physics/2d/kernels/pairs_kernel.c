// The inner loops of the broad phase: finds the new neighbours of shapes that changed, one leaf of the awake tree at a
// time, and filters the candidate pairs by their swept AABBs.
#include "2d/kernels/declarations.h"
#include "2d/stepper/stepper.h"
#include "2d/world/world.h"
#include "core/tree_walk.h"

// A pair of shapes that both changed belongs to the one in the earlier slot.
static unsigned slots_that_search_first(const PhysicsStepper *stepper, int leaf, int child, int other_leaf) {
  if (other_leaf > leaf) return 0;
  return stepper->changed_slots.items[other_leaf] & (other_leaf < leaf ? ~0U : (2U << child) - 1);
}

enum { OVERLAP_BATCH = 256 };

// Pairs whose AABBs overlap. They are checked a batch at a time, so that what that reads can be fetched ahead.
typedef struct Overlaps {
  Pair pairs[OVERLAP_BATCH + TREE_FAN];
  int count;
  PairArray *found;
} Overlaps;

// The fields that pair_may_collide reads run from `body` to the flags after `layer`, and may span two cache lines.
SIMD_INLINE void prefetch_filter(const Shape *shape) { prefetch_line(&shape->body), prefetch_line(&shape->layer + 1); }

static void check_overlaps(const PhysicsWorld *world, Overlaps *overlaps) {
  const Shape *shapes = world->shapes.items;
  const KeyMap *contacts = &world->contact_of_pair;
  for (const Pair *pair = overlaps->pairs; pair < overlaps->pairs + overlaps->count; pair++)
    prefetch_filter(&shapes[pair->a]), prefetch_filter(&shapes[pair->b]);
  int kept = 0;
  for (int i = 0; i < overlaps->count; i++) {
    Pair pair = overlaps->pairs[kept] = overlaps->pairs[i];
    // A resting shape that was edited searches for itself.
    if (!pair_may_collide(world, &shapes[pair.a], &shapes[pair.b]) ||
        (world->broad_phase.changes.items[pair.b] && shapes[pair.b].tree != TREE_AWAKE))
      continue;
    key_map_prefetch(contacts, key_of_pair(pair.a, pair.b));
    kept++;
  }
  PairArray *found = overlaps->found;
  array_reserve(HEAP, *found, found->count + kept);
  for (const Pair *pair = overlaps->pairs; pair < overlaps->pairs + kept; pair++) {
    found->items[found->count] = *pair;
    found->count += !pair_has_contact(world, pair->a, pair->b);
  }
  overlaps->count = 0;
}

static void search_tree(const PhysicsStepper *stepper, int leaf, Aabb bounds, TreeKind kind, Overlaps *overlaps) {
  const PhysicsWorld *world = stepper->world;
  const Tree *awake = &world->broad_phase.trees[TREE_AWAKE], *tree = &world->broad_phase.trees[kind];
  const TreeNode *own = &awake->levels[0].items[leaf], *old_own = &stepper->old_leaves.items[leaf];
  const int *own_shapes = awake->items.items + (ptrdiff_t)leaf * TREE_FAN;
  TreeWalk walk = tree_walk(tree, bounds, 1);
  for (int other; (other = tree_walk_next(&walk)) != NONE;) {
    if (kind == TREE_AWAKE && other < leaf && stepper->changed_slots.items[other] == UINT16_MAX) continue;
    const TreeNode *node = &tree->levels[0].items[other];
    const TreeNode *old_node =
        kind == TREE_AWAKE && stepper->changed_slots.items[other] ? &stepper->old_leaves.items[other] : node;
    const int *other_shapes = tree->items.items + (ptrdiff_t)other * TREE_FAN;
    Aabb other_bounds = node_aabb(&tree->levels[1].items[other / TREE_FAN], other % TREE_FAN);
    for (unsigned near = stepper->changed_slots.items[leaf] & node_overlaps(own, other_bounds); near;) {
      int child = take_lowest_bit(&near), count = overlaps->count;
      unsigned hits = node_overlaps(node, node_aabb(own, child)) & ~node_overlaps(old_node, node_aabb(old_own, child));
      if (kind == TREE_AWAKE) hits &= ~slots_that_search_first(stepper, leaf, child, other);
      while (hits) {
        int neighbour = other_shapes[take_lowest_bit(&hits)];
        overlaps->pairs[count++] = (Pair){own_shapes[child], neighbour};
      }
      overlaps->count = count;
      if (count >= OVERLAP_BATCH) check_overlaps(world, overlaps);
    }
  }
}

void KERNEL(find_pairs)(void *context, int begin, int end, int thread) {
  PhysicsStepper *stepper = context;
  const Tree *trees = stepper->world->broad_phase.trees;
  Overlaps overlaps;
  overlaps.count = 0;
  overlaps.found = &stepper->scratch[thread].pairs;
  for (int leaf = begin; leaf < end && overlaps.found->count <= stepper->pair_limit; leaf++) {
    if (!stepper->changed_slots.items[leaf]) continue;
    Aabb bounds = node_aabb(&trees[TREE_AWAKE].levels[1].items[leaf / TREE_FAN], leaf % TREE_FAN);
    for (TreeKind kind = 0; kind < TREE_KINDS; kind++) search_tree(stepper, leaf, bounds, kind, &overlaps);
  }
  check_overlaps(stepper->world, &overlaps);
}

SIMD_INLINE Mask ranges_meet(Wide low, Wide high, Wide other_low, Wide other_high, Wide other_travel) {
  return mask_and(wide_less(low, other_high + wide_positive(other_travel)),
                  wide_less(other_low + wide_min(other_travel, wide(0)), high));
}

// The sweep uses relative motion, so that bodies that move together cost no more than bodies at rest.
SIMD_INLINE unsigned pairs_that_may_meet(const PhysicsStepper *stepper, const int positions[LANES]) {
  const void *a[LANES], *b[LANES];
  EACH_LANE(lane) {
    const Pair *pair = &stepper->world->broad_phase.candidates.items[positions[lane]];
    a[lane] = &stepper->world->poses.items[pair->a];
    b[lane] = &stepper->world->poses.items[pair->b];
  }
  Quad from = quad_load(a, offsetof(ShapePose, velocity_x)), to = quad_load(b, offsetof(ShapePose, velocity_x));
  Quad aabb = quad_load(a, offsetof(ShapePose, aabb)), other = quad_load(b, offsetof(ShapePose, aabb));
  float dt = (float)stepper->dt;
  return mask_bits(mask_and(ranges_meet(aabb.x, aabb.z, other.x, other.z, (to.x - from.x) * dt),
                            ranges_meet(aabb.y, aabb.w, other.y, other.w, (to.y - from.y) * dt)));
}

int KERNEL(filter_candidates)(const PhysicsStepper *stepper, int *begin, int end, int *near) {
  const Pair *pairs = stepper->world->broad_phase.candidates.items;
  // A pair with a trigger is always tested, however slowly the body moves.
  const bool *moved = stepper->moved_shapes.items, has_triggers = stepper->world->trigger_shapes > 0;
  int count = 0, position = *begin;
  while (position < end && count <= PAIR_BATCH - LANES) {
    int waiting[PAIR_BATCH + LANES], waiting_count = 0;
    for (int room = PAIR_BATCH - count; position < end && waiting_count < room; position++) {
      if (pairs[position].a == NONE) continue;
      waiting[waiting_count] = position;
      waiting_count += moved[pairs[position].a] | moved[pairs[position].b] | has_triggers;
    }
    for (int idle = waiting_count; idle % LANES; idle++) waiting[idle] = waiting[0];
    for (int first = 0; first < waiting_count; first += LANES) {
      unsigned overlapping = pairs_that_may_meet(stepper, waiting + first);
      for (int lane = 0; lane < MIN(LANES, waiting_count - first); lane++) {
        near[count] = waiting[first + lane];
        count += (int)(overlapping >> lane & 1);
      }
    }
  }
  *begin = position;
  return count;
}
