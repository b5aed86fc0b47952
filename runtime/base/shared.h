// Keeps one copy of bytes that many things hold alike, such as a name or the material of a thousand crates. A copy is
// never changed, and lasts while anything holds it. A zeroed table is empty.
#pragma once

#include "array.h"

typedef struct SharedTable {
  ARRAY(struct SharedCopy *) buckets; // a power of two of them
  int count;
} SharedTable;

// The copy is aligned to 16 bytes. No bytes give NULL.
const void *shared_hold(Arena *arena, SharedTable *table, const void *bytes, size_t size);
// Does nothing with NULL.
void shared_drop(Arena *arena, SharedTable *table, const void *held);
// Whatever is still held goes too.
void shared_free(Arena *arena, SharedTable *table);
