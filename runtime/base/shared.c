#include "shared.h"

#include "hash.h"

enum { FEWEST_BUCKETS = 16 };

// The bytes follow it.
typedef struct SharedCopy {
  struct SharedCopy *next; // in its bucket
  uint64_t hash;
  size_t size, holders;
} SharedCopy;

static SharedCopy **bucket_of(const SharedTable *table, uint64_t hash) {
  return &table->buckets.items[hash & (uint64_t)(table->buckets.count - 1)];
}

static void insert(SharedTable *table, SharedCopy *copy) {
  SharedCopy **bucket = bucket_of(table, copy->hash);
  copy->next = *bucket;
  *bucket = copy;
}

static void grow(Arena *arena, SharedTable *table) {
  SharedTable grown = {.count = table->count};
  array_resize(arena, grown.buckets, MAX(FEWEST_BUCKETS, 2 * table->buckets.count));
  array_each (bucket, table->buckets) {
    for (SharedCopy *copy = *bucket, *next; copy; copy = next) {
      next = copy->next;
      insert(&grown, copy);
    }
  }
  array_free(arena, table->buckets);
  *table = grown;
}

const void *shared_hold(Arena *arena, SharedTable *table, const void *bytes, size_t size) {
  if (size == 0) return NULL;
  if (table->count == table->buckets.count) grow(arena, table);
  uint64_t hash = hash_bytes(0, bytes, size);
  SharedCopy *copy = *bucket_of(table, hash);
  while (copy && (copy->hash != hash || copy->size != size || memcmp(copy + 1, bytes, size) != 0)) copy = copy->next;
  if (!copy) {
    copy = arena_alloc(arena, sizeof *copy + size);
    *copy = (SharedCopy){.hash = hash, .size = size};
    memcpy(copy + 1, bytes, size);
    insert(table, copy);
    table->count++;
  }
  copy->holders++;
  return copy + 1;
}

void shared_drop(Arena *arena, SharedTable *table, const void *held) {
  if (!held) return;
  SharedCopy *copy = (SharedCopy *)held - 1;
  if (--copy->holders > 0) return;
  SharedCopy **link = bucket_of(table, copy->hash);
  while (*link != copy) link = &(*link)->next;
  *link = copy->next;
  table->count--;
  arena_free(arena, copy, sizeof *copy + copy->size);
}

void shared_free(Arena *arena, SharedTable *table) {
  array_each (bucket, table->buckets) {
    for (SharedCopy *copy = *bucket, *next; copy; copy = next) {
      next = copy->next;
      arena_free(arena, copy, sizeof *copy + copy->size);
    }
  }
  array_free(arena, table->buckets);
  table->count = 0;
}
