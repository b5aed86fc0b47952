// Inline forms of the calls of Lua's API that scripts' inner loops depend on. A call of the API costs more than most
// bindings' own work. Each function here has exactly the effects of the calls that it stands for, allocations included,
// so the two can be mixed freely.
#pragma once

#include <stdbool.h>

#include "lua_layout.h"

// Ends the process if this Lua does not have the layout that lua_layout.h gives. It leaves garbage behind.
void stack_check_layout(lua_State *L);

static inline StateHead *state_head(lua_State *L) { return (StateHead *)L; }

// Like lua_gettop.
static inline int stack_count(lua_State *L) { return (int)(state_head(L)->top - state_head(L)->call->function) - 1; }

// The value at a positive or negative index, or that of an upvalue that exists. Past the top it is nil.
static inline const ValueHead *stack_at(lua_State *L, int index) {
  const StateHead *state = state_head(L);
  const ValueHead *function = state->call->function;
  if (index > 0) return function + index < state->top ? function + index : &state->global->nil;
  if (index > LUA_REGISTRYINDEX) return state->top + index;
  if (index == LUA_REGISTRYINDEX) return &state->global->registry;
  return &((const CClosureHead *)function->as.object)->upvalues[LUA_REGISTRYINDEX - index - 1];
}

static inline int value_lua_type(const ValueHead *value) { return value->tag & TYPE_BITS; }

// Returns false unless the value is a number. A string is not one.
static inline bool value_to_number(const ValueHead *value, double *number) {
  if (value_lua_type(value) != LUA_TNUMBER) return false;
  *number = value->tag == VALUE_FLOAT ? value->as.number : (double)value->as.integer;
  return true;
}

static inline bool stack_to_number(lua_State *L, int index, double *number) {
  return value_to_number(stack_at(L, index), number);
}

static inline size_t userdata_offset(int value_count) {
  return sizeof(UserdataHead) + (value_count ? sizeof(void *) + (size_t)value_count * sizeof(ValueHead) : 0);
}

// Like lua_touserdata, but NULL for a light userdata.
static inline void *value_to_userdata(const ValueHead *value) {
  if (value->tag != VALUE_USERDATA) return NULL;
  UserdataHead *head = value->as.object;
  return (char *)head + userdata_offset(head->value_count);
}

static inline void *stack_to_userdata(lua_State *L, int index) { return value_to_userdata(stack_at(L, index)); }

// The string's only character, or 0 if the value is anything else.
static inline char value_to_character(const ValueHead *value) {
  const StringHead *string = value->as.object;
  return (char)(value->tag == VALUE_SHORT_STRING && string->length == 1 ? string->text[0] : 0);
}

// Whether the function could read that many arguments.
static inline bool stack_function_takes(lua_State *L, int index, int argument_count) {
  const ValueHead *value = stack_at(L, index);
  if (value->tag != VALUE_LUA_FUNCTION) return true;
  const PrototypeHead *prototype = ((const ClosureHead *)value->as.object)->prototype;
  return prototype->is_vararg || prototype->parameter_count >= argument_count;
}

// The slot must be on a stack. Anywhere else, the collector would have to be told.
static inline void slot_set(ValueHead *slot, const ValueHead *value) {
  slot->as = value->as;
  slot->tag = value->tag;
}

static inline void slot_set_number(ValueHead *slot, double number) {
  slot_set(slot, &(ValueHead){{.number = number}, VALUE_FLOAT});
}

static inline void stack_push(lua_State *L, const ValueHead *value) { slot_set(state_head(L)->top++, value); }
static inline void stack_push_number(lua_State *L, double number) { slot_set_number(state_head(L)->top++, number); }

// Like pushing the value and then lua_insert, for a positive index.
static inline void stack_insert(lua_State *L, int index, const ValueHead *value) {
  ValueHead *slot = state_head(L)->top++;
  for (const ValueHead *wanted = state_head(L)->call->function + index; slot > wanted; slot--) slot_set(slot, slot - 1);
  slot_set(slot, value);
}

// Like lua_remove, for a positive index.
static inline void stack_remove(lua_State *L, int index) {
  const ValueHead *last = --state_head(L)->top;
  for (ValueHead *slot = state_head(L)->call->function + index; slot < last; slot++) slot_set(slot, slot + 1);
}

// The next two look in a table without metamethods. They give NULL if the value is nil, or if only the API can find it.

static inline const ValueHead *table_peek_item(const ValueHead *table, lua_Integer position) {
  const TableHead *head = table->as.object;
  if ((lua_Unsigned)position - 1 >= head->array_limit) return NULL;
  return value_lua_type(&head->array[position - 1]) == LUA_TNIL ? NULL : &head->array[position - 1];
}

static inline const ValueHead *table_peek_name(const ValueHead *table, const ValueHead *key) {
  if (key->tag != VALUE_SHORT_STRING) return NULL;
  const TableHead *head = table->as.object;
  const StringHead *name = key->as.object;
  const NodeHead *node = &head->nodes[name->hash & ((1U << head->log_of_node_count) - 1)];
  for (; node->key_tag != VALUE_SHORT_STRING || node->key != name; node += node->next)
    if (node->next == 0) return NULL;
  return (node->tag & TYPE_BITS) == LUA_TNIL ? NULL : (const ValueHead *)node;
}

// The same for the table that the metatable's __index names, if the table itself lacks the key. `index_name` is the
// string "__index".
static inline const ValueHead *table_peek_inherited(const ValueHead *table, const ValueHead *key,
                                                    const ValueHead *index_name) {
  const ValueHead *own = table_peek_name(table, key);
  ValueHead metatable = {{.object = ((const TableHead *)table->as.object)->metatable}, VALUE_TABLE};
  if (own || !metatable.as.object) return own;
  const ValueHead *parent = table_peek_name(&metatable, index_name);
  return parent && parent->tag == VALUE_TABLE ? table_peek_name(parent, key) : NULL;
}

// The same for the registry.
static inline const ValueHead *registry_peek(lua_State *L, int key) {
  return table_peek_item(&state_head(L)->global->registry, key);
}

// Puts a new userdata into a slot, with the metatable of that registry key, which must have no __gc. Its user values
// are copied from that slot and those above it. Returns NULL, and does nothing, if the collector would have to run.
static inline void *slot_try_userdata(lua_State *L, ValueHead *slot, size_t size, int value_count, int metatable) {
  enum { WHITE_BITS = 0x18 };
  GlobalHead *global = state_head(L)->global;
  const ValueHead *table = registry_peek(L, metatable);
  size_t offset = userdata_offset(value_count), whole = offset + size;
  bool is_simple = table && global->debt + (ptrdiff_t)whole <= 0;
  UserdataHead *head = is_simple ? global->allocate(global->context, NULL, LUA_TUSERDATA, whole) : NULL;
  if (!head) return NULL;
  *head = (UserdataHead){
      global->objects, LUA_TUSERDATA, global->current_white & WHITE_BITS, (unsigned short)value_count, size,
      table->as.object};
  global->objects = head;
  global->debt += (ptrdiff_t)whole;
  ValueHead *values = (ValueHead *)((char *)head + offset) - value_count;
  for (int i = 0; i < value_count; i++) slot_set(&values[i], &slot[i]);
  slot_set(slot, &(ValueHead){{.object = head}, VALUE_USERDATA});
  return (char *)head + offset;
}

void *stack_new_userdata_slowly(lua_State *L, size_t size, int value_count, int metatable);

// Like lua_newuserdatauv and then lua_setmetatable, for such a userdata. It pops its user values.
static inline void *stack_new_userdata(lua_State *L, size_t size, int value_count, int metatable) {
  ValueHead *slot = state_head(L)->top - value_count;
  void *memory = slot_try_userdata(L, slot, size, value_count, metatable);
  if (!memory) return stack_new_userdata_slowly(L, size, value_count, metatable);
  state_head(L)->top = slot + 1;
  return memory;
}
