// This reads private structures from lobject.h, which are the same in every release of Lua 5.4.
#include "memory_guard.h"

#include "lua_layout.h"

typedef struct UpvalueHead {
  const void *next;
  unsigned char tag, mark;
  const ValueHead *value; // on a stack, or within the upvalue
} UpvalueHead;

enum { VALUE_SIZE = offsetof(ValueHead, tag) + 1 };

void memory_guard_reset(MemoryGuard *guard) {
  guard->ranges.count = guard->bytes.count = 0;
  guard->is_complete = true;
}

void memory_guard_free(MemoryGuard *guard) {
  array_free(HEAP, guard->ranges);
  array_free(HEAP, guard->bytes);
}

bool memory_guard_holds(const MemoryGuard *guard) {
  const char *before = guard->bytes.items;
  array_each (range, guard->ranges) {
    if (memcmp(range->address, before, (size_t)range->size) != 0) return false;
    before += range->size;
  }
  return guard->is_complete;
}

static void add_range(MemoryGuard *guard, const void *address, size_t size) {
  enum { MAX_RANGE_BYTES = 1 << 24 };
  guard->is_complete &= size <= MAX_RANGE_BYTES;
  if (!guard->is_complete) return;
  int start = guard->bytes.count;
  array_push(HEAP, guard->ranges, {address, (int)size});
  array_resize(HEAP, guard->bytes, start + (int)size);
  memcpy(guard->bytes.items + start, address, size);
}

void memory_guard_table(MemoryGuard *guard, const void *table) {
  size_t first = offsetof(TableHead, log_of_node_count);
  add_range(guard, (const char *)table + first, sizeof(TableHead) - first);
}

// A node that has been emptied keeps its key's address, so only one that is in use counts.
void memory_guard_entry(MemoryGuard *guard, const void *table, const void *key) {
  const TableHead *head = table;
  size_t count = (size_t)1 << head->log_of_node_count;
  memory_guard_table(guard, table);
  for (const NodeHead *node = head->nodes; key && node < head->nodes + count; node++) {
    if ((node->tag & TYPE_BITS) == LUA_TNIL || !(node->key_tag & IS_COLLECTABLE) || node->key != key) continue;
    add_range(guard, node, sizeof *node);
    return;
  }
  add_range(guard, head->nodes, count * sizeof(NodeHead));
}

void memory_guard_item(MemoryGuard *guard, const void *table, lua_Integer number) {
  const TableHead *head = table;
  memory_guard_table(guard, table);
  guard->is_complete &= number >= 1 && number <= head->array_limit;
  if (guard->is_complete) add_range(guard, &head->array[number - 1], VALUE_SIZE);
}

void memory_guard_upvalue(MemoryGuard *guard, const void *upvalue) {
  const UpvalueHead *head = upvalue;
  add_range(guard, &head->value, sizeof(void *));
  add_range(guard, head->value, VALUE_SIZE);
}
