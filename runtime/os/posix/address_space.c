#include "address_space.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { PLACEMENT_ATTEMPTS = 256 };

static void *map_aligned(size_t size, size_t alignment, size_t headroom) {
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
  char *gap = mmap(NULL, size + headroom, PROT_NONE, flags, -1, 0);
  if (gap == MAP_FAILED) return NULL;
  munmap(gap, size + headroom);
  // Try the aligned addresses on both sides of a known gap. Mapping extra and trimming it would be simpler, but a limit
  // on address space might not allow the extra.
  char *boundary = gap - (uintptr_t)gap % alignment;
  for (ptrdiff_t attempt = 0; attempt < PLACEMENT_ATTEMPTS; attempt++) {
    ptrdiff_t steps = attempt % 2 ? attempt / 2 + 1 : -attempt / 2;
    void *memory = mmap(boundary + steps * (ptrdiff_t)alignment, size, PROT_READ | PROT_WRITE, flags, -1, 0);
    if (memory == MAP_FAILED) return NULL;
    if ((uintptr_t)memory % alignment == 0) return memory;
    munmap(memory, size);
  }
  return NULL;
}

void *address_space_reserve(size_t size, size_t alignment, size_t headroom) {
  void *start = map_aligned(size, alignment, headroom);
#ifdef MADV_HUGEPAGE
  if (start) madvise(start, size, MADV_HUGEPAGE);
#endif
  return start;
}

size_t address_space_largest(void) { return SIZE_MAX; }

void address_space_release(void *start, size_t size) { munmap(start, size); }

// A page gets its memory when it is first touched.
bool address_space_commit(void *start, size_t committed, size_t wanted) {
  (void)start, (void)committed, (void)wanted;
  return true;
}

void address_space_prefault(void *start, size_t size) {
#ifdef MADV_POPULATE_WRITE
  size_t into_page = (uintptr_t)start % (size_t)sysconf(_SC_PAGESIZE);
  madvise((char *)start - into_page, size + into_page, MADV_POPULATE_WRITE);
#else
  (void)start;
  (void)size;
#endif
}

#ifdef __SANITIZE_ADDRESS__
// On Windows these two cannot be mixed with malloc and free. Starting the block later makes ASan report that here too.
void *aligned_block_alloc(size_t size, size_t alignment) {
  void *start;
  if (posix_memalign(&start, alignment, alignment + size) != 0) return NULL;
  void **block = (void **)((char *)start + alignment);
  block[-1] = start;
  return block;
}

void aligned_block_free(void *block) { free(block ? ((void **)block)[-1] : NULL); }
#else
void *aligned_block_alloc(size_t size, size_t alignment) {
  return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

void aligned_block_free(void *block) { free(block); }
#endif

void *huge_page_block_alloc(size_t size, size_t alignment) {
#ifdef MADV_HUGEPAGE
  // A smaller block fits in the processor's TLB as it is, and a fresh huge page can take milliseconds to get.
  enum { HUGE_PAGE = 2 << 20, SMALLEST_BLOCK = 2 * HUGE_PAGE };
  if (size >= SMALLEST_BLOCK) {
    void *block = aligned_block_alloc(size, HUGE_PAGE);
    if (block) madvise(block, size / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    return block;
  }
#endif
  return aligned_block_alloc(size, alignment);
}
