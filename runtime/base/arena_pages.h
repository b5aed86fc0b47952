// Snapshots of one large arena, page by page. A snapshot shares each page that has not changed with the snapshot that
// was taken or restored before it. Any snapshot can be dropped.
#pragma once

#include "arena.h"

typedef struct PageTable PageTable;

// Zero-initialise one. It holds no memory once its snapshots are freed.
typedef struct PageStore {
  PageTable *most_recent; // a list of the snapshots' tables
  size_t bytes;           // of all their pages
  size_t latest_changes;  // how many pages had changed when a snapshot was last compared with another
} PageStore;

// Zero-initialise one.
typedef struct PagedSnapshot {
  PageTable *table;    // NULL until it is taken
  struct Page *spares; // a list
  size_t spare_count;
} PagedSnapshot;

// Allocates and touches up to `bytes` more of the pages that the snapshot will probably need, to spread their page
// faults over several calls. Returns true when there is nothing left to prepare.
bool paged_snapshot_prepare(const Arena *arena, const PageStore *store, PagedSnapshot *snapshot, size_t bytes);
// The snapshot must not have been taken. Returns false, leaving it empty, when there is no memory for it.
bool paged_snapshot_take(const Arena *arena, PageStore *store, PagedSnapshot *snapshot);
void paged_snapshot_restore(Arena *arena, const PagedSnapshot *snapshot);
void paged_snapshot_free(PagedSnapshot *snapshot);

// The snapshot's own bytes, without the pages that its store counts.
size_t paged_snapshot_bytes(const PagedSnapshot *snapshot);
// The memory that a snapshot would use if it shared nothing.
size_t paged_snapshot_most_bytes(const Arena *arena);
