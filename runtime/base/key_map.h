// A hash map from non-zero 64-bit keys to ints that are not negative. A zeroed map is empty.
#pragma once

#include "array.h"

enum { KEY_MAP_ABSENT = -1 };

typedef struct __attribute__((packed, aligned(4))) KeyMapEntry {
  uint64_t key;
  int value;
} KeyMapEntry;

typedef struct KeyMap {
  ARRAY(KeyMapEntry) slots; // at most five eighths in use
  int count;
} KeyMap;

// The same for either order of two different indices, and ordered by the smaller and then the larger.
static inline uint64_t key_of_pair(int a, int b) { return (uint64_t)MIN(a, b) << 32 | (uint32_t)MAX(a, b); }

// The other index in such a key.
static inline int key_partner(uint64_t key, int index) { return (int)(key >> 32) ^ (int)(uint32_t)key ^ index; }

static inline int key_map_home(const KeyMap *map, uint64_t key) {
  return (int)((key * UINT64_C(0x9e3779b97f4a7c15) >> 32) * (uint64_t)map->slots.count >> 32);
}

static inline int key_map_after(const KeyMap *map, int slot) { return slot + 1 == map->slots.count ? 0 : slot + 1; }

static inline void key_map_prefetch(const KeyMap *map, uint64_t key) {
  if (map->count) prefetch_line(&map->slots.items[key_map_home(map, key)]);
}

// The slot that holds the key, or the empty one where it would go.
static inline int key_map_probe(const KeyMap *map, uint64_t key) {
  int slot = key_map_home(map, key);
  while (map->slots.items[slot].key && map->slots.items[slot].key != key) slot = key_map_after(map, slot);
  return slot;
}

static inline int key_map_get(const KeyMap *map, uint64_t key) {
  if (map->count == 0) return KEY_MAP_ABSENT;
  const KeyMapEntry *entry = &map->slots.items[key_map_probe(map, key)];
  return entry->key ? entry->value : KEY_MAP_ABSENT;
}

void key_map_reserve(Arena *arena, KeyMap *map, int count);
void key_map_set(Arena *arena, KeyMap *map, uint64_t key, int value);
void key_map_remove(KeyMap *map, uint64_t key);
void key_map_free(Arena *arena, KeyMap *map);
