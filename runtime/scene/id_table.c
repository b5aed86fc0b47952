#include "id_table.h"

int id_table_add(Arena *arena, IdTable *table, void *item, uint32_t *generation) {
  if (!table->first_free) {
    array_push(arena, table->slots, {0});
    table->first_free = table->slots.count;
  }
  int index = table->first_free - 1;
  IdSlot *slot = &table->slots.items[index];
  table->first_free = slot->next_free;
  slot->item = item;
  *generation = ++slot->generation;
  return index;
}

void id_table_remove(IdTable *table, int index) {
  IdSlot *slot = &table->slots.items[index];
  slot->item = NULL;
  if (slot->generation == UINT32_MAX) return; // retired, so that a generation never comes round again
  slot->next_free = table->first_free;
  table->first_free = index + 1;
}
