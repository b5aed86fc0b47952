// A browser gives a program one range of at most a few gigabytes, so reservations come from the heap. Pages that are
// never touched still take up no memory.
#include "address_space.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_RESERVATIONS = 4, PAGE_SIZE = 65536 };

static struct {
  uintptr_t start;
  size_t size; // 0 if the entry is free
} reservations[MAX_RESERVATIONS];

// A game's two arenas then leave half of the memory to assets and the timeline.
size_t address_space_largest(void) { return (size_t)512 << 20; }

void *address_space_reserve(size_t size, size_t alignment, size_t headroom) {
  (void)alignment, (void)headroom;
  for (int i = 0; i < MAX_RESERVATIONS; i++) {
    if (reservations[i].size) continue;
    void *start = aligned_block_alloc(size, PAGE_SIZE);
    reservations[i].start = (uintptr_t)start;
    reservations[i].size = start ? size : 0;
    return start;
  }
  return NULL;
}

void address_space_release(void *start, size_t size) {
  (void)size;
  for (int i = 0; i < MAX_RESERVATIONS; i++)
    if (reservations[i].start == (uintptr_t)start) reservations[i].size = 0;
  free(start);
}

// Lua hashes this in place of the low 32 bits of an address. Elsewhere a reservation starts where those are zero.
unsigned address_space_offset(const void *address);
unsigned address_space_offset(const void *address) {
  for (int i = 0; i < MAX_RESERVATIONS; i++) {
    uintptr_t offset = (uintptr_t)address - reservations[i].start;
    if (offset < reservations[i].size) return (unsigned)offset;
  }
  return (unsigned)(uintptr_t)address;
}

bool address_space_commit(void *start, size_t committed, size_t wanted) {
  memset((char *)start + committed, 0, wanted - committed);
  return true;
}

void address_space_prefault(void *start, size_t size) { (void)start, (void)size; }

void *aligned_block_alloc(size_t size, size_t alignment) {
  return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

void *huge_page_block_alloc(size_t size, size_t alignment) { return aligned_block_alloc(size, alignment); }
void aligned_block_free(void *block) { free(block); }
