// The rules that callers give to touches; see physics3_events.h.
#include "3d/world/world.h"

// A caller that makes new touches each time that it is asked cannot hold up the step for ever.
enum { MAX_RETRIES = 32 };

int rules3_hold(World3 *world, const Pair3 *pair) {
  Rules3 *rules = &world->rules;
  const Collider3 *a = &world->colliders.items[pair->collider[0]], *b = &world->colliders.items[pair->collider[1]];
  if (!((a->reports | b->reports) & REPORT_PRE_SOLVE) || a->is_wall || b->is_wall ||
      world->contacts.items[pair->contact].passes)
    return NONE;
  uint64_t key = key_of_pair(pair->collider[0], pair->collider[1]);
  int index = key_map_get(&rules->of_colliders, key);
  if (index == KEY_MAP_ABSENT) {
    index = pool_acquire(world->arena, rules->pool);
    rules->pool.items[index] =
        (Rule3){physics_touch_rule_defaults(), {pair->collider[0], pair->collider[1]}, 0, ++rules->last_serial};
    key_map_set(world->arena, &rules->of_colliders, key, index);
    Touch3 touch = touch3_of(world, pair);
    touch.phase = TOUCH_ENTER;
    array_push(world->arena, rules->pending, {touch, index, rules->last_serial});
  }
  rules->pool.items[index].contacts++;
  return index;
}

void rules3_release(World3 *world, int index) {
  Rule3 *rule = &world->rules.pool.items[index];
  if (--rule->contacts > 0) return;
  key_map_remove(&world->rules.of_colliders, key_of_pair(rule->collider[0], rule->collider[1]));
  rule->serial = 0;
  pool_release(world->arena, world->rules.pool, index);
}

bool rules3_interrupt(World3 *world) {
  Rules3 *rules = &world->rules;
  bool stops = rules->taken < rules->pending.count && rules->retries < MAX_RETRIES && world->touches.listeners > 0;
  rules->retries = stops ? rules->retries + 1 : 0;
  if (!stops) rules->taken = rules->pending.count = 0;
  return stops;
}

bool physics3_world_step_undone(const World3 *world) { return world->rules.retries > 0; }

static Rule3 *rule_of(World3 *world, const PendingRule *pending) {
  Rule3 *rule = &world->rules.pool.items[pending->rule];
  return rule->serial == pending->serial ? rule : NULL;
}

bool physics3_world_next_pending_touch(World3 *world, Touch3 *touch) {
  while (world->rules.taken < world->rules.pending.count) {
    const PendingRule *pending = &world->rules.pending.items[world->rules.taken++];
    *touch = pending->touch;
    if (rule_of(world, pending)) return true;
  }
  return false;
}

void physics3_world_rule_touch(World3 *world, const TouchRule *given) {
  Rule3 *rule = rule_of(world, &world->rules.pending.items[world->rules.taken - 1]);
  if (!rule) return;
  rule->rule = *given;
  EACH_PAIR_END(world, rule->collider[1], end) pair3_invalidate(world, end / 2);
}
