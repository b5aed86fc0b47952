// Gives out the indices and generations that ids are made of. A zeroed table is empty.
#pragma once

#include "array.h"

typedef struct IdSlot {
  void *item; // NULL while free
  uint32_t generation;
  int next_free; // an index plus one, or 0
} IdSlot;

typedef struct IdTable {
  ARRAY(IdSlot) slots;
  int first_free; // an index plus one, or 0
} IdTable;

// Returns the index. The generation is never 0.
int id_table_add(Arena *arena, IdTable *table, void *item, uint32_t *generation);
void id_table_remove(IdTable *table, int index);

// NULL for a stale or zeroed id.
static inline void *id_table_find(const IdTable *table, int index, uint32_t generation) {
  if ((unsigned)index >= (unsigned)table->slots.count) return NULL;
  const IdSlot *slot = &table->slots.items[index];
  return slot->generation == generation ? slot->item : NULL;
}
