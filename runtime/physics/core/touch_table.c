#include "core/touch_table.h"

static uint64_t key_of(const TouchingPair *pair) {
  return key_of_pair(pair->collider[0], pair->collider[1]) << 1 | pair->is_trigger;
}

static void mark_dirty(Arena *arena, TouchTable *table, int index) {
  TouchingPair *pair = &table->pairs.items[index];
  if (!pair->dirty) array_push(arena, table->dirty, index);
  pair->dirty = true;
}

int touch_table_find(const TouchTable *table, const TouchingPair *wanted) {
  int index = key_map_get(&table->pair_of_colliders, key_of(wanted));
  if (index == KEY_MAP_ABSENT) return NONE;
  const uint32_t *generation = table->pairs.items[index].generation;
  return generation[0] == wanted->generation[0] && generation[1] == wanted->generation[1] ? index : NONE;
}

int touch_table_add(Arena *arena, TouchTable *table, const TouchingPair *pair) {
  int index = pool_acquire(arena, table->pairs);
  table->pairs.items[index] = *pair;
  key_map_set(arena, &table->pair_of_colliders, key_of(pair), index);
  mark_dirty(arena, table, index);
  return index;
}

void touch_table_release(Arena *arena, TouchTable *table, int pair) {
  if (--table->pairs.items[pair].contact_count == 0) mark_dirty(arena, table, pair);
}

void touch_table_mark_all(Arena *arena, TouchTable *table) {
  for (int index = 0; index < table->pairs.count; index++)
    if (table->pairs.items[index].contact_count) mark_dirty(arena, table, index);
}

static void flush_pair(Arena *arena, TouchTable *table, int index, const PairListener *listener) {
  TouchingPair *pair = &table->pairs.items[index];
  pair->dirty = false;
  if (pair->contact_count > 0) {
    listener->report(listener->context, index, pair->entered ? TOUCH_STAY : TOUCH_ENTER);
    pair->entered = true;
    return;
  }
  if (pair->entered) listener->report(listener->context, index, TOUCH_EXIT);
  // The key may already name a newer pair, of colliders that have reused these indices.
  if (key_map_get(&table->pair_of_colliders, key_of(pair)) == index)
    key_map_remove(&table->pair_of_colliders, key_of(pair));
  *pair = (TouchingPair){0};
  pool_release(arena, table->pairs, index);
}

// When two colliders change their kind of touch, the old pair exits before the new one enters.
static uint64_t report_order(const TouchingPair *pair) {
  return key_of_pair(pair->collider[0], pair->collider[1]) << 1 | (pair->contact_count > 0);
}

void touch_table_flush(Arena *arena, TouchTable *table, Sorter *sorter, const PairListener *listener) {
  sorter_clear(sorter);
  array_each (index, table->dirty) sorter_add(sorter, report_order(&table->pairs.items[*index]), *index);
  sorter_sort(sorter);
  array_each (entry, sorter->entries) flush_pair(arena, table, entry->value, listener);
  table->dirty.count = 0;
}

void touch_table_flush_dead(Arena *arena, TouchTable *table, const PairListener *listener) {
  int kept = 0;
  array_each (index, table->dirty) {
    if (listener->is_alive(listener->context, &table->pairs.items[*index])) {
      table->dirty.items[kept++] = *index;
    } else {
      flush_pair(arena, table, *index, listener);
    }
  }
  table->dirty.count = kept;
}

void touch_table_free(Arena *arena, TouchTable *table) {
  pool_free(arena, table->pairs);
  key_map_free(arena, &table->pair_of_colliders);
  array_free(arena, table->dirty);
}
