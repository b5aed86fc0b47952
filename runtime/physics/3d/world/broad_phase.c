// Keeps each collider's fat AABB in a tree.
#include "3d/world/world.h"
#include "core/tree_walk3.h"

// A fat AABB has this many contact margins to spare on every side, so that it lasts for some steps.
#define FAT_MARGINS 3
// A tree is sorted again when its leaves have spread by this factor.
#define MAX_SPREAD 1.4
enum { FEW_EDITS = 64 };

static Aabb3 fat_aabb(const Collider3 *collider, Bounds3 bounds) {
  return aabb3_of(bounds3_grown(bounds, collider->margin * (collider->in_moving_tree ? 1 + FAT_MARGINS : 1)));
}

void broad_phase3_mark(World3 *world, int collider) {
  if (!world->colliders.items[collider].fat_changed) array_push(world->arena, world->broad_phase.changed, collider);
  world->colliders.items[collider].fat_changed = true;
}

void broad_phase3_insert(World3 *world, int index) {
  Collider3 *collider = &world->colliders.items[index];
  collider->in_moving_tree = world->bodies.items[collider->body].settings.type != BODY_STATIC;
  collider->has_trajectory = false;
  collider->fat = fat_aabb(collider, collider->bounds);
  collider->slot =
      tree_insert3(world->arena, &world->broad_phase.trees[collider->in_moving_tree], index, collider->fat);
  broad_phase3_mark(world, index);
}

void broad_phase3_remove(World3 *world, int index) {
  const Collider3 *collider = &world->colliders.items[index];
  tree_remove(&world->broad_phase.trees[collider->in_moving_tree], collider->slot);
}

void broad_phase3_move(World3 *world, int index, Bounds3 bounds) {
  Collider3 *collider = &world->colliders.items[index];
  collider->has_trajectory = false;
  collider->fat = fat_aabb(collider, bounds);
  tree_move3(&world->broad_phase.trees[collider->in_moving_tree], collider->slot, collider->fat);
  broad_phase3_mark(world, index);
}

// The radius has room for the rounding of the centre in each step.
void broad_phase3_set_trajectory(Collider3 *collider, float steps) {
  Trajectory *trajectory = &collider->trajectory;
  vec3_store(trajectory->center, collider->center);
  memcpy(trajectory->shift, collider->expected.shift, sizeof trajectory->shift);
  trajectory->radius = (float)(collider3_reach(collider) + FAT_MARGINS * collider->margin + collider->expected.bend +
                               1e-6 * vec3_largest(collider->center));
  trajectory->steps = steps;
  collider->has_trajectory = true;
}

void broad_phase3_tidy(World3 *world, Sorter *sorter) {
  for (Tree *tree = world->broad_phase.trees; tree < world->broad_phase.trees + 2; tree++) {
    if (tree->edits < FEW_EDITS + tree->size / 16) continue;
    tree->edits = 0;
    if (tree->items.count < 2 * tree->size && tree_refit(tree) <= MAX_SPREAD * tree->sorted_spread) continue;
    tree_sort(world->arena, tree, sorter);
    for (int slot = 0; slot < tree->items.count; slot++) world->colliders.items[tree->items.items[slot]].slot = slot;
  }
}
