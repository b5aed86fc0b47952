// A hash table of pending exits, by pair of colliders; see events.h.
#include "events.h"
#include "hash.h"

enum { FIRST_BUCKET_COUNT = 16 };

static PendingExitList *bucket_of(const Scene *scene, ComponentId a, ComponentId b) {
  EventFamilyState *state = event_family_state(scene);
  uint64_t pair = (uint64_t)MIN(a.index, b.index) << 32 | (uint64_t)MAX(a.index, b.index);
  return &state->pending_exits.items[hash_u64(0, pair) & (uint64_t)(state->pending_exits.count - 1)];
}

static void add_to_bucket(Scene *scene, PendingExit *pending) {
  PendingExitList *bucket = bucket_of(scene, pending->own_collider, pending->other_collider);
  list_append(*bucket, pending, in_bucket);
}

static void double_buckets(Scene *scene) {
  EventFamilyState *state = event_family_state(scene);
  int old_count = state->pending_exits.count, new_count = MAX(2 * old_count, FIRST_BUCKET_COUNT);
  array_resize(scene->arena, state->pending_exits, new_count);
  for (int i = 0; i < old_count; i++) {
    PendingExit *pending = state->pending_exits.items[i].first;
    state->pending_exits.items[i] = (PendingExitList){0};
    while (pending) {
      PendingExit *next = pending->in_bucket.next;
      add_to_bucket(scene, pending);
      pending = next;
    }
  }
}

// A replaced collider is not released while a pending exit still refers to it.
static void count_references(Scene *scene, const PendingExit *pending, int change) {
  const ComponentId current[2] = {pending->own_collider, pending->other_collider};
  for (int side = 0; side < 2 && pending->source->count_exit_references; side++) {
    if (id_equal(pending->entered[side], current[side])) continue;
    Component *replaced = component_lookup(scene, pending->entered[side]);
    if (replaced) pending->source->count_exit_references(replaced, change);
  }
}

// The caller links the new entry into a ring, through `next_in_ring`.
static PendingExit *insert(Scene *scene, PendingExit contents) {
  EventFamilyState *state = event_family_state(scene);
  if (state->pending_exit_count == state->pending_exits.count) double_buckets(scene);
  PendingExit *pending = arena_alloc(scene->arena, sizeof *pending);
  *pending = contents;
  add_to_bucket(scene, pending);
  list_append(pending->script->pending_exits, pending, in_script);
  state->pending_exit_count++;
  count_references(scene, pending, 1);
  return pending;
}

void pending_exit_add(Scene *scene, const EventSource *source, Script *script, ComponentId own_collider,
                      ComponentId other_collider, bool is_trigger) {
  PendingExit *pending = insert(scene, (PendingExit){.script = script,
                                                     .source = source,
                                                     .own_collider = own_collider,
                                                     .other_collider = other_collider,
                                                     .entered = {own_collider, other_collider},
                                                     .is_trigger = is_trigger});
  pending->next_in_ring = pending;
}

static bool is_between(const PendingExit *pending, ComponentId a, ComponentId b) {
  return (id_equal(pending->own_collider, a) && id_equal(pending->other_collider, b)) ||
         (id_equal(pending->own_collider, b) && id_equal(pending->other_collider, a));
}

PendingExit *pending_exit_find(const Scene *scene, ComponentId a, ComponentId b) {
  EventFamilyState *state = event_family_state(scene);
  if (state->pending_exit_count == 0) return NULL;
  list_each (pending, *bucket_of(scene, a, b), in_bucket)
    if (is_between(pending, a, b)) return pending;
  return NULL;
}

static bool ring_includes(const PendingExit *first, ComponentId a, ComponentId b) {
  for (const PendingExit *pending = first->next_in_ring; pending != first; pending = pending->next_in_ring)
    if (is_between(pending, a, b)) return true;
  return false;
}

void pending_exits_transfer(Scene *scene, ComponentId other, ComponentId from, ComponentId to) {
  EventFamilyState *state = event_family_state(scene);
  if (state->pending_exit_count == 0) return;
  // Inserting may rebuild the buckets, so the exits are listed first.
  ARRAY(PendingExit *) passed = {0};
  list_each (pending, *bucket_of(scene, other, from), in_bucket)
    if (is_between(pending, other, from) && !ring_includes(pending, other, to)) array_push(HEAP, passed, pending);
  array_each (entry, passed) {
    PendingExit *pending = *entry, copy = *pending;
    *(id_equal(copy.own_collider, from) ? &copy.own_collider : &copy.other_collider) = to;
    pending->next_in_ring = insert(scene, copy);
  }
  array_free(HEAP, passed);
}

void pending_exit_remove(Scene *scene, PendingExit *pending) {
  EventFamilyState *state = event_family_state(scene);
  PendingExit *previous = pending;
  while (previous->next_in_ring != pending) previous = previous->next_in_ring;
  previous->next_in_ring = pending->next_in_ring;
  count_references(scene, pending, -1);
  PendingExitList *bucket = bucket_of(scene, pending->own_collider, pending->other_collider);
  list_remove(*bucket, pending, in_bucket);
  list_remove(pending->script->pending_exits, pending, in_script);
  arena_free(scene->arena, pending, sizeof *pending);
  state->pending_exit_count--;
}
