// Memory with a stricter alignment than malloc gives, and large ranges of addresses.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// The size of the largest reservation that is worth asking for.
size_t address_space_largest(void);
// Reserves addresses at a multiple of `alignment`, which take up no memory yet. A browser has too few for that, and
// its Lua hashes an address as if they were aligned.
// Returns NULL unless the system has that much address space to give and `headroom` bytes more.
void *address_space_reserve(size_t size, size_t alignment, size_t headroom);
void address_space_release(void *start, size_t size);
// Makes the first `wanted` bytes of a reservation usable, given that the first `committed` are. New ones are zero.
// Returns false if the system has no memory for them.
bool address_space_commit(void *start, size_t committed, size_t wanted);

// A hint that the range is about to be written. Mapping its pages at once is cheaper than a page fault for each.
void address_space_prefault(void *start, size_t size);

// Returns NULL if there is no memory. The bytes are not cleared. `alignment` is a power of two, and at least a
// pointer's size. Only aligned_block_free can free the block.
void *aligned_block_alloc(size_t size, size_t alignment);
// The same, for a block that is about to be written all over. Where the system has huge pages, a large block gets
// them, which makes scattered reads of it faster.
void *huge_page_block_alloc(size_t size, size_t alignment);
void aligned_block_free(void *block);
