// Which pairs may exist, and the lists that hold them.
#include "3d/world/world.h"

// No two bodies or colliders of a world have the same generation.
static uint64_t ignored_key(uint32_t a, uint32_t b) { return (uint64_t)MIN(a, b) << 32 | MAX(a, b); }

static bool is_ignored(const World3 *world, uint32_t a, uint32_t b) {
  return key_map_get(&world->ignored, ignored_key(a, b)) != KEY_MAP_ABSENT;
}

static bool is_scenery(const Collider3 *collider, const Body3 *body) {
  return body->settings.type == BODY_STATIC && !body->has_moved && !collider->is_movable;
}

bool pair3_is_allowed(const World3 *world, int a, int b) {
  const Collider3 *first = &world->colliders.items[a], *second = &world->colliders.items[b];
  if (first->body == second->body || (first->shape->mesh && second->shape->mesh)) return false;
  const Body3 *first_body = &world->bodies.items[first->body], *second_body = &world->bodies.items[second->body];
  bool has_trigger = first->settings.is_trigger || second->settings.is_trigger;
  if (first->is_wall || second->is_wall) {
    if (has_trigger) return false;
  } else if ((first->settings.ignored_layers >> second->settings.layer |
              second->settings.ignored_layers >> first->settings.layer) &
             1) {
    return false;
  }
  if ((first->shape->mesh && body3_is_dynamic(first_body)) || (second->shape->mesh && body3_is_dynamic(second_body)))
    return false;
  if (has_trigger ? is_scenery(first, first_body) && is_scenery(second, second_body)
                  : !body3_is_dynamic(first_body) && !body3_is_dynamic(second_body))
    return false;
  return !is_ignored(world, first_body->generation, second_body->generation) &&
         !is_ignored(world, first->generation, second->generation);
}

static int rank_of(const World3 *world, const Collider3 *collider) {
  return collider->shape->mesh ? 0 : 1 + body3_is_dynamic(&world->bodies.items[collider->body]);
}

void pairs3_reserve(World3 *world, int more) {
  if ((size_t)more * 2 * sizeof(Pair3) > arena_room(world->arena)) return;
  array_reserve(world->arena, world->pairs, pool_size(world->pairs) + more);
  array_reserve(world->arena, world->active_pairs, world->active_pairs.count + more);
  key_map_reserve(world->arena, &world->pair_of_key, pool_size(world->pairs) + more);
}

static void count_static_pair(Collider3 *colliders, const Pair3 *pair, int change) {
  if (!colliders[pair->collider[0]].in_moving_tree) colliders[pair->collider[1]].static_pairs += change;
}

void pair3_create(World3 *world, int a, int b, int triangle) {
  Collider3 *colliders = world->colliders.items;
  int order = rank_of(world, &colliders[a]) - rank_of(world, &colliders[b]);
  bool swaps = order > 0 || (order == 0 && a > b);
  int index = pool_acquire(world->arena, world->pairs);
  Pair3 *pair = &world->pairs.items[index];
  *pair = (Pair3){.collider = {swaps ? b : a, swaps ? a : b},
                  .triangle = triangle,
                  .contact = NONE,
                  .gap = -INFINITY,
                  .active_index = NONE,
                  .touch = NONE,
                  .previous = {NONE, NONE},
                  .is_trigger = colliders[a].settings.is_trigger || colliders[b].settings.is_trigger,
                  .is_reported = colliders[a].reports || colliders[b].reports,
                  .is_edited = true};
  for (int side = 0; side < 2; side++) {
    int next = pair->next[side] = colliders[pair->collider[side]].first_pair;
    if (next != NONE) world->pairs.items[next / 2].previous[next % 2] = 2 * index + side;
    colliders[pair->collider[side]].first_pair = 2 * index + side;
  }
  count_static_pair(colliders, pair, 1);
  world->trigger_pairs += pair->is_trigger;
  key_map_set(world->arena, &world->pair_of_key, pair3_key(a, b, triangle), index);
  pair3_activate(world, index);
}

void pair3_destroy(World3 *world, int index) {
  Pair3 *pairs = world->pairs.items, *pair = &pairs[index];
  if (pair->contact != NONE) contact3_destroy(world, index);
  touches3_release(world, pair);
  pair3_deactivate(world, index);
  for (int side = 0; side < 2; side++) {
    int next = pair->next[side], previous = pair->previous[side];
    if (next != NONE) pairs[next / 2].previous[next % 2] = previous;
    *(previous == NONE ? &world->colliders.items[pair->collider[side]].first_pair
                       : &pairs[previous / 2].next[previous % 2]) = next;
  }
  count_static_pair(world->colliders.items, pair, -1);
  world->trigger_pairs -= pair->is_trigger;
  key_map_remove(&world->pair_of_key, pair3_key(pair->collider[0], pair->collider[1], pair->triangle));
  pair->collider[0] = NONE;
  pool_release(world->arena, world->pairs, index);
}

void pair3_activate(World3 *world, int index) {
  if (world->pairs.items[index].active_index != NONE) return;
  world->pairs.items[index].active_index = world->active_pairs.count;
  array_push(world->arena, world->active_pairs, index);
}

void pair3_deactivate(World3 *world, int index) {
  int position = world->pairs.items[index].active_index;
  if (position == NONE) return;
  int last = world->active_pairs.items[position] = array_pop(world->active_pairs);
  world->pairs.items[last].active_index = position;
  world->pairs.items[index].active_index = NONE;
}

void pair3_invalidate(World3 *world, int index) {
  Pair3 *pair = &world->pairs.items[index];
  pair->gap = -INFINITY;
  if (pair->contact == NONE) return;
  world->contacts.items[pair->contact].can_be_recycled = false;
  world->contacts.items[pair->contact].features.kind = ON_NO_FEATURE;
}

// Returns whether the two have begun or ceased to ignore each other.
static bool count_ignored(World3 *world, uint32_t a, uint32_t b, int change) {
  int before = MAX(key_map_get(&world->ignored, ignored_key(a, b)), 0), after = MAX(before + change, 0);
  if (after > 0) key_map_set(world->arena, &world->ignored, ignored_key(a, b), after);
  if (after == 0 && before > 0) key_map_remove(&world->ignored, ignored_key(a, b));
  return (before == 0) != (after == 0);
}

static void drop_forbidden_pairs(World3 *world, int collider) {
  for (int end = world->colliders.items[collider].first_pair, next; end != NONE; end = next) {
    const Pair3 *pair = &world->pairs.items[end / 2];
    next = pair->next[end % 2];
    if (!pair3_is_allowed(world, pair->collider[0], pair->collider[1])) pair3_destroy(world, end / 2);
  }
  broad_phase3_mark(world, collider);
}

void bodies3_count_ignored(World3 *world, BodyId a, BodyId b, int change) {
  if (!count_ignored(world, a.generation, b.generation, change) || !physics3_body_valid(world, a) ||
      !physics3_body_valid(world, b))
    return;
  sleep3_wake(world, a.index);
  sleep3_wake(world, b.index);
  EACH_BODY3_COLLIDER(world, a.index, collider) drop_forbidden_pairs(world, collider);
}

void physics3_collider_ignore(World3 *world, ColliderId a, ColliderId b, bool ignored) {
  if (!count_ignored(world, a.generation, b.generation, ignored ? 1 : -1) || !physics3_collider_valid(world, a) ||
      !physics3_collider_valid(world, b))
    return;
  sleep3_wake(world, world->colliders.items[a.index].body);
  sleep3_wake(world, world->colliders.items[b.index].body);
  drop_forbidden_pairs(world, a.index);
}
