// The broad phase's part of a step.
#include <string.h>

#include "2d/collision/broad_phase_pairs.h"
#include "2d/stepper/stepper.h"
#include "2d/world/world.h"
#include "core/tree_walk.h"

// The awake tree is sorted again when its leaves have spread this much, or, in case a few far-flung shapes hide that,
// when its shapes have each left their AABBs this many times.
#define SPREAD_LIMIT 1.3
// What a pair costs if it becomes a contact.
enum { BYTES_PER_PAIR = 256 };
enum { MOVES_PER_SORT = 32, LEAVES_PER_BLOCK = 16, CANDIDATES_PER_BLOCK = 2048, LOOK_AHEAD = 8 };

// Moves the candidates that stay to the front of each block.
static void prune_blocks(void *context, int begin, int end, int thread) {
  (void)thread;
  PhysicsStepper *stepper = context;
  const BroadPhase *broad = &stepper->world->broad_phase;
  const uint8_t *changes = broad->changes.items;
  const Aabb *fat = broad->fat_aabbs.items;
  for (; begin < end; begin += CANDIDATES_PER_BLOCK) {
    Pair *first = broad->candidates.items + begin, *kept = first;
    for (const Pair *next = first, *last = first + MIN(end - begin, CANDIDATES_PER_BLOCK); next < last; next++) {
      Pair pair = *kept = *next;
      int a = MAX(pair.a, 0);
      kept += (pair.a != NONE) & !(changes[a] | changes[pair.b]) & aabb_overlaps(fat[a], fat[pair.b]);
    }
    stepper->kept_counts.items[begin / CANDIDATES_PER_BLOCK] = (int)(kept - first);
  }
}

// Drops the candidates that have parted, and those of edited shapes.
static void prune_candidates(BroadPhase *broad, PhysicsStepper *stepper) {
  int blocks = (broad->candidates.count + CANDIDATES_PER_BLOCK - 1) / CANDIDATES_PER_BLOCK;
  array_resize(HEAP, stepper->kept_counts, blocks);
  workers_run(stepper->workers, broad->candidates.count, CANDIDATES_PER_BLOCK, prune_blocks, stepper);
  // The holes are filled from the end, so that most pairs stay in the cache of the thread that tests them.
  Pair *pairs = broad->candidates.items;
  int *kept = stepper->kept_counts.items, last = blocks - 1;
  for (int block = 0; block < last;) {
    int moved = MIN(CANDIDATES_PER_BLOCK - kept[block], kept[last]);
    kept[last] -= moved;
    memcpy(&pairs[block * CANDIDATES_PER_BLOCK + kept[block]], &pairs[last * CANDIDATES_PER_BLOCK + kept[last]],
           (size_t)moved * sizeof(Pair));
    kept[block] += moved;
    kept[last] == 0 ? last-- : block++;
  }
  broad->candidates.count = blocks ? last * CANDIDATES_PER_BLOCK + kept[last] : 0;
}

static void search_for_resting_shape(const PhysicsWorld *world, int index, PairArray *found) {
  const BroadPhase *broad = &world->broad_phase;
  TreeWalk walk = tree_walk(&broad->trees[TREE_AWAKE], broad->fat_aabbs.items[index], 0);
  for (int slot; (slot = tree_walk_next(&walk)) != NONE;) {
    int other = walk.tree->items.items[slot];
    if (pair_is_candidate(world, index, other)) array_push(HEAP, *found, (Pair){index, other});
  }
}

// Of resting shapes, only triggers pair with each other's. If both were edited, the lower one finds the pair.
static void search_for_resting_triggers(const PhysicsWorld *world, int index, PairArray *found) {
  const BroadPhase *broad = &world->broad_phase;
  for (TreeKind kind = TREE_RECENT; kind < TREE_KINDS; kind++) {
    TreeWalk walk = tree_walk(&broad->trees[kind], world->poses.items[index].aabb, 0);
    for (int slot; (slot = tree_walk_next(&walk)) != NONE;) {
      int other = walk.tree->items.items[slot];
      if ((world->shapes.items[index].is_trigger || world->shapes.items[other].is_trigger) &&
          (index < other || !broad->changes.items[other]) && pair_is_candidate(world, index, other))
        array_push(HEAP, *found, (Pair){index, other});
    }
  }
}

static void collect_candidates(PhysicsWorld *world, PhysicsStepper *stepper) {
  PairArray *candidates = &world->broad_phase.candidates;
  for (int thread = 0; thread < stepper->threads; thread++) {
    PairArray *found = &stepper->scratch[thread].pairs;
    if (found->count == 0) continue;
    array_reserve(world->arena, *candidates, candidates->count + found->count);
    memcpy(candidates->items + candidates->count, found->items, (size_t)found->count * sizeof(Pair));
    candidates->count += found->count;
    found->count = 0;
  }
}

static void search(PhysicsWorld *world, PhysicsStepper *stepper) {
  BroadPhase *broad = &world->broad_phase;
  workers_run(stepper->workers, stepper->changed_slots.count, LEAVES_PER_BLOCK, stepper->kernels->find_pairs, stepper);
  array_each (shape, broad->edited) {
    const Shape *edited = &world->shapes.items[*shape];
    if (edited->hull.count == 0 || edited->tree == TREE_AWAKE) continue;
    search_for_resting_shape(world, *shape, &stepper->scratch[0].pairs);
    if (world->trigger_shapes) search_for_resting_triggers(world, *shape, &stepper->scratch[0].pairs);
  }
}

static void take_escape(BroadPhase *broad, PhysicsStepper *stepper, const Escape *escape) {
  Tree *awake = &broad->trees[TREE_AWAKE];
  int leaf = escape->slot / TREE_FAN, child = escape->slot % TREE_FAN;
  if (!stepper->changed_slots.items[leaf]) stepper->old_leaves.items[leaf] = awake->levels[0].items[leaf];
  stepper->changed_slots.items[leaf] |= (uint16_t)(1 << child);
  node_set_aabb(&awake->levels[0].items[leaf], child, escape->aabb);
  if (broad->changes.items[awake->items.items[escape->slot]])
    node_set_aabb(&stepper->old_leaves.items[leaf], child, AABB_EMPTY);
}

// Returns how many shapes of the awake tree are to be searched for.
static int pose_awake_shapes(PhysicsWorld *world, PhysicsStepper *stepper) {
  BroadPhase *broad = &world->broad_phase;
  array_fill_zeros(HEAP, stepper->moved_bodies, world->bodies.count);
  array_fill_zeros(HEAP, stepper->moved_shapes, world->shapes.count);
  array_fill_zeros(HEAP, stepper->changed_slots, broad->trees[TREE_AWAKE].levels[0].count);
  array_resize(HEAP, stepper->old_leaves, stepper->changed_slots.count);
  work_order_run(&stepper->islands.body_order, stepper->workers, world->graph.awake_bodies.count,
                 stepper->kernels->pose_shapes, stepper);
  bool *moved_bodies = stepper->moved_bodies.items, *moved_shapes = stepper->moved_shapes.items;
  array_each (shape, broad->edited) moved_shapes[*shape] = true;
  int changed = 0;
  for (ThreadScratch *scratch = stepper->scratch; scratch < stepper->scratch + stepper->threads; scratch++) {
    array_each (body, scratch->moved_bodies) moved_bodies[*body] = true;
    array_each (shape, scratch->moved_shapes) moved_shapes[*shape] = true;
    array_each (escape, scratch->escapes) {
      if (escape + LOOK_AHEAD <= &array_last(scratch->escapes)) {
        int leaf = escape[LOOK_AHEAD].slot / TREE_FAN;
        PREFETCH(&broad->trees[TREE_AWAKE].levels[0].items[leaf]), PREFETCH(&stepper->old_leaves.items[leaf]);
      }
      take_escape(broad, stepper, escape);
    }
    changed += scratch->escapes.count;
    scratch->moved_bodies.count = scratch->moved_shapes.count = scratch->escapes.count = 0;
  }
  return changed;
}

// Discarding all new pairs gives the same result for any number of threads. The next step finds them again.
static void discard_search(PhysicsWorld *world, PhysicsStepper *stepper) {
  for (int thread = 0; thread < stepper->threads; thread++) array_free(HEAP, stepper->scratch[thread].pairs);
  const int *shapes = world->broad_phase.trees[TREE_AWAKE].items.items;
  for (int leaf = 0; leaf < stepper->changed_slots.count; leaf++)
    for (unsigned slots = stepper->changed_slots.items[leaf]; slots;)
      broad_phase_mark(world, shapes[leaf * TREE_FAN + take_lowest_bit(&slots)]);
}

bool pairs_update(PhysicsWorld *world, PhysicsStepper *stepper) {
  BroadPhase *broad = &world->broad_phase;
  Tree *awake = &broad->trees[TREE_AWAKE];
  int changed = pose_awake_shapes(world, stepper);
  if (!changed && !broad->edited.count) return true;
  broad->moves += changed;
  bool has_spread = changed && tree_refit(awake) > awake->sorted_spread * SPREAD_LIMIT;

  prune_candidates(broad, stepper);
  stepper->pair_limit = (int)MIN(arena_room(world->arena) / BYTES_PER_PAIR, INT32_MAX / 2);
  search(world, stepper);
  int64_t found = 0;
  for (int thread = 0; thread < stepper->threads; thread++) found += stepper->scratch[thread].pairs.count;
  if (found > stepper->pair_limit) {
    discard_search(world, stepper);
    return false;
  }
  collect_candidates(world, stepper);
  array_each (shape, broad->edited) broad->changes.items[*shape] = 0;
  broad->edited.count = 0;
  if (has_spread || broad->moves / MOVES_PER_SORT > awake->size) {
    broad->moves = 0;
    broad_phase_sort(world, TREE_AWAKE, &stepper->sorter);
  }
  return true;
}
