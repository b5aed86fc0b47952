#include "2d/world/world.h"

static TouchingPair pair_of(const PhysicsWorld *world, int a, int b, bool is_trigger) {
  int low = MIN(a, b), high = MAX(a, b);
  return (TouchingPair){.collider = {low, high},
                        .generation = {world->colliders.items[low].generation, world->colliders.items[high].generation},
                        .is_trigger = is_trigger};
}

static int add_pair(PhysicsWorld *world, const TouchingPair *pair) {
  Touches *touches = &world->touches;
  int index = touch_table_add(world->arena, &touches->table, pair);
  array_resize(world->arena, touches->records, touches->table.pairs.count);
  touches->records.items[index] = (TouchRecord){.latest = {.is_trigger = pair->is_trigger,
                                                           .user_a = world->colliders.items[pair->collider[0]].user,
                                                           .user_b = world->colliders.items[pair->collider[1]].user},
                                                .measured_step = touches->step - 1};
  return index;
}

static int hold(PhysicsWorld *world, int collider_a, int collider_b, bool is_trigger) {
  TouchingPair pair = pair_of(world, collider_a, collider_b, is_trigger);
  int index = touch_table_find(&world->touches.table, &pair);
  if (index == NONE) index = add_pair(world, &pair);
  touch_table_hold(&world->touches.table, index);
  return index;
}

bool touches_copy(PhysicsWorld *world, int index, int kept_side, int collider) {
  Touches *touches = &world->touches;
  TouchingPair source = touches->table.pairs.items[index];
  TouchRecord record = touches->records.items[index];
  uint64_t taken_in_all = touches->queued_in_all - (uint64_t)(touches->queue.count - touches->taken);
  if (!source.entered || record.enter_number > taken_in_all) return false;
  TouchingPair pair = pair_of(world, source.collider[kept_side], collider, source.is_trigger);
  pair.entered = true;
  if (touch_table_find(&touches->table, &pair) != NONE) return true;
  int added = add_pair(world, &pair);
  Touch *latest = &touches->records.items[added].latest;
  double sign = pair.collider[kept_side] == source.collider[kept_side] ? 1 : -1;
  latest->point = record.latest.point;
  latest->normal = vec2_scale(record.latest.normal, sign);
  latest->relative_velocity = vec2_scale(record.latest.relative_velocity, sign);
  return true;
}

void touches_release(PhysicsWorld *world, int *touch) {
  if (*touch != NONE) touch_table_release(world->arena, &world->touches.table, *touch);
  *touch = NONE;
}

// Fills in the point, normal and velocities, with the given side of the contact as the touch's `a`.
static void describe(const PhysicsWorld *world, const Contact *contact, int side, Touch *touch) {
  const Manifold *manifold = &contact->manifold;
  double sign = side ? -1 : 1;
  touch->point = vec2_add(world->poses.items[contact->shape[1]].center, (Vec2){manifold->point_x, manifold->point_y});
  touch->normal = (Vec2){sign * manifold->normal_x, sign * manifold->normal_y};
  touch->relative_velocity = (Vec2){sign * contact->approach_x, sign * contact->approach_y};
  touch->speed = MAX(-vec2_dot(touch->normal, touch->relative_velocity), 0);
}

static int collider_at(const PhysicsWorld *world, const Contact *contact, int side) {
  return world->shapes.items[contact->shape[side]].collider;
}

Touch touch_of_contact(const PhysicsWorld *world, const Contact *contact) {
  int side = collider_at(world, contact, 0) > collider_at(world, contact, 1);
  Touch touch = {.user_a = world->colliders.items[collider_at(world, contact, side)].user,
                 .user_b = world->colliders.items[collider_at(world, contact, !side)].user,
                 .impulse = contact->impulse};
  describe(world, contact, side, &touch);
  return touch;
}

bool touches_has_pair(const PhysicsWorld *world, int a, int b) {
  TouchingPair pair = pair_of(world, a, b, false);
  return touch_table_find(&world->touches.table, &pair) != NONE;
}

// The impulses of a pair's contacts add up, and the contact that pushed hardest gives the point and normal.
static void measure(PhysicsWorld *world, const Contact *contact) {
  TouchRecord *record = &world->touches.records.items[contact->touch];
  double earlier = record->measured_step == world->touches.step ? record->latest.impulse : 0;
  record->measured_step = world->touches.step;
  record->latest.impulse = earlier + contact->impulse;
  if (contact->impulse >= earlier)
    describe(world, contact, collider_at(world, contact, 0) > collider_at(world, contact, 1), &record->latest);
}

void touches_follow(PhysicsWorld *world, Contact *contact) {
  if (!contact->reported || !contact_touches(contact)) {
    touches_release(world, &contact->touch);
    return;
  }
  if (contact->touch == NONE)
    contact->touch = hold(world, collider_at(world, contact, 0), collider_at(world, contact, 1), contact->is_sensor);
  if (!contact->is_sensor) measure(world, contact);
}

// Contacts are sorted by their pair of colliders, so that each pair is visited once.
void physics_body_visit_touches(const PhysicsWorld *world, BodyId id, TouchVisitor *visit, void *context) {
  Sorter ends = {0};
  EACH_BODY_SHAPE(world, body_index(world, id), shape) EACH_SHAPE_CONTACT(world, shape, end) {
    const Contact *contact = &world->contacts.items[end / 2];
    if (!contact->is_sensor && contact_touches(contact))
      sorter_add(&ends, key_of_pair(collider_at(world, contact, 0), collider_at(world, contact, 1)), end);
  }
  sorter_sort(&ends);
  Touch touch = {.phase = TOUCH_STAY};
  array_each (entry, ends.entries) {
    const Contact *contact = &world->contacts.items[entry->value / 2];
    int side = entry->value % 2;
    if (contact->impulse >= touch.impulse) describe(world, contact, side, &touch);
    touch.impulse += contact->impulse;
    if (entry < &array_last(ends.entries) && entry[1].key == entry->key) continue;
    touch.user_a = world->colliders.items[collider_at(world, contact, side)].user;
    touch.user_b = world->colliders.items[collider_at(world, contact, !side)].user;
    visit(context, &touch);
    touch.impulse = 0;
  }
  sorter_free(&ends);
}

static bool is_alive(void *context, const TouchingPair *pair) {
  return physics_collider_valid(context, (ColliderId){pair->collider[0], pair->generation[0]}) &&
         physics_collider_valid(context, (ColliderId){pair->collider[1], pair->generation[1]});
}

static void queue_event(void *context, int index, TouchPhase event) {
  PhysicsWorld *world = context;
  const TouchingPair *pair = &world->touches.table.pairs.items[index];
  const Collider *colliders = world->colliders.items;
  // A destroyed collider's report flags are gone, so its exits are always queued.
  if (is_alive(world, pair) &&
      !((colliders[pair->collider[0]].reports | colliders[pair->collider[1]].reports) & event_reports(event)))
    return;
  Touch *touch = array_add(world->arena, world->touches.queue);
  *touch = world->touches.records.items[index].latest;
  touch->phase = event;
  world->touches.queued_in_all++;
  if (event == TOUCH_ENTER) world->touches.records.items[index].enter_number = world->touches.queued_in_all;
  if (event == TOUCH_EXIT) touch->impulse = touch->speed = 0;
}

static void queue_exits_of_destroyed(PhysicsWorld *world) {
  if (!world->touches.collider_died) return;
  touch_table_flush_dead(world->arena, &world->touches.table, &(PairListener){is_alive, queue_event, world});
  world->touches.collider_died = false;
}

void touches_report(PhysicsWorld *world, Sorter *sorter) {
  Touches *touches = &world->touches;
  queue_exits_of_destroyed(world);
  touches->step++;
  array_each (edge, world->graph.edges[KIND_CONTACT]) {
    if (edge->flags & EDGE_REPORTED) touches_follow(world, &world->contacts.items[edge->constraint]);
  }
  if (touches->stay_listeners) touch_table_mark_all(world->arena, &touches->table);
  touch_table_flush(world->arena, &touches->table, sorter, &(PairListener){is_alive, queue_event, world});
}

static void set_reports(PhysicsWorld *world, Collider *collider, int reports) {
  world->touches.stay_listeners += !!(reports & REPORT_STAY) - !!(collider->reports & REPORT_STAY);
  world->touch_rules.listeners += !!(reports & REPORT_PRE_SOLVE) - !!(collider->reports & REPORT_PRE_SOLVE);
  collider->reports = (uint8_t)reports;
}

void touches_forget_collider(PhysicsWorld *world, int collider) {
  set_reports(world, &world->colliders.items[collider], 0);
  world->touches.collider_died = true;
}

void physics_collider_set_reports(PhysicsWorld *world, ColliderId id, int reports) {
  set_reports(world, &world->colliders.items[collider_index(world, id)], reports);
  EACH_COLLIDER_SHAPE(world, id.index, shape) EACH_SHAPE_CONTACT(world, shape, end) {
    contact_mix_materials(world, end / 2);
    Contact *contact = &world->contacts.items[end / 2];
    if (contact->is_sensor || contact->awake_index == NONE) touches_follow(world, contact); // no step will look at it
  }
}

bool physics_world_next_touch(PhysicsWorld *world, Touch *touch) {
  Touches *touches = &world->touches;
  if (touches->taken == touches->queue.count) {
    touches->taken = touches->queue.count = 0;
    queue_exits_of_destroyed(world);
    if (touches->queue.count == 0) return false;
  }
  *touch = touches->queue.items[touches->taken++];
  return true;
}

void touches_free(Arena *arena, Touches *touches) {
  touch_table_free(arena, &touches->table);
  array_free(arena, touches->records);
  array_free(arena, touches->queue);
}
