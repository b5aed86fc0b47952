#include "arena_pages.h"

#include <stdlib.h>
#include <string.h>

#include "common.h"

enum { PAGE_BYTES = 4096 };

typedef struct Page {
  char bytes[PAGE_BYTES];
  union {
    size_t users;
    struct Page *next_spare;
  };
} Page;

struct PageTable {
  PageStore *store;
  PageTable *next, **link_to_here;
  size_t arena_size, count;
  Page *pages[];
};

static size_t page_count(size_t size) { return (size + PAGE_BYTES - 1) / PAGE_BYTES; }
static size_t table_bytes(size_t count) { return sizeof(PageTable) + count * sizeof(Page *); }
static size_t bytes_in_page(const PageTable *table, size_t index) {
  return MIN(table->arena_size - index * PAGE_BYTES, PAGE_BYTES);
}

static void link_first(PageTable *table) {
  table->link_to_here = &table->store->most_recent;
  table->next = *table->link_to_here;
  if (table->next) table->next->link_to_here = &table->next;
  *table->link_to_here = table;
}

static void unlink_table(PageTable *table) {
  *table->link_to_here = table->next;
  if (table->next) table->next->link_to_here = table->link_to_here;
}

bool paged_snapshot_prepare(const Arena *arena, const PageStore *store, PagedSnapshot *snapshot, size_t bytes) {
  size_t wanted = page_count(arena_used_bytes(arena));
  if (store->most_recent) wanted = MIN(wanted, store->latest_changes);
  for (size_t done = 0; done < bytes && snapshot->spare_count < wanted; done += PAGE_BYTES) {
    Page *page = malloc(sizeof *page);
    if (!page) return true;
    page->bytes[0] = 0;
    page->next_spare = snapshot->spares;
    snapshot->spares = page;
    snapshot->spare_count++;
  }
  return snapshot->spare_count >= wanted;
}

static Page *take_spare(PagedSnapshot *snapshot) {
  Page *page = snapshot->spares;
  snapshot->spares = page->next_spare;
  snapshot->spare_count--;
  return page;
}

static void free_spares(PagedSnapshot *snapshot) {
  while (snapshot->spares) free(take_spare(snapshot));
}

// Stops early if there is no memory. Returns how many pages it copied.
static size_t fill_table(const Arena *arena, const PageTable *earlier, PagedSnapshot *snapshot) {
  PageTable *table = snapshot->table;
  size_t copied = 0, comparable = earlier ? earlier->arena_size : 0;
  for (; table->count < page_count(table->arena_size); table->count++) {
    size_t offset = table->count * PAGE_BYTES, size = bytes_in_page(table, table->count);
    const char *bytes = (const char *)arena + offset;
    Page *page = offset + size <= comparable ? earlier->pages[table->count] : NULL;
    if (!page || memcmp(page->bytes, bytes, size) != 0) {
      page = snapshot->spares ? take_spare(snapshot) : malloc(sizeof *page);
      if (!page) break;
      memcpy(page->bytes, bytes, size);
      page->users = 0;
      copied++;
    }
    page->users++;
    table->pages[table->count] = page;
  }
  return copied;
}

bool paged_snapshot_take(const Arena *arena, PageStore *store, PagedSnapshot *snapshot) {
  size_t size = arena_used_bytes(arena);
  PageTable *table = snapshot->table = malloc(table_bytes(page_count(size)));
  if (table) {
    *table = (PageTable){.store = store, .arena_size = size};
    arena_expose(arena, size);
    size_t copied = fill_table(arena, store->most_recent, snapshot);
    arena_conceal(arena);
    store->bytes += copied * sizeof(Page);
    if (store->most_recent) store->latest_changes = copied;
    link_first(table);
  }
  bool taken = table && table->count == page_count(size);
  taken ? free_spares(snapshot) : paged_snapshot_free(snapshot);
  return taken;
}

void paged_snapshot_restore(Arena *arena, const PagedSnapshot *snapshot) {
  PageTable *table = snapshot->table;
  arena_expose(arena, table->arena_size);
  for (size_t i = 0; i < table->count; i++)
    memcpy((char *)arena + i * PAGE_BYTES, table->pages[i]->bytes, bytes_in_page(table, i));
  arena_conceal(arena);
  unlink_table(table);
  link_first(table);
}

void paged_snapshot_free(PagedSnapshot *snapshot) {
  free_spares(snapshot);
  PageTable *table = snapshot->table;
  if (!table) return;
  for (size_t i = 0; i < table->count; i++) {
    if (--table->pages[i]->users > 0) continue;
    free(table->pages[i]);
    table->store->bytes -= sizeof(Page);
  }
  unlink_table(table);
  free(table);
  snapshot->table = NULL;
}

size_t paged_snapshot_bytes(const PagedSnapshot *snapshot) {
  return snapshot->spare_count * sizeof(Page) + (snapshot->table ? table_bytes(snapshot->table->count) : 0);
}

size_t paged_snapshot_most_bytes(const Arena *arena) {
  size_t count = page_count(arena_used_bytes(arena));
  return table_bytes(count) + count * sizeof(Page);
}
