#include "arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "address_space.h"
#include "common.h"

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ARENA_POISONS
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(ARENA_POISONS)
#include <sanitizer/asan_interface.h>
#define POISON(address, size) ASAN_POISON_MEMORY_REGION(address, size)
#define UNPOISON(address, size) ASAN_UNPOISON_MEMORY_REGION(address, size)
#else
#define POISON(address, size) ((void)(address), (void)(size))
#define UNPOISON(address, size) ((void)(address), (void)(size))
#endif

#define BASE_ALIGNMENT ((uintptr_t)1 << 32)
#define RESERVE_FACTOR 4
#define HEADROOM                                                                                                       \
  ((size_t)96 << 20) // address space that is left for the C heap and threads when the process has a limit
#define RESERVE_EXTRA ((size_t)256 << 20)

enum { GRANULE = 16, SMALL_CLASSES = ARENA_SMALL_MAX / GRANULE, SLAB_SIZE = 8192, BINS = 256 };

// The header of a large block. These chunks tile the arena, and adjacent free ones are merged.
typedef struct LargeChunk {
  _Alignas(CACHE_LINE) size_t size; // with this header
  size_t size_before;               // of the chunk just below; 0 for the first
  struct LargeChunk *next, *previous;
  bool is_free;
} LargeChunk;

typedef struct SizeClass {
  void *freed;
  char *fresh, *fresh_end; // the part of the newest slab that was never handed out
} SizeClass;

struct Arena {
  _Alignas(CACHE_LINE) size_t reserved;
  size_t limit, top, last_chunk_size, live, peak, allocations;
  SizeClass classes[SMALL_CLASSES];
  LargeChunk *bins[BINS];
  uint64_t filled_bins[BINS / 64];
};

size_t arena_largest_limit(void) { return address_space_largest() / 2; }

Arena *arena_create(size_t limit) {
  for (limit = MIN(limit, arena_largest_limit()); limit >= SLAB_SIZE; limit /= 2) {
    size_t reserved = MIN(limit * RESERVE_FACTOR + RESERVE_EXTRA, address_space_largest());
    Arena *arena = address_space_reserve(reserved, BASE_ALIGNMENT, HEADROOM);
    if (!arena) continue;
    if (!address_space_commit(arena, 0, sizeof *arena)) fatal("the system has no memory for the game");
    *arena = (Arena){.reserved = reserved, .limit = limit, .top = sizeof(Arena)};
    return arena;
  }
  return NULL;
}

void arena_destroy(Arena *arena) {
  if (!arena) return;
  UNPOISON(arena, arena->top);
  address_space_release(arena, arena->reserved);
}

// Four bins for each doubling of size.
static int bin_of(size_t size) {
  int exponent = 63 - __builtin_clzll(size);
  return exponent * 4 + (int)((size >> (exponent - 2)) & 3);
}

static LargeChunk *chunk_above(Arena *arena, LargeChunk *chunk) {
  char *end = (char *)chunk + chunk->size;
  return end == (char *)arena + arena->top ? NULL : (LargeChunk *)end;
}

static void chunk_set_size(Arena *arena, LargeChunk *chunk, size_t size) {
  chunk->size = size;
  LargeChunk *above = chunk_above(arena, chunk);
  *(above ? &above->size_before : &arena->last_chunk_size) = size;
}

static void chunk_unlist(Arena *arena, LargeChunk *chunk) {
  int bin = bin_of(chunk->size);
  *(chunk->previous ? &chunk->previous->next : &arena->bins[bin]) = chunk->next;
  if (chunk->next) chunk->next->previous = chunk->previous;
  if (!arena->bins[bin]) arena->filled_bins[bin / 64] &= ~(UINT64_C(1) << bin % 64);
  chunk->is_free = false;
}

static void chunk_release(Arena *arena, LargeChunk *chunk) {
  LargeChunk *above = chunk_above(arena, chunk);
  if (above && above->is_free) {
    chunk_unlist(arena, above);
    chunk_set_size(arena, chunk, chunk->size + above->size);
  }
  LargeChunk *below = (LargeChunk *)((char *)chunk - chunk->size_before);
  if (below != chunk && below->is_free) {
    chunk_unlist(arena, below);
    chunk_set_size(arena, below, below->size + chunk->size);
    chunk = below;
  }
  if (!chunk_above(arena, chunk)) {
    UNPOISON(chunk, chunk->size);
    arena->top -= chunk->size;
    arena->last_chunk_size = chunk->size_before;
    return;
  }
  int bin = bin_of(chunk->size);
  chunk->is_free = true;
  chunk->previous = NULL;
  chunk->next = arena->bins[bin];
  if (chunk->next) chunk->next->previous = chunk;
  arena->bins[bin] = chunk;
  arena->filled_bins[bin / 64] |= UINT64_C(1) << bin % 64;
}

static void chunk_trim(Arena *arena, LargeChunk *chunk, size_t size) {
  size_t spare = chunk->size - size;
  if (spare < ARENA_SMALL_MAX) return;
  LargeChunk *rest = (LargeChunk *)((char *)chunk + size);
  UNPOISON(rest, sizeof *rest);
  *rest = (LargeChunk){.size_before = size};
  chunk->size = size;
  chunk_set_size(arena, rest, spare);
  chunk_release(arena, rest);
}

static LargeChunk *chunk_find_free(Arena *arena, size_t size) {
  int bin = bin_of(size);
  if (arena->bins[bin] && arena->bins[bin]->size >= size) return arena->bins[bin];
  for (bin++; bin < BINS; bin += 64 - bin % 64) {
    uint64_t filled = arena->filled_bins[bin / 64] >> bin % 64;
    if (filled) return arena->bins[bin + __builtin_ctzll(filled)];
  }
  return NULL;
}

static size_t chunk_size_for(size_t size) {
  return sizeof(LargeChunk) + (size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
}

// What has been committed stays so, and a snapshot is never larger than the arena once was.
static bool can_grow(Arena *arena, size_t size) {
  return size <= arena->reserved - arena->top && address_space_commit(arena, arena->top, arena->top + size);
}

static void *large_alloc(Arena *arena, size_t size) {
  size_t needed = chunk_size_for(size);
  LargeChunk *chunk = chunk_find_free(arena, needed);
  if (chunk) {
    chunk_unlist(arena, chunk);
    chunk_trim(arena, chunk, needed);
    return chunk + 1;
  }
  if (!can_grow(arena, needed)) return NULL;
  chunk = (LargeChunk *)((char *)arena + arena->top);
  *chunk = (LargeChunk){.size = needed, .size_before = arena->last_chunk_size};
  arena->top += needed;
  arena->last_chunk_size = needed;
  return chunk + 1;
}

static bool large_resize_in_place(Arena *arena, void *block, size_t size) {
  LargeChunk *chunk = (LargeChunk *)block - 1, *above = chunk_above(arena, chunk);
  size_t needed = chunk_size_for(size);
  if (needed > chunk->size && !above) {
    if (!can_grow(arena, needed - chunk->size)) return false;
    arena->top += needed - chunk->size;
    chunk_set_size(arena, chunk, needed);
  } else if (needed > chunk->size) {
    if (!above->is_free || chunk->size + above->size < needed) return false;
    chunk_unlist(arena, above);
    chunk_set_size(arena, chunk, chunk->size + above->size);
  }
  chunk_trim(arena, chunk, needed);
  return true;
}

static size_t class_of(size_t size) { return (size - 1) / GRANULE; }

static inline void *reuse(SizeClass *class) {
  void *block = class->freed;
  UNPOISON(block, sizeof(void *));
  class->freed = *(void **)block;
  return block;
}

static void *small_alloc(Arena *arena, size_t size) {
  SizeClass *class = &arena->classes[class_of(size)];
  if (class->freed) return reuse(class);
  size_t stride = (class_of(size) + 1) * GRANULE;
  if (class->fresh == class->fresh_end) {
    char *slab = large_alloc(arena, SLAB_SIZE);
    if (!slab) return NULL;
    POISON(slab, SLAB_SIZE);
    class->fresh = slab;
    class->fresh_end = slab + SLAB_SIZE / stride * stride;
  }
  void *block = class->fresh;
  class->fresh += stride;
  return block;
}

static inline void small_free(Arena *arena, void *block, size_t size) {
  SizeClass *class = &arena->classes[class_of(size)];
  UNPOISON(block, sizeof(void *));
  *(void **)block = class->freed;
  class->freed = block;
  POISON(block, (class_of(size) + 1) * GRANULE);
}

void arena_free(Arena *arena, void *block, size_t size) {
  if (!block) return;
  arena->live -= size;
  if (size <= ARENA_SMALL_MAX) {
    small_free(arena, block, size);
    return;
  }
  POISON(block, size);
  chunk_release(arena, (LargeChunk *)block - 1);
}

static void *resize(Arena *arena, void *block, size_t old_size, size_t new_size) {
  if (new_size == 0) {
    arena_free(arena, block, old_size);
    return NULL;
  }
  bool large = new_size > ARENA_SMALL_MAX;
  void *result = block;
  if (block && (large ? old_size > ARENA_SMALL_MAX && large_resize_in_place(arena, block, new_size)
                      : class_of(old_size) == class_of(new_size))) {
    arena->live -= old_size;
    UNPOISON(result, new_size);
  } else {
    result = large ? large_alloc(arena, new_size) : small_alloc(arena, new_size);
    if (!result) return NULL;
    UNPOISON(result, new_size);
    if (block) memcpy(result, block, MIN(old_size, new_size));
    arena_free(arena, block, old_size);
  }
  arena->live += new_size;
  arena->allocations++;
  arena->peak = MAX(arena->peak, arena->top);
  return result;
}

__attribute__((noinline)) static void *resize_within_limit(Arena *arena, void *block, size_t old_size,
                                                           size_t new_size) {
  if (!block) old_size = 0;
  if (new_size > old_size && (new_size > arena->limit || arena->live - old_size > arena->limit - new_size)) return NULL;
  return resize(arena, block, old_size, new_size);
}

// Nearly all of Lua's calls free a small block or reuse one, so those two cases make no further call.
void *arena_try_resize(Arena *arena, void *block, size_t old_size, size_t new_size) {
  if (block) {
    if (new_size > 0 || old_size > ARENA_SMALL_MAX) return resize_within_limit(arena, block, old_size, new_size);
    arena->live -= old_size;
    small_free(arena, block, old_size);
    return NULL;
  }
  if (new_size - 1 >= ARENA_SMALL_MAX || !arena->classes[class_of(new_size)].freed ||
      arena->live + new_size > arena->limit)
    return resize_within_limit(arena, block, old_size, new_size);
  block = reuse(&arena->classes[class_of(new_size)]);
  UNPOISON(block, new_size);
  arena->live += new_size;
  arena->allocations++;
  return block;
}

void *arena_resize(Arena *arena, void *block, size_t old_size, size_t new_size) {
  char *result = resize(arena, block, old_size, new_size);
  if (new_size == 0) return NULL;
  if (!result) fatal("the engine's memory reserve is used up");
  if (new_size > old_size) memset(result + old_size, 0, new_size - old_size);
  return result;
}

void *arena_alloc(Arena *arena, size_t size) { return arena_resize(arena, NULL, 0, size); }
bool arena_exhausted(const Arena *arena) { return arena && arena->live > arena->limit; }
size_t arena_room(const Arena *arena) { return arena ? arena->limit - MIN(arena->live, arena->limit) : SIZE_MAX; }
size_t arena_live_bytes(const Arena *arena) { return arena->live; }
size_t arena_allocation_count(const Arena *arena) { return arena->allocations; }
size_t arena_peak_bytes(const Arena *arena) { return arena->peak; }

void arena_prefault(Arena *arena, size_t size) {
  if (size <= arena->reserved - arena->top) address_space_prefault((char *)arena + arena->top, size);
}

size_t arena_used_bytes(const Arena *arena) { return arena->top; }

static size_t offset_of(const Arena *arena, const void *address) { return (uintptr_t)address - (uintptr_t)arena; }

void arena_visit_unused(const Arena *arena, UnusedVisitor *visit, void *context) {
  for (size_t index = 0; index < SMALL_CLASSES; index++) {
    const SizeClass *class = &arena->classes[index];
    if (class->fresh) visit(context, offset_of(arena, class->fresh), (size_t)(class->fresh_end - class->fresh));
    for (void **link = class->freed; link; link = *link)
      visit(context, offset_of(arena, link + 1), (index + 1) * GRANULE - sizeof *link);
  }
  for (int bin = 0; bin < BINS; bin++)
    for (LargeChunk *chunk = arena->bins[bin]; chunk; chunk = chunk->next)
      visit(context, offset_of(arena, chunk + 1), chunk->size - sizeof *chunk);
}

void arena_expose(const Arena *arena, size_t size) { UNPOISON(arena, MAX(arena->top, size)); }

void arena_conceal(const Arena *arena) {
#ifdef ASAN_POISON_MEMORY_REGION
  for (size_t index = 0; index < SMALL_CLASSES; index++) {
    const SizeClass *class = &arena->classes[index];
    POISON(class->fresh, (size_t)(class->fresh_end - class->fresh));
    for (void *block = class->freed, *next; block; block = next) {
      next = *(void **)block;
      POISON(block, (index + 1) * GRANULE);
    }
  }
  for (int bin = 0; bin < BINS; bin++)
    for (LargeChunk *chunk = arena->bins[bin]; chunk; chunk = chunk->next)
      POISON(chunk + 1, chunk->size - sizeof *chunk);
#else
  (void)arena;
#endif
}

bool arena_snapshot_take(const Arena *arena, ArenaSnapshot *snapshot) {
  if (snapshot->capacity < arena->top) {
    size_t capacity = arena->top + arena->top / 8;
    void *bytes = realloc(snapshot->bytes, capacity);
    if (!bytes) return false;
    snapshot->bytes = bytes;
    snapshot->capacity = capacity;
  }
  snapshot->size = arena->top;
  arena_expose(arena, arena->top);
  memcpy(snapshot->bytes, arena, arena->top);
  arena_conceal(arena);
  return true;
}

void arena_snapshot_restore(Arena *arena, const ArenaSnapshot *snapshot) {
  arena_expose(arena, snapshot->size);
  memcpy(arena, snapshot->bytes, snapshot->size);
  arena_conceal(arena);
}

void arena_snapshot_free(ArenaSnapshot *snapshot) {
  free(snapshot->bytes);
  *snapshot = (ArenaSnapshot){0};
}
