#include "2d/world/sleep.h"

enum { MIN_COMPACT_COUNT = 64 };

static uint64_t key_of(int a, int b, bool of_bodies) { return key_of_pair(a, b) | (uint64_t)of_bodies << 63; }

static uint32_t generation_of(const PhysicsWorld *world, int index, bool of_bodies) {
  return of_bodies ? world->bodies.items[index].generation : world->colliders.items[index].generation;
}

static bool is_active(const PhysicsWorld *world, const IgnoredPair *ignored_pair) {
  return ignored_pair->count > 0 &&
         generation_of(world, ignored_pair->index[0], ignored_pair->of_bodies) == ignored_pair->generation[0] &&
         generation_of(world, ignored_pair->index[1], ignored_pair->of_bodies) == ignored_pair->generation[1];
}

static int count_of(const PhysicsWorld *world, int a, int b, bool of_bodies) {
  int position = key_map_get(&world->ignored_pairs.positions, key_of(a, b, of_bodies));
  if (position == KEY_MAP_ABSENT) return 0;
  const IgnoredPair *ignored_pair = &world->ignored_pairs.list.items[position];
  return is_active(world, ignored_pair) ? ignored_pair->count : 0;
}

bool pair_is_ignored(const PhysicsWorld *world, const Shape *a, const Shape *b) {
  if (count_of(world, a->body, b->body, true) || count_of(world, a->collider, b->collider, false)) return true;
  const TouchRule *rule = touch_rule_find(world, a->collider, b->collider);
  return rule && rule->passes;
}

static void compact(PhysicsWorld *world) {
  IgnoredPairs *all = &world->ignored_pairs;
  key_map_free(world->arena, &all->positions);
  int kept = 0;
  array_each (ignored_pair, all->list) {
    if (!is_active(world, ignored_pair)) continue;
    key_map_set(world->arena, &all->positions,
                key_of(ignored_pair->index[0], ignored_pair->index[1], ignored_pair->of_bodies), kept);
    all->list.items[kept++] = *ignored_pair;
  }
  all->list.count = kept;
  all->compact_at = 2 * kept + MIN_COMPACT_COUNT;
}

static void set_count(PhysicsWorld *world, int a, int b, bool of_bodies, int count) {
  IgnoredPairs *all = &world->ignored_pairs;
  if (all->list.count >= all->compact_at) compact(world);
  int position = key_map_get(&all->positions, key_of(a, b, of_bodies));
  if (position == KEY_MAP_ABSENT) {
    position = all->list.count;
    array_resize(world->arena, all->list, position + 1);
    key_map_set(world->arena, &all->positions, key_of(a, b, of_bodies), position);
  }
  all->list.items[position] = (IgnoredPair){
      {a, b}, {generation_of(world, a, of_bodies), generation_of(world, b, of_bodies)}, MAX(count, 0), of_bodies};
}

// Ends the contacts that are now ignored, and has the rest of the collider's pairs found again.
static void refilter_collider(PhysicsWorld *world, int collider) {
  EACH_COLLIDER_SHAPE(world, collider, index) {
    Shape *shape = &world->shapes.items[index];
    shape->has_ignored_pairs = true;
    broad_phase_mark(world, index);
    for (int end = shape->first_contact, next; end != NONE; end = next) {
      const Contact *contact = &world->contacts.items[end / 2];
      next = contact->next[end % 2];
      if (pair_is_ignored(world, shape, &world->shapes.items[contact->shape[!(end % 2)]]))
        contact_destroy(world, end / 2);
    }
  }
}

void ignored_pairs_refilter(PhysicsWorld *world, int collider) {
  world->colliders.items[collider].has_ignored_pairs = true;
  refilter_collider(world, collider);
}

void ignored_pairs_count_bodies(PhysicsWorld *world, int a, int b, int change) {
  sleep_wake(world, a);
  sleep_wake(world, b);
  set_count(world, a, b, true, count_of(world, a, b, true) + change);
  world->body_records.items[a].has_ignored_pairs = true;
  EACH_BODY_COLLIDER(world, a, collider) refilter_collider(world, collider);
}

void physics_body_ignore(PhysicsWorld *world, BodyId a, BodyId b, bool ignored) {
  if (body_index(world, a) != body_index(world, b))
    ignored_pairs_count_bodies(world, a.index, b.index, ignored ? 1 : -1);
}

void physics_collider_ignore(PhysicsWorld *world, ColliderId a, ColliderId b, bool ignored) {
  if (collider_index(world, a) == collider_index(world, b) || count_of(world, a.index, b.index, false) == ignored)
    return;
  sleep_wake(world, world->colliders.items[a.index].body);
  sleep_wake(world, world->colliders.items[b.index].body);
  set_count(world, a.index, b.index, false, ignored);
  ignored_pairs_refilter(world, a.index);
}

void ignored_pairs_free(Arena *arena, IgnoredPairs *ignored_pairs) {
  array_free(arena, ignored_pairs->list);
  key_map_free(arena, &ignored_pairs->positions);
}
