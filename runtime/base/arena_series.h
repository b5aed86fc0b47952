// Delta-compressed snapshots of one arena. A version stores the words in use that differ from a reference, which is a
// whole copy that several versions share. Any version can be dropped, and restoring one never needs another.
#pragma once

#include <stdint.h>

#include "arena_pages.h"

// Zero-initialise one. It holds no memory once its versions are freed.
typedef struct ArenaSeries {
  struct ArenaReference *newest; // NULL once no version needs it
  size_t reference_bytes;
  PageStore pages;
} ArenaSeries;

// The memory that its versions share.
size_t arena_series_bytes(const ArenaSeries *series);

// Zero-initialise one.
typedef struct ArenaVersion {
  struct ArenaReference *reference;
  uint32_t *changes;
  size_t change_count, arena_size;
  // Used instead of the fields above for a large arena, where comparing word by word would delay a frame noticeably.
  PagedSnapshot paged;
} ArenaVersion;

// The version must be new or freed. Returns false when there is no memory for it.
bool arena_version_take(const Arena *arena, ArenaSeries *series, ArenaVersion *version);
// As paged_snapshot_prepare.
bool arena_version_prepare(const Arena *arena, const ArenaSeries *series, ArenaVersion *version, size_t bytes);
// Free blocks may come back with other bytes in them.
void arena_version_restore(Arena *arena, const ArenaVersion *version);
void arena_version_free(ArenaVersion *version);

// The version's own bytes, without those that it shares.
size_t arena_version_bytes(const ArenaVersion *version);
// An upper bound on the memory that taking the version would use, including a new reference.
size_t arena_version_bytes_needed(const Arena *arena, const ArenaVersion *version);
