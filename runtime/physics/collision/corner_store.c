#include "collision/corner_store.h"

static size_t bytes_of(int count) { return (size_t)count * sizeof(Corner); }
static uint64_t key_of(const Hull *hull) { return hash_bytes(0, hull->corners, bytes_of(hull->count)) | 1; }

static bool holds(const SharedCorners *entry, const Hull *hull) {
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): only the very same bits may be shared
  return entry->count == hull->count && memcmp(entry->corners, hull->corners, bytes_of(hull->count)) == 0;
}

void corner_store_adopt(Arena *arena, CornerStore *store, Hull *hull) {
  uint64_t key = key_of(hull);
  int index = key_map_get(&store->entry_of_hash, key);
  if (index == KEY_MAP_ABSENT || !holds(&store->entries.items[index], hull)) {
    index = pool_acquire(arena, store->entries);
    Corner *copy = memcpy(arena_alloc(arena, bytes_of(hull->count)), hull->corners, bytes_of(hull->count));
    store->entries.items[index] = (SharedCorners){copy, hull->count, 0};
    key_map_set(arena, &store->entry_of_hash, key, index);
  }
  store->entries.items[index].users++;
  hull->corners = store->entries.items[index].corners;
  hull->entry = index;
}

void corner_store_release(Arena *arena, CornerStore *store, const Hull *hull) {
  SharedCorners *entry = &store->entries.items[hull->entry];
  if (--entry->users > 0) return;
  uint64_t key = key_of(hull);
  if (key_map_get(&store->entry_of_hash, key) == hull->entry) key_map_remove(&store->entry_of_hash, key);
  arena_free(arena, entry->corners, bytes_of(entry->count));
  *entry = (SharedCorners){0};
  pool_release(arena, store->entries, hull->entry);
}

void corner_store_free(Arena *arena, CornerStore *store) {
  array_each (entry, store->entries) arena_free(arena, entry->corners, bytes_of(entry->count));
  pool_free(arena, store->entries);
  key_map_free(arena, &store->entry_of_hash);
}
