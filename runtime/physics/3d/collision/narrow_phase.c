#include "3d/collision/narrow_phase.h"

#include "3d/collision/clearance.h"
#include "3d/collision/contact_points.h"
#include "3d/collision/contact_validity.h"
#include "3d/collision/one_way.h"
#include "3d/collision/pairs.h"
#include "3d/collision/seams.h"
#include "3d/collision/supports.h"

// In steps. The solver's last substep also holds back what would arrive in the next one. Only a face's normal is sure
// to be right by then.
#define SOLVER_HORIZON 1.3
enum { PAIRS_PER_ROUND = 512, LOOK_AHEAD = 6 };

static bool is_swept(const World3 *world, const Pair3 *pair) {
  const Body3 *first = pair3_body(world, pair, 0);
  return pair3_body(world, pair, 1)->settings.continuous || (body3_is_dynamic(first) && first->settings.continuous);
}

// Returns false if they need no contact.
static bool find_points(const Stepper3 *stepper, ThreadScratch3 *scratch, Pair3 *pair, const RelativeMotion *motion,
                        Contact3 *contact) {
  const World3 *world = stepper->world;
  PairPaths paths;
  pair_paths_begin(&paths, world, pair);
  Piece *first = &paths.pieces[0], *second = &paths.pieces[1];
  double margin = paths.margin, travel = motion_travel(motion), time = 0;
  Proximity proximity;
  if (!proximity_of_features(first, second, &contact->features, margin, &proximity)) {
    piece_pack(first);
    proximity = pieces_proximity(stepper->kernels[0], first, second, margin, margin + travel, vec3_load(pair->axis));
    contact->features = proximity.features;
  }
  double gap = proximity.separation.gap;
  scratch->work += proximity_work(gap < -margin) + 5;
  pair->is_beside = false;
  pair->gap = (float)gap;
  vec3_store(pair->axis, proximity.separation.normal);
  double closing = gap > TOUCHING_GAP * margin ? motion_closing(motion, proximity.separation.normal) : -INFINITY;
  if (gap < closing && is_swept(world, pair) && !pair_clears_along_axis(world, pair, motion)) {
    piece_pack(first);
    time = time_of_impact3(stepper->kernels[0], &paths, motion, ARRIVED_GAP * margin, &proximity);
    scratch->work += 4 * proximity_work(false);
    if (time < 0) return false;
  } else if (gap > margin || (gap < SOLVER_HORIZON * closing && !proximity.is_at_face && is_swept(world, pair))) {
    return false;
  }
  if (gap < -margin && piece_is_triangle(first)) proximity_keep_side(first, second, &proximity);
  // A point that is further off may still be brought down by the turning.
  Manifold3 manifold =
      pieces_manifold(first, second, &proximity, margin + 2 * vec3_length(motion->turn) * motion->reach,
                      time > 0 ? INFINITY : TOUCHING_GAP * margin);
  pair->is_beside = manifold.count == 0;
  if (manifold.count > 0) contact3_set_points(world, pair, contact, &manifold, &paths, time, gap);
  return manifold.count > 0 && !one_way_is_at_seam(world, pair, contact);
}

// Its normal holds only where the two are now, and they may yet pass each other.
static bool is_about_to_close(const Contact3 *contact, double closing) {
  const float *separation = contact->separation;
  float least = MIN(MIN(separation[0], separation[1]), MIN(separation[2], separation[3]));
  return (least > TOUCHING_GAP * contact->margin) & (least < SOLVER_HORIZON * closing);
}

ALWAYS_INLINE void judge_approach(const Stepper3 *stepper, ThreadScratch3 *scratch, const Pair3 *pair,
                                  Contact3 *contact) {
  const World3 *world = stepper->world;
  contact3_measure_approach(contact, pair3_body(world, pair, 0), pair3_body(world, pair, 1));
  if ((contact->is_fresh || contact->rule != NONE) && !body3_is_dynamic(pair3_body(world, pair, 0)))
    atomic_store_explicit(&world->colliders.items[pair->collider[1]].has_new_seams, true, memory_order_relaxed);
  if (support_may_matter(world, pair, contact)) stepper3_note(scratch, FOUND_BOUNCY, contact->pair);
  if (contact->separation[0] < -contact->margin && !world->colliders.items[pair->collider[0]].in_moving_tree)
    stepper3_note(scratch, FOUND_PRESSED, pair->collider[1]);
  if (contact_may_expire(world, pair, contact, stepper->dt)) stepper3_note(scratch, FOUND_EXPIRING, contact->pair);
}

// For a pair with no contact. One that it gets is created later, when the threads have finished.
static void try_contact(Stepper3 *stepper, ThreadScratch3 *scratch, int index) {
  // Copying this is quicker than the string instruction with which the compiler would clear the struct.
  static const Contact3 blank = {.rule = NONE};
  Pair3 *pair = &stepper->world->pairs.items[index];
  const Collider3 *a = &stepper->world->colliders.items[pair->collider[0]],
                  *b = &stepper->world->colliders.items[pair->collider[1]];
  RelativeMotion motion = relative_motion_of(a, b, &a->expected, &b->expected);
  Contact3 *contact = array_add(HEAP, scratch->new_contacts);
  *contact = blank;
  contact->pair = index;
  if (!find_points(stepper, scratch, pair, &motion, contact)) {
    scratch->new_contacts.count--;
    pair->is_edited = false;
    return;
  }
  one_way_judge(stepper->world, pair, contact, true);
  judge_approach(stepper, scratch, pair, contact);
}

// A cruder bound than motion_travel, which serves for most contacts.
static float travel_between(const ColliderMotion *first, const ColliderMotion *second) {
  return (float)vec3_size(vec3_sub(vec3_load(first->shift), vec3_load(second->shift))) + (first->swing + second->swing);
}

// Returns false if the contact ends.
static bool update_points(Stepper3 *stepper, ThreadScratch3 *scratch, Pair3 *pair, Contact3 *contact) {
  const World3 *world = stepper->world;
  const Collider3 *a = &world->colliders.items[pair->collider[0]], *b = &world->colliders.items[pair->collider[1]];
  const Body3 *first = &world->bodies.items[a->body], *second = &world->bodies.items[b->body];
  float travel = travel_between(&a->expected, &b->expected), reach = (is_larger(a, b) ? b : a)->core_reach;
  bool is_slow = travel <= contact->margin, holds = is_slow && contact3_recycle(contact, first, second, reach);
  if (holds && !is_about_to_close(contact, travel)) return true;
  RelativeMotion motion = relative_motion_of(a, b, &a->expected, &b->expected);
  if (!is_slow) holds = motion_travel(&motion) <= contact->margin && contact3_recycle(contact, first, second, reach);
  if (holds && !is_about_to_close(contact, motion_closing(&motion, vec3_load(contact->normal)))) return true;
  if (!find_points(stepper, scratch, pair, &motion, contact)) return false;
  one_way_judge(world, pair, contact, false);
  return true;
}

static void update_contact(Stepper3 *stepper, ThreadScratch3 *scratch, int index) {
  World3 *world = stepper->world;
  Pair3 *pair = &world->pairs.items[index];
  Contact3 *contact = &world->contacts.items[pair->contact];
  pair->measured_step = world->progress.serial;
  if (!update_points(stepper, scratch, pair, contact)) {
    stepper3_note(scratch, FOUND_APART, index);
    pair->is_edited = false;
    return;
  }
  judge_approach(stepper, scratch, pair, contact);
  if (contact3_is_synced(world, contact)) {
    pair->is_edited = false;
  } else {
    stepper3_note(scratch, FOUND_UNSYNCED, index);
  }
}

// Fetches what a contact needs in stages, since a collider tells where its body is.
static void prefetch_ahead(const World3 *world, const int *pairs, int now, int count) {
  if (now + LOOK_AHEAD < count) {
    const Pair3 *later = &world->pairs.items[pairs[now + LOOK_AHEAD]];
    for (int side = 0; side < 2; side++) {
      const Collider3 *collider = &world->colliders.items[later->collider[side]];
      prefetch_line(collider), prefetch_line(&collider->center);
    }
    if (later->contact != NONE) PREFETCH(&world->contacts.items[later->contact]);
  }
  if (now + LOOK_AHEAD / 2 < 0 || now + LOOK_AHEAD / 2 >= count) return;
  const Pair3 *next = &world->pairs.items[pairs[now + LOOK_AHEAD / 2]];
  for (int side = 0; side < 2; side++) prefetch_bytes(pair3_body(world, next, side), offsetof(Body3, moved));
}

// Most pairs are then active, and reading them all in the order of memory is quicker than following the list.
static bool reads_all_pairs(const Stepper3 *stepper) {
  return !stepper->scope && 2 * stepper->world->active_pairs.count > stepper->world->pairs.count;
}

// Notes a pair that has ended or is idle. Returns whether it may need a contact in this step.
ALWAYS_INLINE bool is_live(const World3 *world, ThreadScratch3 *scratch, int index) {
  const Pair3 *pair = &world->pairs.items[index];
  if (pair3_has_ended(world, pair)) {
    stepper3_note(scratch, FOUND_ENDED, index);
    return false;
  }
  if (pair->is_trigger) return false;
  if (world->colliders.items[pair->collider[0]].is_awake | world->colliders.items[pair->collider[1]].is_awake)
    return true;
  stepper3_note(scratch, FOUND_IDLE, index);
  return pair->is_edited;
}

static void collide_apart(Stepper3 *stepper, ThreadScratch3 *scratch, int *pairs, int count) {
  int live = 0;
  for (int i = 0; i < count; i++) live += is_live(stepper->world, scratch, pairs[live] = pairs[i]);
  count = pairs_keep_close(stepper->world, pairs, live);
  for (int i = -LOOK_AHEAD; i < count; i++) {
    prefetch_ahead(stepper->world, pairs, i, count);
    if (i >= 0)
      stepper->pairs_jumped ? stepper3_note(scratch, FOUND_CLOSE, pairs[i]) : try_contact(stepper, scratch, pairs[i]);
  }
}

static void collide_pairs(void *context, int begin, int end, int thread) {
  Stepper3 *stepper = context;
  ThreadScratch3 *scratch = &stepper->scratch[thread];
  while (begin < end) {
    NearPairs near;
    begin = pairs_find_near(stepper->world, reads_all_pairs(stepper) ? NULL : stepper3_pairs(stepper).items, begin, end,
                            &near);
    for (int i = -LOOK_AHEAD; i < near.touching_count; i++) {
      prefetch_ahead(stepper->world, near.touching, i, near.touching_count);
      if (i >= 0 && is_live(stepper->world, scratch, near.touching[i]))
        update_contact(stepper, scratch, near.touching[i]);
    }
    collide_apart(stepper, scratch, near.apart, near.apart_count);
  }
}

static void create_contacts(Stepper3 *stepper) {
  World3 *world = stepper->world;
  sorter_clear(&stepper->sorter);
  for (int thread = 0; thread < stepper->threads; thread++) {
    ThreadScratch3 *scratch = &stepper->scratch[thread];
    for (int i = 0; i < scratch->new_contacts.count; i++)
      sorter_add(&stepper->sorter, (uint64_t)scratch->new_contacts.items[i].pair, i * stepper->threads + thread);
    stepper->work += scratch->work;
    scratch->work = scratch->new_contacts.count = 0;
  }
  sorter_sort(&stepper->sorter);
  array_each (entry, stepper->sorter.entries) {
    if (arena_exhausted(world->arena)) return;
    contact3_create(
        world, (int)entry->key,
        &stepper->scratch[entry->value % stepper->threads].new_contacts.items[entry->value / stepper->threads]);
    stepper3_note(&stepper->scratch[0], FOUND_UNSYNCED, (int)entry->key);
  }
}

typedef struct ClosePairs {
  Stepper3 *stepper;
  const int *pairs;
} ClosePairs;

static void try_contacts(void *context, int begin, int end, int thread) {
  const ClosePairs *close = context;
  for (; begin < end; begin++) try_contact(close->stepper, &close->stepper->scratch[thread], close->pairs[begin]);
}

// A scene's first contacts are made a round at a time, since they would otherwise all be held twice.
static void create_contacts_in_rounds(Stepper3 *stepper) {
  World3 *world = stepper->world;
  IntArray close = stepper3_gather(stepper, FOUND_CLOSE);
  for (int first = 0; first < close.count && !arena_exhausted(world->arena); first += PAIRS_PER_ROUND) {
    workers_run(stepper->workers, MIN(close.count - first, PAIRS_PER_ROUND), PAIRS_PER_BLOCK, try_contacts,
                &(ClosePairs){stepper, close.items + first});
    create_contacts(stepper);
  }
}

// An edit wakes what it has come to touch, unless that was told to sleep in the same tick.
static void wake_and_sync(World3 *world, int index) {
  Pair3 *pair = &world->pairs.items[index];
  for (int side = 0; side < 2 && contact3_pushes(world, &world->contacts.items[pair->contact]); side++) {
    const Body3 *own = pair3_body(world, pair, side), *other = pair3_body(world, pair, !side);
    if (!body3_is_dynamic(own) || body3_is_awake(own)) continue;
    bool is_stirred = body3_is_awake(other) && (body3_is_dynamic(other) || body3_moves(other));
    if (is_stirred || (pair->is_edited && own->forced_asleep_step != world->step + 1))
      sleep3_wake(world, world->colliders.items[pair->collider[side]].body);
  }
  pair->is_edited = false;
  contact3_sync(world, pair->contact);
}

// A sleeping body that loses a contact to an edit or to a platform may have rested on it.
static void end_contact(World3 *world, int index) {
  const Pair3 *pair = &world->pairs.items[index];
  if (pair->contact == NONE) return;
  for (int side = 0; side < 2; side++)
    if (body3_is_dynamic(pair3_body(world, pair, side)) && !body3_is_awake(pair3_body(world, pair, side)))
      sleep3_wake(world, world->colliders.items[pair->collider[side]].body);
  contact3_destroy(world, index);
}

// In two stages, since a pair tells where its neighbours in the lists and its key are.
static void prefetch_for_destruction(const World3 *world, const int *pairs, int count) {
  if (count <= 2 * LOOK_AHEAD) return;
  PREFETCH(&world->pairs.items[pairs[LOOK_AHEAD + LOOK_AHEAD]]);
  const Pair3 *pair = &world->pairs.items[pairs[LOOK_AHEAD]];
  key_map_prefetch(&world->pair_of_key, pair3_key(pair->collider[0], pair->collider[1], pair->triangle));
  for (int side = 0; side < 2; side++) {
    prefetch_line(world->pairs.items[MAX(pair->next[side], 0) / 2].previous);
    prefetch_line(world->pairs.items[MAX(pair->previous[side], 0) / 2].next);
  }
}

void narrow_phase3_update(Stepper3 *stepper) {
  World3 *world = stepper->world;
  stepper->work += stepper3_pairs(stepper).count;
  for (int thread = 0; thread < stepper->threads; thread++) stepper->scratch[thread].findings[FOUND_EXPIRING].count = 0;
  int count = reads_all_pairs(stepper) ? world->pairs.count : stepper3_pairs(stepper).count;
  // Fetching ahead starts afresh in each block, so they are larger where there are enough of them to share.
  int grain = CLAMP(count / (16 * stepper->threads), PAIRS_PER_BLOCK, 8 * PAIRS_PER_BLOCK);
  workers_run(stepper->workers, count, grain, collide_pairs, stepper);
  array_each (index, world->broad_phase.changed) world->colliders.items[*index].fat_changed = false;
  world->broad_phase.changed.count = 0;
  IntArray found = stepper3_gather(stepper, FOUND_IDLE);
  array_each (index, found) pair3_deactivate(world, *index);
  found = stepper3_gather(stepper, FOUND_ENDED);
  array_each (index, found) {
    prefetch_for_destruction(world, index, (int)(found.items + found.count - index));
    end_contact(world, *index);
    pair3_destroy(world, *index);
  }
  found = stepper3_gather(stepper, FOUND_APART);
  array_each (index, found) end_contact(world, *index);
  stepper->pairs_jumped ? create_contacts_in_rounds(stepper) : create_contacts(stepper);
  seams3_smooth(stepper);
  found = stepper3_gather(stepper, FOUND_UNSYNCED);
  array_each (index, found) wake_and_sync(world, *index);
  found = stepper3_gather(stepper, FOUND_PRESSED);
  array_each (index, found) {
    Collider3 *collider = &world->colliders.items[*index];
    collider->pressed_step = world->bodies.items[collider->body].pressed_step = world->step + 1;
  }
  found = stepper3_gather(stepper, FOUND_BOUNCY);
  array_each (index, found)
    if (world->pairs.items[*index].contact != NONE) support_judge(world, *index, stepper->dt);
}
