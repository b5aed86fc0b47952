#include "array.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

// Aligned to a cache line, like the arena's large blocks, for the vector kernels.
static void *heap_grow(void *items, size_t old_size, size_t new_size) {
  char *grown = aligned_alloc(CACHE_LINE, (new_size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE);
  if (!grown) fatal("out of memory");
  if (items) memcpy(grown, items, old_size);
  memset(grown + old_size, 0, new_size - old_size);
  free(items);
  return grown;
}

void *array_grow(Arena *arena, void *items, int *capacity, int wanted, size_t item_size) {
  size_t old_count = (size_t)*capacity;
  size_t new_count = CLAMP(old_count + old_count / 2 + 2, (size_t)wanted, (size_t)INT_MAX);
  *capacity = (int)new_count;
  return arena ? arena_resize(arena, items, old_count * item_size, new_count * item_size)
               : heap_grow(items, old_count * item_size, new_count * item_size);
}

void array_release(Arena *arena, void *items, size_t bytes) {
  if (arena) {
    arena_free(arena, items, bytes);
  } else {
    free(items);
  }
}
