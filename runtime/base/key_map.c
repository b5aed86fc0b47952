#include "key_map.h"

void key_map_reserve(Arena *arena, KeyMap *map, int count) {
  if (count * 2 <= map->slots.count) return;
  int slots = MAX(16, map->slots.count);
  while (slots < count * 2) slots *= 2;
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

void key_map_remove(KeyMap *map, uint64_t key) {
  if (map->count == 0) return;
  KeyMapEntry *entries = map->slots.items;
  int hole = key_map_probe(map, key), wrap = map->slots.count - 1;
  if (!entries[hole].key) return;
  // Later entries of the run move back, so that no probe stops short of them.
  for (int slot = (hole + 1) & wrap; entries[slot].key; slot = (slot + 1) & wrap) {
    if (((slot - key_map_home(map, entries[slot].key)) & wrap) < ((slot - hole) & wrap)) continue;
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
