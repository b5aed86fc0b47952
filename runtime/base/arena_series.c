#include "arena_series.h"

#include <stdlib.h>
#include <string.h>

#include "common.h"

// The changes are a list of blocks: each one's number, its mask with a bit for each word, and those words.
enum { WORD = sizeof(uint32_t), BLOCK_WORDS = 64, BLOCK = WORD * BLOCK_WORDS, HEADING_WORDS = 3 };
enum { LARGEST_COMPARED = 4 << 20 };

typedef struct ArenaReference {
  ArenaSeries *series;
  int users;
  size_t size;
  size_t latest_changes, all_changes; // in bytes
  uint32_t words[];
} ArenaReference;

static bool is_large(const Arena *arena) { return arena_used_bytes(arena) > LARGEST_COMPARED; }
static size_t block_count(size_t size) { return (size + BLOCK - 1) / BLOCK; }

// A new reference costs a whole copy. Start one only if the arena has grown, or if the deltas have become large and
// together cost several copies.
static bool is_outdated(const ArenaReference *reference, size_t size) {
  return size > reference->size + reference->size / 4 ||
         (reference->all_changes > 4 * size && reference->latest_changes > size / 4);
}

static bool start_reference(ArenaSeries *series, const void *words, size_t size) {
  ArenaReference *reference = malloc(sizeof *reference + size);
  if (!reference) return false;
  *reference = (ArenaReference){.series = series, .size = size};
  memcpy(reference->words, words, size);
  series->newest = reference;
  series->reference_bytes += size;
  return true;
}

// Reading the bits from a table, instead of shifting, lets compilers vectorise this loop.
static uint64_t differing_words(const uint32_t *a, const uint32_t *b) {
  static const uint32_t bits[] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
  enum { LANES = COUNT_OF(bits) };
  if (memcmp(a, b, BLOCK) == 0) return 0;
  uint64_t mask = 0;
  for (int first = 0; first < BLOCK_WORDS; first += LANES) {
    uint32_t part = 0;
#pragma GCC unroll 1
    for (int i = 0; i < LANES; i++) part |= bits[i] & -(uint32_t)(a[first + i] != b[first + i]);
    mask |= (uint64_t)part << first;
  }
  return mask;
}

static void leave_out(void *context, size_t offset, size_t size) {
  uint64_t *masks = context;
  for (size_t word = offset / WORD, end = (offset + size) / WORD, count; word < end; word += count) {
    count = MIN(end - word, BLOCK_WORDS - word % BLOCK_WORDS);
    masks[word / BLOCK_WORDS] &= ~(UINT64_MAX >> (BLOCK_WORDS - count) << word % BLOCK_WORDS);
  }
}

static void mark_changes(const Arena *arena, const ArenaReference *reference, uint64_t *masks) {
  const uint32_t *words = (const uint32_t *)arena;
  size_t size = arena_used_bytes(arena), blocks = block_count(size), comparable = MIN(size, reference->size) / BLOCK;
  for (size_t block = 0; block < blocks; block++) {
    size_t first = block * BLOCK_WORDS;
    masks[block] = block < comparable ? differing_words(words + first, reference->words + first) : UINT64_MAX;
  }
  leave_out(masks, size, blocks * BLOCK - size);
  arena_visit_unused(arena, leave_out, masks);
}

static bool gather_changes(const uint32_t *words, const uint64_t *masks, ArenaVersion *version) {
  size_t blocks = block_count(version->arena_size), count = 0;
  for (size_t block = 0; block < blocks; block++)
    if (masks[block]) count += HEADING_WORDS + (size_t)__builtin_popcountll(masks[block]);
  uint32_t *next = version->changes = malloc(MAX(count, 1) * WORD);
  if (!next) return false;
  version->change_count = count;
  for (size_t block = 0; block < blocks; block++, words += BLOCK_WORDS) {
    if (!masks[block]) continue;
    next[0] = (uint32_t)block;
    memcpy(next + 1, &masks[block], sizeof *masks);
    next += HEADING_WORDS;
    for (uint64_t mask = masks[block]; mask; mask &= mask - 1) *next++ = words[__builtin_ctzll(mask)];
  }
  return true;
}

static bool take_changes(const Arena *arena, ArenaReference *reference, ArenaVersion *version) {
  uint64_t *masks = calloc(block_count(version->arena_size), sizeof *masks);
  if (!masks) return false;
  mark_changes(arena, reference, masks);
  bool taken = gather_changes((const uint32_t *)arena, masks, version);
  free(masks);
  reference->latest_changes = version->change_count * WORD;
  reference->all_changes += reference->latest_changes;
  return taken;
}

bool arena_version_take(const Arena *arena, ArenaSeries *series, ArenaVersion *version) {
  if (is_large(arena)) return paged_snapshot_take(arena, &series->pages, &version->paged);
  paged_snapshot_free(&version->paged);
  size_t size = version->arena_size = arena_used_bytes(arena);
  arena_expose(arena, size);
  bool taken = series->newest && !is_outdated(series->newest, size) ? take_changes(arena, series->newest, version)
                                                                    : start_reference(series, arena, size);
  arena_conceal(arena);
  if (!taken) return false;
  version->reference = series->newest;
  version->reference->users++;
  return true;
}

bool arena_version_prepare(const Arena *arena, const ArenaSeries *series, ArenaVersion *version, size_t bytes) {
  return !is_large(arena) || paged_snapshot_prepare(arena, &series->pages, &version->paged, bytes);
}

void arena_version_restore(Arena *arena, const ArenaVersion *version) {
  if (!version->reference) {
    paged_snapshot_restore(arena, &version->paged);
    return;
  }
  arena_expose(arena, version->arena_size);
  memcpy(arena, version->reference->words, MIN(version->arena_size, version->reference->size));
  for (size_t next = 0; next < version->change_count;) {
    uint32_t *words = (uint32_t *)arena + (size_t)version->changes[next] * BLOCK_WORDS;
    uint64_t mask;
    memcpy(&mask, &version->changes[next + 1], sizeof mask);
    for (next += HEADING_WORDS; mask; mask &= mask - 1) words[__builtin_ctzll(mask)] = version->changes[next++];
  }
  arena_conceal(arena);
}

static void release(ArenaReference *reference) {
  if (!reference || --reference->users > 0) return;
  reference->series->reference_bytes -= reference->size;
  if (reference->series->newest == reference) reference->series->newest = NULL;
  free(reference);
}

void arena_version_free(ArenaVersion *version) {
  release(version->reference);
  free(version->changes);
  paged_snapshot_free(&version->paged);
  *version = (ArenaVersion){0};
}

size_t arena_series_bytes(const ArenaSeries *series) { return series->reference_bytes + series->pages.bytes; }

size_t arena_version_bytes(const ArenaVersion *version) {
  return paged_snapshot_bytes(&version->paged) + version->change_count * WORD;
}

size_t arena_version_bytes_needed(const Arena *arena, const ArenaVersion *version) {
  size_t most = is_large(arena) ? paged_snapshot_most_bytes(arena)
                                : block_count(arena_used_bytes(arena)) * (BLOCK + HEADING_WORDS * WORD);
  return MAX(paged_snapshot_bytes(&version->paged), most);
}
