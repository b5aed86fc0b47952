// Posing awake shapes and searching for their neighbours, a leaf of the awake tree at a time.
#include "collision/tree_walk.h"
#include "kernels/declarations.h"
#include "stepper.h"
#include "world.h"

// A loose box leaves room for this share of the shape's size, and for this many steps of slow travel.
#define SLACK_OF_SIZE 0.125F
#define SLACK_STEPS 4

static Box loosened(Box box, const Hull *hull, float travel_x, float travel_y) {
  float size = hull->reach + hull->radius, slack = MIN(size * SLACK_OF_SIZE, 0.1F);
  box = box_swept(box, CLAMP(travel_x * SLACK_STEPS, -size, size), CLAMP(travel_y * SLACK_STEPS, -size, size));
  return (Box){box.min_x - slack, box.min_y - slack, box.max_x + slack, box.max_y + slack};
}

// The tree's order is not that of memory. A shape is fetched two leaves ahead, and then its body one leaf ahead.
static void fetch_ahead(const PhysicsWorld *world, const IntArray *shapes, int slot) {
  if (slot + 2 * TREE_FAN >= shapes->count) return;
  int far = shapes->items[slot + 2 * TREE_FAN], near = shapes->items[slot + TREE_FAN];
  if (far == NONE || near == NONE) return;
  PREFETCH(&world->shapes.items[far]);
  PREFETCH(&world->poses.items[far]);
  PREFETCH(&world->bodies.items[world->shapes.items[near].body]);
}

void KERNEL(pose_shapes)(void *context, int begin, int end, int thread) {
  (void)thread;
  PhysicsStepper *stepper = context;
  PhysicsWorld *world = stepper->world;
  Tree *tree = &world->broad_phase.trees[TREE_AWAKE];
  uint8_t *changes = world->broad_phase.changes.items;
  const double dt = stepper->dt;
  for (int leaf = begin; leaf < end; leaf++) {
    TreeNode *node = &tree->levels[0].items[leaf];
    unsigned changed = 0;
    for (int child = 0; child < MIN(TREE_FAN, tree->items.count - leaf * TREE_FAN); child++) {
      fetch_ahead(world, &tree->items, leaf * TREE_FAN + child);
      int index = tree->items.items[leaf * TREE_FAN + child];
      if (index == NONE) continue;
      const Shape *shape = &world->shapes.items[index];
      ShapePose pose = shape_pose(shape, &world->bodies.items[shape->body], world->settings.gravity, dt);
      world->poses.items[index] = pose;
      float travel_x = pose.velocity_x * (float)dt, travel_y = pose.velocity_y * (float)dt;
      Box needed = box_swept(pose.box, travel_x, travel_y);
      if (!changes[index] && box_contains(node_box(node, child), needed)) continue;
      node_set_box(node, child, loosened(needed, &shape->hull, travel_x, travel_y));
      changes[index] |= SHAPE_MOVED;
      changed |= 1U << child;
    }
    stepper->changed_slots.items[leaf] = (uint16_t)changed;
  }
}

// A pair of shapes that both changed belongs to the one in the earlier slot.
static unsigned slots_that_search_first(const PhysicsStepper *stepper, int leaf, int child, int other_leaf) {
  if (other_leaf > leaf) return 0;
  return stepper->changed_slots.items[other_leaf] & (other_leaf < leaf ? ~0U : (2U << child) - 1);
}

static void search_tree(const PhysicsStepper *stepper, int leaf, Box bounds, TreeKind kind, PairArray *found) {
  const PhysicsWorld *world = stepper->world;
  const Tree *awake = &world->broad_phase.trees[TREE_AWAKE], *tree = &world->broad_phase.trees[kind];
  const TreeNode *own = &awake->levels[0].items[leaf];
  TreeWalk walk = tree_walk(tree, bounds, 1);
  for (int other; (other = tree_walk_next(&walk)) != NONE;) {
    if (kind == TREE_AWAKE && other < leaf && stepper->changed_slots.items[other] == UINT16_MAX) continue;
    Box other_bounds = node_box(&tree->levels[1].items[other / TREE_FAN], other % TREE_FAN);
    for (unsigned near = stepper->changed_slots.items[leaf] & node_overlaps(own, other_bounds); near;) {
      int child = take_lowest_bit(&near), shape = awake->items.items[leaf * TREE_FAN + child];
      unsigned hits = node_overlaps(&tree->levels[0].items[other], node_box(own, child));
      if (kind == TREE_AWAKE) hits &= ~slots_that_search_first(stepper, leaf, child, other);
      while (hits) {
        int neighbour = tree->items.items[other * TREE_FAN + take_lowest_bit(&hits)];
        if (pair_is_candidate(world, shape, neighbour)) *array_add(HEAP, *found) = (Pair){shape, neighbour};
      }
    }
  }
}

void KERNEL(find_pairs)(void *context, int begin, int end, int thread) {
  PhysicsStepper *stepper = context;
  const Tree *trees = stepper->world->broad_phase.trees;
  PairArray *found = &stepper->scratch[thread].pairs;
  for (int leaf = begin; leaf < end && found->count <= stepper->pair_limit; leaf++) {
    if (!stepper->changed_slots.items[leaf]) continue;
    Box bounds = node_box(&trees[TREE_AWAKE].levels[1].items[leaf / TREE_FAN], leaf % TREE_FAN);
    for (TreeKind kind = 0; kind < TREE_KINDS; kind++) search_tree(stepper, leaf, bounds, kind, found);
  }
}
