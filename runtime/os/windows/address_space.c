#include "address_space.h"

#include <malloc.h>
#include <stdint.h>

#include "system.h"

enum { PLACEMENT_ATTEMPTS = 16, COMMIT_STEP = 1 << 20 };

// Part of a reservation cannot be released. So this finds a gap that is large enough, releases it, and takes the
// aligned part, which fails only if another thread has been quicker.
void *address_space_reserve(size_t size, size_t alignment, size_t headroom) {
  size += COMMIT_STEP; // Memory is committed in whole steps.
  for (int attempt = 0; attempt < PLACEMENT_ATTEMPTS; attempt++) {
    char *gap = VirtualAlloc(NULL, size + alignment + headroom, MEM_RESERVE, PAGE_NOACCESS);
    if (!gap) return NULL;
    VirtualFree(gap, 0, MEM_RELEASE);
    void *start =
        VirtualAlloc(gap + (alignment - (uintptr_t)gap % alignment) % alignment, size, MEM_RESERVE, PAGE_NOACCESS);
    if (start) return start;
  }
  return NULL;
}

size_t address_space_largest(void) { return SIZE_MAX; }

void address_space_release(void *start, size_t size) {
  (void)size;
  VirtualFree(start, 0, MEM_RELEASE);
}

bool address_space_commit(void *start, size_t committed, size_t wanted) {
  size_t from = (committed + COMMIT_STEP - 1) / COMMIT_STEP, to = (wanted + COMMIT_STEP - 1) / COMMIT_STEP;
  return from >= to ||
         VirtualAlloc((char *)start + from * COMMIT_STEP, (to - from) * COMMIT_STEP, MEM_COMMIT, PAGE_READWRITE);
}

void address_space_prefault(void *start, size_t size) { (void)start, (void)size; }

void *aligned_block_alloc(size_t size, size_t alignment) { return _aligned_malloc(size, alignment); }
void *huge_page_block_alloc(size_t size, size_t alignment) { return aligned_block_alloc(size, alignment); }
void aligned_block_free(void *block) { _aligned_free(block); }
