// The direct solver's broad and narrow phases, which it repeats in every substep.
#include "2d/collision/narrow_phase.h"
#include "2d/collision/surfaces.h"
#include "2d/direct/direct_island.h"
#include "2d/stepper/stepper.h"
#include "2d/world/world.h"
#include "core/tree_walk.h"

// The fraction of a shape's size by which its searched AABB is larger than it needs, so that a search lasts a while.
#define SEARCH_SLACK 0.25F
// What colliding one pair costs, in the units of Lcp.work.
enum { WORK_PER_PAIR = 3 };

static void pose_shape(DirectIsland *island, const DirectShape *shape, double h) {
  PhysicsWorld *world = island->world;
  shape_pose_into(&world->poses.items[shape->index], &world->shapes.items[shape->index],
                  &island->bodies.items[shape->body].body, (Vec2){0, 0}, h);
}

static void note_pair(DirectIsland *island, int a, int b) {
  const Shape *shapes = island->world->shapes.items;
  if (shapes[b].is_trigger || !pair_may_collide(island->world, &shapes[a], &shapes[b])) return;
  if (key_map_get(&island->listed_pairs, key_of_pair(a, b)) != KEY_MAP_ABSENT) return;
  key_map_set(HEAP, &island->listed_pairs, key_of_pair(a, b), 0);
  bool swapped = pair_order_swaps(&shapes[a].hull, a, &shapes[b].hull, b);
  sorter_add(&island->stepper->sorter, key_of_pair(a, b), swapped ? b : a);
}

// What the world's trees hold may be larger, and differs with the order of earlier edits.
static Aabb covered_in_step(const DirectIsland *island, int shape) {
  int slot = island->shape_slots.items[shape];
  return pose_swept_aabb(slot ? &island->shapes.items[slot - 1].before : &island->world->poses.items[shape],
                         (float)island->stepper->dt);
}

static void search_around(DirectIsland *island, DirectShape *own) {
  const PhysicsWorld *world = island->world;
  const Shape *shape = &world->shapes.items[own->index];
  float slack = SEARCH_SLACK * (shape->hull.reach + shape->hull.radius);
  Aabb aabb = pose_swept_aabb(&world->poses.items[own->index], (float)(island->stepper->dt - island->time));
  aabb = own->searched = (Aabb){aabb.min_x - slack, aabb.min_y - slack, aabb.max_x + slack, aabb.max_y + slack};
  if (shape->is_trigger) return;
  for (int slot = 0; slot < island->member_shape_count; slot++)
    if (aabb_overlaps(aabb, island->shapes.items[slot].searched))
      note_pair(island, own->index, island->shapes.items[slot].index);
  for (TreeKind kind = 0; kind < TREE_KINDS; kind++) {
    TreeWalk walk = tree_walk(&world->broad_phase.trees[kind], aabb, 0);
    for (int slot; (slot = tree_walk_next(&walk)) != NONE;) {
      int other = walk.tree->items.items[slot], listed = island->shape_slots.items[other];
      if ((!listed || listed > island->member_shape_count) && aabb_overlaps(aabb, covered_in_step(island, other)))
        note_pair(island, own->index, other);
    }
  }
  island->lcp.work += WORK_PER_PAIR * TREE_KINDS + island->member_shape_count / 8;
}

static void add_pair(DirectIsland *island, int first, int second) {
  DirectPair pair = {.shape = {first, second},
                     .contact = key_map_get(&island->world->contact_of_pair, key_of_pair(first, second))};
  for (int side = 0; side < 2; side++) {
    int slot = island_shape(island, pair.shape[side]);
    pair.body[side] = island->shapes.items[slot].body;
  }
  if (pair.contact != NONE) {
    pair.before = island->world->contacts.items[pair.contact];
    pair.is_near = true;
    pair.history[0].force = pair.before.force[0];
    pair.history[1].force = pair.before.force[1];
    pair.history[2].force = pair.before.friction_force;
  }
  array_push(HEAP, island->pairs, pair);
}

// Every contact that a member has is listed at the start, so that none keeps what the soft step left in it.
static void update_pairs(DirectIsland *island, double h) {
  const PhysicsWorld *world = island->world;
  Sorter *found = &island->stepper->sorter;
  sorter_clear(found);
  for (DirectShape *own = island->shapes.items; own < island->shapes.items + island->member_shape_count; own++) {
    pose_shape(island, own, h);
    Aabb needed = pose_swept_aabb(&world->poses.items[own->index], (float)h);
    if (!aabb_contains(own->searched, needed)) search_around(island, own);
    own->visited = aabb_union(own->visited, needed);
    if (island->pairs.count > 0) continue;
    EACH_SHAPE_CONTACT(world, own->index, end) {
      const Contact *contact = &world->contacts.items[end / 2];
      if (!contact->is_sensor) note_pair(island, own->index, contact->shape[!(end % 2)]);
    }
  }
  sorter_sort(found);
  array_each (entry, found->entries) add_pair(island, entry->value, key_partner(entry->key, entry->value));
  for (int slot = island->member_shape_count; slot < island->shapes.count; slot++)
    if (body_moves(&island->bodies.items[island->shapes.items[slot].body].body))
      pose_shape(island, &island->shapes.items[slot], h);
}

static void set_apart(DirectIsland *island, DirectPair *pair) {
  if (!pair->is_near) return;
  pair->is_near = false;
  pair_forget_forces(pair);
  Contact *contact = &island->world->contacts.items[pair->contact];
  contact_suspend(contact);
  // Marking it as a corner contact keeps it from hiding a seam.
  contact->at_corner = true;
}

// Returns the pair's dynamic body that is not in the island, or NONE.
static int outsider_of(const DirectIsland *island, const DirectPair *pair) {
  const DirectBody *last = &island->bodies.items[MAX(pair->body[0], pair->body[1])];
  return last >= island->bodies.items + island->member_count && last->body.type == BODY_DYNAMIC ? last->index : NONE;
}

static bool is_loaded(const DirectPair *pair) { return pair->history[0].force > 0 || pair->history[1].force > 0; }

static void apply_result(DirectIsland *island, DirectPair *pair, const ManifoldResult *result, double h) {
  PhysicsWorld *world = island->world;
  const Shape *a = &world->shapes.items[pair->shape[0]], *b = &world->shapes.items[pair->shape[1]];
  bool was_resting = pair->is_near && !world->contacts.items[pair->contact].dropping;
  // Whether two corners catch depends on where they are heading, which is not known between substeps. If they have just
  // pushed each other, their rows are still needed to relax that.
  bool stays = h == 0 && island->last_substep > 0 && is_loaded(pair);
  double gap = stays ? manifold_gap(&result->manifold) : result_gap(result, is_loaded(pair));
  if (!(gap < hulls_contact_distance(&a->hull, &b->hull)) ||
      ((a->one_way || b->one_way) && !one_way_blocks(world, pair->shape, &result->manifold, was_resting))) {
    set_apart(island, pair);
    return;
  }
  if (outsider_of(island, pair) != NONE) {
    if (result->time_of_impact < h) array_push(HEAP, island->newcomers, outsider_of(island, pair));
    return;
  }
  if (pair->contact == NONE) {
    pair->contact = contact_create(world, pair->shape[0], pair->shape[1], &result->manifold);
    pair->before = world->contacts.items[pair->contact];
    contact_suspend(&pair->before);
  }
  pair->is_near = true;
  if (result->manifold.separation[1] == NO_POINT) {
    pair->history[0].force += pair->history[1].force;
    pair->history[1].force = 0;
  }
  if (contact_take_result(&world->contacts.items[pair->contact], result, h) && !stays)
    array_push(HEAP, island->stepper->scratch[0].seams, pair->contact);
}

static bool may_meet(const ShapePose *a, const ShapePose *b, float h) {
  return aabb_overlaps(a->aabb,
                       aabb_swept(b->aabb, (b->velocity_x - a->velocity_x) * h, (b->velocity_y - a->velocity_y) * h));
}

double island_collide(DirectIsland *island, double h) {
  PhysicsWorld *world = island->world;
  update_pairs(island, h);
  double checked = h;
  for (int next = 0; next < island->pairs.count;) {
    PairInput inputs[PAIR_BATCH];
    ManifoldResult results[PAIR_BATCH];
    PairInput rolling[PAIR_BATCH];
    int count = 0, rolling_count = 0;
    for (; next < island->pairs.count && count + rolling_count < PAIR_BATCH; next++) {
      DirectPair *pair = &island->pairs.items[next];
      PairInput *input = &inputs[count];
      pair_input_set(input, world, pair->shape, next);
      if (!may_meet(input->pose[0], input->pose[1], (float)h)) {
        set_apart(island, pair);
        continue;
      }
      if ((pair->history[0].force > 0) != (pair->history[1].force > 0))
        input->time = manifold_time(input, world->contacts.items[pair->contact].has_immovable_side, (float)h);
      if (input->time > 0) {
        rolling[rolling_count++] = *input;
      } else {
        count++;
      }
    }
    memcpy(inputs + count, rolling, (size_t)rolling_count * sizeof *rolling);
    count += rolling_count;
    collide_pairs(island->stepper->kernels, inputs, results, count, (float)h);
    island->lcp.work += WORK_PER_PAIR * count;
    for (int i = 0; i < count; i++) {
      if (results[i].next_time >= 0) checked = MIN(checked, results[i].next_time);
      apply_result(island, &island->pairs.items[inputs[i].tag], &results[i], h);
    }
  }
  island->lcp.work += island->pairs.count + island->shapes.count;
  seams_smooth(world, &island->stepper->scratch[0].seams);
  return checked;
}
