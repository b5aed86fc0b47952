#include "2d/world/world.h"

enum { UNSORTED_ALLOWANCE = 64, RECENT_ALLOWANCE = 256 };

static void mark(PhysicsWorld *world, int shape, uint8_t flags) {
  BroadPhase *broad = &world->broad_phase;
  if (!(broad->changes.items[shape] & SHAPE_EDITED)) array_push(world->arena, broad->edited, shape);
  broad->changes.items[shape] |= flags;
}

void broad_phase_mark(PhysicsWorld *world, int shape) { mark(world, shape, SHAPE_EDITED); }

// If their fat AABBs have parted, a later search finds them when they meet again.
void broad_phase_add_candidate(PhysicsWorld *world, Pair pair) {
  BroadPhase *broad = &world->broad_phase;
  if (aabb_overlaps(broad->fat_aabbs.items[pair.a], broad->fat_aabbs.items[pair.b]))
    array_push(world->arena, broad->candidates, pair);
}

static void move_in_tree(PhysicsWorld *world, int index, Aabb aabb) {
  const Shape *shape = &world->shapes.items[index];
  world->broad_phase.fat_aabbs.items[index] = aabb;
  tree_move(&world->broad_phase.trees[shape->tree], shape->slot, aabb);
}

void broad_phase_cover(PhysicsWorld *world, int shape, Aabb aabb) {
  Aabb fat = world->broad_phase.fat_aabbs.items[shape];
  if (!aabb_contains(fat, aabb)) move_in_tree(world, shape, aabb_union(fat, aabb));
  broad_phase_mark(world, shape);
}

static Aabb pose_at_rest(PhysicsWorld *world, int index) {
  const Shape *shape = &world->shapes.items[index];
  world->poses.items[index] = shape_pose(shape, &world->bodies.items[shape->body], world->settings.gravity, 0);
  return world->poses.items[index].aabb;
}

static bool is_awake(const PhysicsWorld *world, int shape) {
  return world->bodies.items[world->shapes.items[shape].body].awake_index != NONE;
}

static void enter_tree(PhysicsWorld *world, int index, TreeKind kind, Aabb aabb) {
  Shape *shape = &world->shapes.items[index];
  shape->tree = (uint8_t)kind;
  world->broad_phase.fat_aabbs.items[index] = aabb;
  shape->slot = tree_insert(world->arena, &world->broad_phase.trees[kind], index, aabb);
}

void broad_phase_insert(PhysicsWorld *world, int shape) {
  array_resize(world->arena, world->broad_phase.changes, world->shapes.count);
  array_resize(world->arena, world->broad_phase.fat_aabbs, world->shapes.count);
  enter_tree(world, shape, is_awake(world, shape) ? TREE_AWAKE : TREE_RECENT, pose_at_rest(world, shape));
  mark(world, shape, SHAPE_EDITED | SHAPE_NEW);
}

void broad_phase_remove(PhysicsWorld *world, int shape) {
  tree_remove(&world->broad_phase.trees[world->shapes.items[shape].tree], world->shapes.items[shape].slot);
  mark(world, shape, SHAPE_EDITED);
}

void broad_phase_update(PhysicsWorld *world, int shape) {
  TreeKind kind = is_awake(world, shape) ? TREE_AWAKE : TREE_RECENT;
  if (kind == world->shapes.items[shape].tree) {
    move_in_tree(world, shape, pose_at_rest(world, shape));
    mark(world, shape, SHAPE_EDITED);
  } else {
    broad_phase_remove(world, shape);
    enter_tree(world, shape, kind, pose_at_rest(world, shape));
  }
}

void broad_phase_sort(PhysicsWorld *world, TreeKind kind, Sorter *sorter) {
  Tree *tree = &world->broad_phase.trees[kind];
  tree_sort(world->arena, tree, sorter);
  for (int slot = 0; slot < tree->items.count; slot++) world->shapes.items[tree->items.items[slot]].slot = slot;
}

static void settle_recent_shapes(PhysicsWorld *world, Sorter *sorter) {
  Tree *recent = &world->broad_phase.trees[TREE_RECENT];
  for (int slot = 0; slot < recent->items.count; slot++)
    if (recent->items.items[slot] != NONE)
      enter_tree(world, recent->items.items[slot], TREE_SETTLED, tree_aabb(recent, slot));
  tree_free(world->arena, recent);
  broad_phase_sort(world, TREE_SETTLED, sorter);
}

void broad_phase_tidy(PhysicsWorld *world, Sorter *sorter) {
  const Tree *trees = world->broad_phase.trees;
  if (trees[TREE_RECENT].size > RECENT_ALLOWANCE + trees[TREE_SETTLED].size / 16) settle_recent_shapes(world, sorter);
  for (TreeKind kind = 0; kind < TREE_KINDS; kind++)
    if (trees[kind].edits > UNSORTED_ALLOWANCE + trees[kind].size / 4) broad_phase_sort(world, kind, sorter);
}

void broad_phase_free(Arena *arena, BroadPhase *broad_phase) {
  for (TreeKind kind = 0; kind < TREE_KINDS; kind++) tree_free(arena, &broad_phase->trees[kind]);
  array_free(arena, broad_phase->candidates);
  array_free(arena, broad_phase->fat_aabbs);
  array_free(arena, broad_phase->changes);
  array_free(arena, broad_phase->edited);
  array_free(arena, broad_phase->disturbed);
}
