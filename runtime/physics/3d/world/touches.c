#include "3d/world/world.h"

// Leaving takes a wider gap than arriving, so that resting does not flicker. Both are in contact margins.
#define ARRIVING_GAP 0.05F
#define LEAVING_GAP 0.5F

static bool pair_touches(const World3 *world, const Pair3 *pair) {
  if (pair->contact == NONE) return pair->is_trigger && pair->overlaps;
  const Contact3 *contact = &world->contacts.items[pair->contact];
  return contact3_pushes(world, contact) &&
         (contact->impulse > 0 ||
          contact->end_separation < contact->margin * (pair->touch == NONE ? ARRIVING_GAP : LEAVING_GAP));
}

// The middle of the points that push, or else the deepest.
static Vec3 contact_point(const World3 *world, const Pair3 *pair, const Contact3 *contact) {
  Vec3 sum = {0};
  double total = 0;
  for (int i = 0; i < contact->count; i++) {
    double weight = contact->force[i] > 0 || contact->gap[i] < contact->gap[0] + ARRIVING_GAP * contact->margin;
    sum = vec3_along(sum, contact3_arm(contact, i), weight);
    total += weight;
  }
  const Body3 *body = pair3_body(world, pair, 1);
  // A body that has bounced is no longer where it touched.
  Vec3 center = contact->time > 0 && contact->edge != NONE && contact->impulse > 0
                    ? vec3_along(vec3_sub(body->center, body->moved.shift), body->expected.shift, contact->time)
                    : vec3_add(body->center, vec3_load(contact->shift));
  return vec3_along(center, sum, 1 / MAX(total, 1));
}

Touch3 touch3_of(const World3 *world, const Pair3 *pair) {
  Touch3 touch = {TOUCH_STAY, pair->is_trigger, world->colliders.items[pair->collider[0]].user,
                  world->colliders.items[pair->collider[1]].user, .impulse = 0};
  if (pair->contact == NONE) return touch;
  const Contact3 *contact = &world->contacts.items[pair->contact];
  touch.point = contact_point(world, pair, contact);
  touch.normal = vec3_load(contact->normal);
  touch.relative_velocity = vec3_load(contact->approach);
  touch.speed = MAX(-vec3_dot(touch.normal, touch.relative_velocity), 0);
  touch.impulse = contact->impulse;
  return touch;
}

static Touch3 reversed(Touch3 touch) {
  Touch3 other = touch;
  other.user_a = touch.user_b, other.user_b = touch.user_a;
  other.normal = vec3_sub((Vec3){0}, touch.normal);
  other.relative_velocity = vec3_sub((Vec3){0}, touch.relative_velocity);
  return other;
}

// The impulses of two colliders' contacts add up, and the contact that pushed hardest gives the point and normal.
static void merge(Touch3 *sum, Touch3 touch) {
  double total = sum->impulse + touch.impulse;
  if (touch.impulse >= sum->impulse) *sum = touch;
  sum->impulse = total;
}

static int hold(World3 *world, const Pair3 *pair) {
  Touches3 *touches = &world->touches;
  int low = MIN(pair->collider[0], pair->collider[1]), high = MAX(pair->collider[0], pair->collider[1]);
  TouchingPair wanted = {{low, high},
                         {world->colliders.items[low].generation, world->colliders.items[high].generation},
                         .is_trigger = pair->is_trigger};
  int index = touch_table_find(&touches->table, &wanted);
  if (index == NONE) {
    index = touch_table_add(world->arena, &touches->table, &wanted);
    array_resize(world->arena, touches->records, touches->table.pairs.count);
    touches->records.items[index].measured_step = touches->step - 1;
  }
  touch_table_hold(&touches->table, index);
  return index;
}

void touches3_release(World3 *world, Pair3 *pair) {
  if (pair->touch != NONE) touch_table_release(world->arena, &world->touches.table, pair->touch);
  pair->touch = NONE;
}

void touches3_follow(World3 *world, Pair3 *pair) {
  if (!pair->is_reported || !pair_touches(world, pair)) {
    touches3_release(world, pair);
    return;
  }
  if (pair->touch == NONE) pair->touch = hold(world, pair);
  TouchRecord3 *record = &world->touches.records.items[pair->touch];
  if (record->measured_step != world->touches.step) record->latest.impulse = 0;
  record->measured_step = world->touches.step;
  merge(&record->latest,
        pair->collider[0] < pair->collider[1] ? touch3_of(world, pair) : reversed(touch3_of(world, pair)));
}

void physics3_body_visit_touches(const World3 *world, BodyId id, TouchVisitor3 *visit, void *context) {
  Sorter ends = {0};
  EACH_BODY3_COLLIDER(world, body3_index(world, id), collider) EACH_PAIR_END(world, collider, end) {
    const Pair3 *pair = &world->pairs.items[end / 2];
    if (!pair->is_trigger && pair_touches(world, pair))
      sorter_add(&ends, key_of_pair(pair->collider[0], pair->collider[1]), end);
  }
  sorter_sort(&ends);
  Touch3 sum = {0};
  array_each (entry, ends.entries) {
    Touch3 touch = touch3_of(world, &world->pairs.items[entry->value / 2]);
    merge(&sum, entry->value % 2 ? reversed(touch) : touch);
    if (entry < &array_last(ends.entries) && entry[1].key == entry->key) continue;
    visit(context, &sum);
    sum.impulse = 0;
  }
  sorter_free(&ends);
}

void physics3_world_visit_contact_points(const World3 *world, ContactPointVisitor *visit, void *context) {
  array_each (contact, world->contacts) {
    for (int i = 0; i < contact->count; i++) {
      if (contact->force[i] <= 0) continue;
      Vec3 center = pair3_body(world, &world->pairs.items[contact->pair], 1)->center;
      visit(context, vec3_add(center, contact3_arm(contact, i)), vec3_load(contact->normal));
    }
  }
}

static bool is_alive(void *context, const TouchingPair *pair) {
  return physics3_collider_valid(context, (ColliderId){pair->collider[0], pair->generation[0]}) &&
         physics3_collider_valid(context, (ColliderId){pair->collider[1], pair->generation[1]});
}

static void queue_event(void *context, int index, TouchPhase event) {
  World3 *world = context;
  const TouchingPair *pair = &world->touches.table.pairs.items[index];
  const Collider3 *colliders = world->colliders.items;
  TouchRecord3 *record = &world->touches.records.items[index];
  if (event == TOUCH_ENTER) record->entered_step = world->touches.step;
  if (event == TOUCH_STAY && (world->touches.step_goes_on || record->entered_step == world->touches.step)) return;
  // A destroyed collider's report flags are gone, so its exits are always queued.
  if (is_alive(world, pair) &&
      !((colliders[pair->collider[0]].reports | colliders[pair->collider[1]].reports) & event_reports(event)))
    return;
  Touch3 *touch = array_add(world->arena, world->touches.queue);
  *touch = record->latest;
  touch->phase = event;
  if (event == TOUCH_EXIT) touch->impulse = touch->speed = 0;
}

static void queue_exits_of_destroyed(World3 *world) {
  if (!world->touches.collider_died) return;
  touch_table_flush_dead(world->arena, &world->touches.table, &(PairListener){is_alive, queue_event, world});
  world->touches.collider_died = false;
}

void touches3_report(World3 *world, IntArray pairs, Sorter *sorter, bool ends_step) {
  Touches3 *touches = &world->touches;
  queue_exits_of_destroyed(world);
  touches->step += !touches->step_goes_on;
  touches->step_goes_on = !ends_step;
  for (int i = 0; touches->listeners && i < pairs.count; i++) {
    Pair3 *pair = &world->pairs.items[pairs.items[i]];
    if (pair->is_reported && (pair->contact != NONE || pair->is_trigger)) touches3_follow(world, pair);
  }
  if (touches->stay_listeners && ends_step) touch_table_mark_all(world->arena, &touches->table);
  touch_table_flush(world->arena, &touches->table, sorter, &(PairListener){is_alive, queue_event, world});
}

static void set_reports(World3 *world, Collider3 *collider, int reports) {
  world->touches.listeners += !!reports - !!collider->reports;
  world->touches.stay_listeners += !!(reports & REPORT_STAY) - !!(collider->reports & REPORT_STAY);
  collider->reports = (uint8_t)reports;
}

void touches3_forget_collider(World3 *world, int collider) {
  set_reports(world, &world->colliders.items[collider], 0);
  world->touches.collider_died = true;
}

void physics3_collider_set_reports(World3 *world, ColliderId id, int reports) {
  set_reports(world, &world->colliders.items[collider3_index(world, id)], reports);
  EACH_PAIR_END(world, id.index, end) {
    Pair3 *pair = &world->pairs.items[end / 2];
    pair->is_reported = reports || world->colliders.items[pair->collider[!(end % 2)]].reports;
    if (!pair->is_reported || pair->active_index == NONE) touches3_follow(world, pair); // no step will look at it
  }
}

bool physics3_world_next_touch(World3 *world, Touch3 *touch) {
  Touches3 *touches = &world->touches;
  if (touches->taken == touches->queue.count) {
    touches->taken = touches->queue.count = 0;
    queue_exits_of_destroyed(world);
    if (touches->queue.count == 0) return false;
  }
  *touch = touches->queue.items[touches->taken++];
  return true;
}
