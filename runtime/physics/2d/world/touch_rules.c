#include "2d/world/world.h"

TouchRule physics_touch_rule_defaults(void) { return (TouchRule){false, NAN, NAN, {NAN, NAN}}; }

static bool is_alive(const PhysicsWorld *world, const ColliderId collider[2]) {
  return physics_collider_valid(world, collider[0]) && physics_collider_valid(world, collider[1]);
}

static uint64_t key_of(const RuledTouch *ruled) {
  return key_of_pair(ruled->collider[0].index, ruled->collider[1].index);
}

const TouchRule *touch_rule_find(const PhysicsWorld *world, int a, int b) {
  const TouchRules *rules = &world->touch_rules;
  int position = rules->list.count ? key_map_get(&rules->positions, key_of_pair(a, b)) : KEY_MAP_ABSENT;
  const RuledTouch *ruled = position == KEY_MAP_ABSENT ? NULL : &rules->list.items[position];
  return ruled && is_alive(world, ruled->collider) ? &ruled->rule : NULL;
}

int ruled_touch_mover(const PhysicsWorld *world, const RuledTouch *ruled) {
  int first = ruled->collider[0].index;
  return world->bodies.items[world->colliders.items[first].body].type == BODY_DYNAMIC ? first
                                                                                      : ruled->collider[1].index;
}

// Brings the pair's contacts up to date, after a rule has begun or ended.
static void refresh(PhysicsWorld *world, const RuledTouch *ruled) {
  const TouchRule *rule = &ruled->rule;
  if (!is_alive(world, ruled->collider)) return;
  int mover = ruled_touch_mover(world, ruled);
  if (rule->passes) {
    ignored_pairs_refilter(world, mover);
  } else if (!isnan(rule->friction) || !isnan(rule->restitution) || !isnan(rule->surface_speed[0]) ||
             !isnan(rule->surface_speed[1])) {
    EACH_COLLIDER_SHAPE(world, mover, shape)
    EACH_SHAPE_CONTACT(world, shape, end) contact_mix_materials(world, end / 2);
  }
}

static void touch_rule_set(PhysicsWorld *world, RuledTouch ruled) {
  TouchRules *rules = &world->touch_rules;
  int position = key_map_get(&rules->positions, key_of(&ruled));
  if (position == KEY_MAP_ABSENT) {
    position = rules->list.count;
    array_resize(world->arena, rules->list, position + 1);
    key_map_set(world->arena, &rules->positions, key_of(&ruled), position);
  }
  rules->list.items[position] = ruled;
  refresh(world, &ruled);
}

void touch_rule_remove(PhysicsWorld *world, int position) {
  TouchRules *rules = &world->touch_rules;
  RuledTouch removed = rules->list.items[position];
  rules->list.items[position] = array_pop(rules->list);
  key_map_set(world->arena, &rules->positions, key_of(&rules->list.items[position]), position);
  key_map_remove(&rules->positions, key_of(&removed));
  refresh(world, &removed);
}

bool physics_world_step_undone(const PhysicsWorld *world) { return world->touch_rules.undone > 0; }

bool physics_world_next_pending_touch(PhysicsWorld *world, Touch *touch) {
  TouchRules *rules = &world->touch_rules;
  while (rules->taken < rules->pending.count) {
    const PendingTouch *pending = &rules->pending.items[rules->taken++];
    if (!is_alive(world, pending->collider)) continue;
    *touch = pending->touch;
    return true;
  }
  return false;
}

void physics_world_rule_touch(PhysicsWorld *world, const TouchRule *rule) {
  const TouchRules *rules = &world->touch_rules;
  if (rules->taken == 0) return;
  touch_rule_set_pending(world, &rules->pending.items[rules->taken - 1], *rule);
}

void touch_rule_set_pending(PhysicsWorld *world, const PendingTouch *pending, TouchRule rule) {
  const ColliderId *collider = pending->collider;
  if (is_alive(world, collider))
    touch_rule_set(world, (RuledTouch){{collider[0], collider[1]}, rule, pending->approach});
}

void touch_rules_free(Arena *arena, TouchRules *rules) {
  array_free(arena, rules->list);
  key_map_free(arena, &rules->positions);
  array_free(arena, rules->pending);
  array_free(arena, rules->woken);
}
