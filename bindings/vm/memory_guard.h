// Tells cheaply that a lookup in Lua's tables and upvalues would still give the same result, by comparing the memory
// that it depends on. Lua's API can look a name up without allocating only by walking the whole table.
#pragma once

#include "array.h"
#include "vm.h"

typedef struct GuardedRange {
  const void *address;
  int size;
} GuardedRange;

// Zero-initialise one. Add the parts of a lookup in order, since each keeps the memory of the next alive.
typedef struct MemoryGuard {
  ARRAY(GuardedRange) ranges;
  ARRAY(char) bytes; // what those held, one after another
  bool is_complete;  // they cover all that the lookup depends on
} MemoryGuard;

void memory_guard_reset(MemoryGuard *guard);
void memory_guard_free(MemoryGuard *guard);
bool memory_guard_holds(const MemoryGuard *guard);

// These take the addresses that lua_topointer and lua_upvalueid give.

// The table's size and metatable.
void memory_guard_table(MemoryGuard *guard, const void *table);
// Those, and the entry whose key is that string or table. A NULL key is one that the table does not have.
void memory_guard_entry(MemoryGuard *guard, const void *table, const void *key);
void memory_guard_item(MemoryGuard *guard, const void *table, lua_Integer number);
void memory_guard_upvalue(MemoryGuard *guard, const void *upvalue);
