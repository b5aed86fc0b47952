// A heap at a fixed address that keeps its own bookkeeping inside itself, so that a copy of its used part is a
// snapshot of everything in it. The same calls always give the same offsets. Not thread-safe.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct Arena Arena;

// Blocks are aligned to 16 bytes, and those larger than ARENA_SMALL_MAX to 64.
enum { ARENA_SMALL_MAX = 512 };

// The arena starts on a 4 GiB boundary, because Lua hashes the low 32 bits of an address. Returns NULL when the system
// has no address space to give.
Arena *arena_create(size_t limit);
void arena_destroy(Arena *arena);
// A higher limit is lowered to this. That happens only in a browser.
size_t arena_largest_limit(void);

// Like realloc, with the caller supplying the old size; a new size of 0 frees. Returns NULL and changes nothing if
// growing would pass the limit. New bytes are not cleared.
void *arena_try_resize(Arena *arena, void *block, size_t old_size, size_t new_size);

// These never fail: they draw on a reserve beyond the limit, so that no edit is ever left half done. Whoever starts an
// edit or grows without bound asks arena_exhausted first. New bytes are zero.
void *arena_alloc(Arena *arena, size_t size);
void *arena_resize(Arena *arena, void *block, size_t old_size, size_t new_size);
void arena_free(Arena *arena, void *block, size_t size);
// These two also take NULL, for the heap, which has no limit.
bool arena_exhausted(const Arena *arena);

// Bytes left below the limit.
size_t arena_room(const Arena *arena);
size_t arena_live_bytes(const Arena *arena);
// The highest extent that it has reached, including free blocks and its own bookkeeping.
size_t arena_peak_bytes(const Arena *arena);
// How many blocks it has given out or resized.
size_t arena_allocation_count(const Arena *arena);
// Has the system provide the pages just above the used bytes now, so that growing into them later causes no page
// faults.
void arena_prefault(Arena *arena, size_t size);

// For copying the arena, which begins at its own address. A copy reads free blocks, which AddressSanitizer forbids.
// arena_expose allows that for the used bytes or the first `size` bytes, whichever is more, and arena_conceal forbids
// it again.
size_t arena_used_bytes(const Arena *arena);
void arena_expose(const Arena *arena, size_t size);
void arena_conceal(const Arena *arena);
// Visits the byte ranges of an exposed arena whose content does not matter. Both numbers are multiples of 8.
typedef void UnusedVisitor(void *context, size_t offset, size_t size);
void arena_visit_unused(const Arena *arena, UnusedVisitor *visit, void *context);

// Zero-initialise one; taking it again reuses its buffer, whose pages are then already touched.
typedef struct ArenaSnapshot {
  void *bytes;
  size_t size, capacity;
} ArenaSnapshot;

// Returns false, leaving the snapshot as it was, when there is no memory for the copy.
bool arena_snapshot_take(const Arena *arena, ArenaSnapshot *snapshot);
void arena_snapshot_restore(Arena *arena, const ArenaSnapshot *snapshot);
void arena_snapshot_free(ArenaSnapshot *snapshot);
