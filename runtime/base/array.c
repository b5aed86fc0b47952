#include "array.h"

#include <limits.h>
#include <string.h>

#include "address_space.h"

// Arrays of this size or more grow by a smaller factor, because their unused capacity would waste much memory.
enum { LARGE_ARRAY_BYTES = 32 << 10 };

// Aligned to a cache line, like the arena's large blocks, for the vector kernels.
static void *heap_grow(void *items, size_t old_size, size_t new_size) {
  char *grown = huge_page_block_alloc(new_size, CACHE_LINE);
  if (!grown) fatal("out of memory");
  if (items) memcpy(grown, items, old_size);
  memset(grown + old_size, 0, new_size - old_size);
  aligned_block_free(items);
  return grown;
}

void *array_grow(Arena *arena, void *items, int *capacity, int wanted, size_t item_size) {
  size_t old_count = (size_t)*capacity;
  size_t spare = old_count * item_size < LARGE_ARRAY_BYTES ? old_count / 2 + 2 : old_count / 16 + 1;
  size_t new_count = CLAMP(old_count + spare, (size_t)wanted, (size_t)INT_MAX);
  *capacity = (int)new_count;
  return arena ? arena_resize(arena, items, old_count * item_size, new_count * item_size)
               : heap_grow(items, old_count * item_size, new_count * item_size);
}

void array_release(Arena *arena, void *items, size_t bytes) {
  if (arena) {
    arena_free(arena, items, bytes);
  } else {
    aligned_block_free(items);
  }
}
