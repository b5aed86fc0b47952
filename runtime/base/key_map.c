#include "key_map.h"

void key_map_reserve(Arena *arena, KeyMap *map, int count) {
  if ((int64_t)count * 8 <= (int64_t)map->slots.count * 5) return;
  int slots = MAX(count + count / 4 * 3, map->slots.count + map->slots.count / 2 + 16);
  KeyMap grown = {.count = map->count};
  array_resize(arena, grown.slots, slots);
  array_each (entry, map->slots) {
    if (entry->key) grown.slots.items[key_map_probe(&grown, entry->key)] = *entry;
  }
  array_free(arena, map->slots);
  *map = grown;
}

void key_map_set(Arena *arena, KeyMap *map, uint64_t key, int value) {
  key_map_reserve(arena, map, map->count + 1);
  KeyMapEntry *entry = &map->slots.items[key_map_probe(map, key)];
  map->count += entry->key == 0;
  *entry = (KeyMapEntry){key, value};
}

static int steps_between(const KeyMap *map, int from, int to) { return to - from + (to < from ? map->slots.count : 0); }

void key_map_remove(KeyMap *map, uint64_t key) {
  if (map->count == 0) return;
  KeyMapEntry *entries = map->slots.items;
  int hole = key_map_probe(map, key);
  if (!entries[hole].key) return;
  // Later entries of the run move back, so that no probe stops short of them.
  for (int slot = key_map_after(map, hole); entries[slot].key; slot = key_map_after(map, slot)) {
    if (steps_between(map, key_map_home(map, entries[slot].key), slot) < steps_between(map, hole, slot)) continue;
    entries[hole] = entries[slot];
    hole = slot;
  }
  entries[hole].key = 0;
  map->count--;
}

void key_map_free(Arena *arena, KeyMap *map) {
  array_free(arena, map->slots);
  map->count = 0;
}
