// Many copies of one arena in little memory. A version is the words in use that differ from a reference, a whole copy
// that it shares with others; so any version can be dropped, and restoring one never goes through another.
#pragma once

#include <stdint.h>

#include "arena.h"

// Zero-initialise one. It holds no memory once its versions are freed.
typedef struct ArenaSeries {
  struct ArenaReference *newest; // NULL once no version needs it
  size_t shared_bytes;           // of all its references
} ArenaSeries;

// Zero-initialise one.
typedef struct ArenaVersion {
  struct ArenaReference *reference;
  uint32_t *changes;
  size_t change_count, arena_size;
  // In place of the above for a large arena, where comparing would be felt as a hitch.
  ArenaSnapshot whole;
} ArenaVersion;

// The version must be new or forgotten. Returns false when there is no memory for it.
bool arena_version_take(const Arena *arena, ArenaSeries *series, ArenaVersion *version);
// As arena_snapshot_prepare.
bool arena_version_prepare(const Arena *arena, ArenaVersion *version, size_t bytes);
// Free blocks may come back with other bytes in them.
void arena_version_restore(Arena *arena, const ArenaVersion *version);
// Keeps only the memory that another take could reuse.
void arena_version_forget(ArenaVersion *version);
void arena_version_free(ArenaVersion *version);

// Without what it shares.
size_t arena_version_bytes(const ArenaVersion *version);
// The most that its own bytes and the series' new ones would come to after a take.
size_t arena_version_bytes_needed(const Arena *arena, const ArenaVersion *version);
