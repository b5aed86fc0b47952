#include "2d/pre_solve/pre_solve.h"

#include "2d/query/minkowski.h"
#include "2d/query/search.h"
#include "2d/stepper/stepper.h"
#include "2d/world/sleep.h"

// A step is undone at most MAX_UNDOS times. With many bodies awake it is fewer, so that the bodies times the attempts
// stay within UNDO_BUDGET, but never below MIN_UNDOS. A touch that begins after that gets its rule in the next step.
enum { MAX_UNDOS = 32, MIN_UNDOS = 4, UNDO_BUDGET = 32000 };
// The fraction of a step within which two touches count as simultaneous.
#define SIMULTANEOUS 0.01

static int undos_left(const PhysicsWorld *world) {
  return CLAMP(UNDO_BUDGET / MAX(world->graph.awake_bodies.count, 1), MIN_UNDOS, MAX_UNDOS) - world->touch_rules.undone;
}

static bool lets_anything_pass(const PhysicsWorld *world) {
  array_each (pending, world->touch_rules.pending) {
    const TouchRule *rule = touch_rule_find(world, pending->collider[0].index, pending->collider[1].index);
    if (rule && rule->passes) return true;
  }
  return false;
}

// What only a refused contact woke goes back to sleep; the step wakes it again if a moving body still touches it. Every
// edit marks a body as dirty, and such a body stays awake.
void pre_solve_resume(PhysicsWorld *world) {
  TouchRules *rules = &world->touch_rules;
  bool refused = lets_anything_pass(world);
  array_each (id, rules->woken) {
    if (!physics_body_valid(world, *id)) continue;
    Body *body = &world->bodies.items[id->index];
    if (refused && !body->dirty && !body->is_forced) physics_body_set_sleeping(world, *id, true);
    body->dirty = true;
  }
  rules->pending.count = rules->taken = rules->woken.count = 0;
}

void pre_solve_begin(PhysicsWorld *world, PhysicsStepper *stepper, int awake_before) {
  if (world->touch_rules.listeners == 0 || undos_left(world) <= 0) return;
  stepper->first_woken = awake_before;
  rollback_begin(world, &stepper->rollback);
}

static const Shape *shape_at(const PhysicsWorld *world, const Contact *contact, int side) {
  return &world->shapes.items[contact->shape[side]];
}

static bool needs_rule(const PhysicsWorld *world, const Contact *contact) {
  const Shape *a = shape_at(world, contact, 0), *b = shape_at(world, contact, 1);
  const Collider *colliders = world->colliders.items;
  return (colliders[a->collider].reports | colliders[b->collider].reports) & REPORT_PRE_SOLVE &&
         contact_touches(contact) && !a->is_wall && !b->is_wall && !touch_rule_find(world, a->collider, b->collider);
}

// In units of SIMULTANEOUS.
static int moment_of(const Contact *contact, double dt) {
  return (int)(CLAMP(contact->time_of_impact / dt, 0, 1) / SIMULTANEOUS);
}

// A touch may be the result of an earlier one of either body, so it waits until that one has its rule.
static bool follows_another(const PhysicsWorld *world, const Contact *contact, int moment, KeyMap *first_moments) {
  bool follows = false;
  for (int side = 0; side < 2; side++) {
    const Shape *shape = shape_at(world, contact, side);
    if (!shape->dynamic) continue;
    int first = key_map_get(first_moments, (uint64_t)shape->body + 1);
    if (first == KEY_MAP_ABSENT) key_map_set(HEAP, first_moments, (uint64_t)shape->body + 1, moment);
    follows |= first != KEY_MAP_ABSENT && first < moment;
  }
  return follows;
}

// A pair's contacts make one touch, as they do in its events.
static void add_pending(PhysicsWorld *world, const Contact *contact, KeyMap *positions) {
  int a = shape_at(world, contact, 0)->collider, b = shape_at(world, contact, 1)->collider;
  TouchRules *rules = &world->touch_rules;
  int position = key_map_get(positions, key_of_pair(a, b));
  if (position != KEY_MAP_ABSENT) {
    rules->pending.items[position].touch.impulse += contact->impulse;
    return;
  }
  key_map_set(HEAP, positions, key_of_pair(a, b), rules->pending.count);
  const Collider *colliders = world->colliders.items;
  array_push(
      world->arena, rules->pending,
      (PendingTouch){{{MIN(a, b), colliders[MIN(a, b)].generation}, {MAX(a, b), colliders[MAX(a, b)].generation}},
                     touch_of_contact(world, contact),
                     .time = MAX(contact->time_of_impact, 0)});
}

static void find_pending(PhysicsWorld *world, PhysicsStepper *stepper) {
  Sorter *order = &stepper->sorter;
  sorter_clear(order);
  array_each (edge, world->graph.edges[KIND_CONTACT]) {
    const Contact *contact = &world->contacts.items[edge->constraint];
    if (edge->flags & EDGE_REPORTED && needs_rule(world, contact))
      sorter_add(order, (uint64_t)moment_of(contact, stepper->dt), edge->constraint);
  }
  sorter_sort(order);
  KeyMap first_moments = {0}, positions = {0};
  array_each (entry, order->entries) {
    const Contact *contact = &world->contacts.items[entry->value];
    if (undos_left(world) <= 1 || !follows_another(world, contact, (int)entry->key, &first_moments))
      add_pending(world, contact, &positions);
  }
  key_map_free(HEAP, &first_moments);
  key_map_free(HEAP, &positions);
}

static const Body *body_of(const PhysicsWorld *world, ColliderId collider) {
  return &world->bodies.items[world->colliders.items[collider.index].body];
}

static double closing_speed(const PhysicsWorld *world, const ColliderId pair[2], Vec2 direction) {
  return vec2_dot(vec2_sub(body_of(world, pair[0])->velocity, body_of(world, pair[1])->velocity), direction);
}

static double distance_along(const PhysicsWorld *world, const ColliderId pair[2], Vec2 direction) {
  return vec2_dot(vec2_sub(body_center(body_of(world, pair[1])), body_center(body_of(world, pair[0]))), direction);
}

// The bodies must be as they were when the step began.
static Approach approach_of(const PhysicsWorld *world, const PendingTouch *pending, double dt) {
  double speed = closing_speed(world, pending->collider, pending->touch.normal);
  Vec2 direction = vec2_scale(pending->touch.normal, speed < 0 ? -1 : 1);
  return (Approach){direction, distance_along(world, pending->collider, direction) -
                                   fabs(speed) * MIN(pending->time, dt) - CONTACT_MARGIN};
}

static void undo(PhysicsWorld *world, PhysicsStepper *stepper) {
  TouchRules *rules = &world->touch_rules;
  rollback_undo(world);
  moves_undo(world);
  for (int i = stepper->first_woken; i < world->graph.awake_bodies.count; i++) {
    int index = world->graph.awake_bodies.items[i];
    world->bodies.items[index].dirty = false;
    array_push(world->arena, rules->woken, (BodyId){index, world->bodies.items[index].generation});
  }
  array_each (pending, rules->pending) {
    pending->approach = approach_of(world, pending, stepper->dt);
    touch_rule_set_pending(world, pending, physics_touch_rule_defaults());
  }
  for (int thread = 0; thread < stepper->threads; thread++)
    stepper->scratch[thread].ready_to_sleep.count = stepper->scratch[thread].near_triggers.count = 0;
  stepper->crossings.count = 0;
  rules->undone++;
}

bool pre_solve_check(PhysicsWorld *world, PhysicsStepper *stepper) {
  if (world->rollback) find_pending(world, stepper);
  if (world->touch_rules.pending.count > 0) {
    undo(world, stepper);
    return true;
  }
  rollback_commit(world);
  world->touch_rules.undone = 0;
  return false;
}

static Vec2 center_of(const PhysicsWorld *world, const Shape *shape) {
  const Body *body = &world->bodies.items[shape->body];
  return vec2_add(body->position, vec2_rotated_by(shape->local_center, body->rotation));
}

static bool shapes_are_near(const PhysicsWorld *world, int first, int second) {
  const Shape *a = &world->shapes.items[first], *b = &world->shapes.items[second];
  double margin = MIN(a->hull.margin, b->hull.margin);
  Vec2 origin = center_of(world, a);
  if (vec2_distance(origin, center_of(world, b)) >
      a->hull.reach + a->hull.radius + b->hull.reach + b->hull.radius + margin)
    return false;
  PlacedShape placed[2];
  shape_place(world, first, origin, &placed[0]);
  shape_place(world, second, origin, &placed[1]);
  return piece_distance_between(&placed[0].piece, &placed[1].piece).distance < margin;
}

static bool are_together(const PhysicsWorld *world, const RuledTouch *ruled) {
  const ColliderId *ids = ruled->collider;
  if (!ruled->rule.passes) return touches_has_pair(world, ids[0].index, ids[1].index);
  EACH_COLLIDER_SHAPE(world, ids[0].index, first) EACH_COLLIDER_SHAPE(world, ids[1].index, second) {
    if (shapes_are_near(world, first, second)) return true;
  }
  return false;
}

static bool goes_on(const PhysicsWorld *world, RuledTouch *ruled) {
  const ColliderId *ids = ruled->collider;
  if (!physics_collider_valid(world, ids[0]) || !physics_collider_valid(world, ids[1])) return false;
  Approach *approach = &ruled->approach;
  if (!are_together(world, ruled))
    return closing_speed(world, ids, approach->direction) > 0 &&
           distance_along(world, ids, approach->direction) > approach->distance;
  approach->direction = (Vec2){0, 0};
  return true;
}

void pre_solve_end_step(PhysicsWorld *world) {
  for (int position = world->touch_rules.list.count - 1; position >= 0; position--)
    if (!goes_on(world, &world->touch_rules.list.items[position])) touch_rule_remove(world, position);
}
