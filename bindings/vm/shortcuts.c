#include "shortcuts.h"

#include <math.h>

#include "vectors.h"

// The function's entry, or the empty one where it would go.
static inline CallShortcut *find_call(lua_State *L, lua_CFunction function) {
  CallShortcut *calls = vm_of(L)->shortcuts.calls;
  uint8_t slot = (uint8_t)((uint32_t)(uintptr_t)function * UINT32_C(0x9e3779b1) >> 24);
  while (calls[slot].function != function && calls[slot].function) slot++;
  return &calls[slot];
}

void shortcuts_add_calls(lua_State *L, const CallShortcut *list) {
  for (; list->function; list++) *find_call(L, list->function) = *list;
}

#ifdef PERIGEE_WRAP_CALLS

// Lua numbers its events for arithmetic in the order of LUA_OPADD and the rest, starting from this.
enum { FIRST_ARITHMETIC_EVENT = 6 };

// Returns the frame of a Lua function that is to be run, or NULL after running a C function.
typedef CallHead *Call(lua_State *L, ValueHead *function, int wanted);
typedef void MetamethodCall(lua_State *L, const ValueHead *function, const ValueHead *first, const ValueHead *second,
                            ValueHead *result);
typedef void Operation(lua_State *L, const ValueHead *left, const ValueHead *right, ValueHead *result, int event);
typedef void ConstantOperation(lua_State *L, const ValueHead *operand, const ValueHead *constant, int is_swapped,
                               ValueHead *result, int event);

Call begin_call_in_lua __asm__("__real_luaD_precall");
Call begin_call __asm__("__wrap_luaD_precall");
MetamethodCall call_metamethod_in_lua __asm__("__real_luaT_callTMres");
MetamethodCall call_metamethod __asm__("__wrap_luaT_callTMres");
Operation operate_in_lua __asm__("__real_luaT_trybinTM");
Operation operate __asm__("__wrap_luaT_trybinTM");
ConstantOperation operate_with_constant __asm__("__wrap_luaT_trybinassocTM");

// The state must be a Vm's. And Lua must have been able to push a metamethod and its arguments, and to call it, without
// allocating a frame or a larger stack.
static inline bool allows_shortcuts(lua_State *L) {
  const StateHead *state = state_head(L);
  return state->global->allocate == vm_allocate && state->call->next &&
         state->top + LUA_MINSTACK + 3 < state->stack_end;
}

// The functions that are not inlined keep their saved registers out of the paths that need none.
__attribute__((noinline)) static CallHead *try_call(lua_State *L, ValueHead *slots, int wanted,
                                                    const CallShortcut *shortcut) {
  StateHead *state = state_head(L);
  int count = shortcut->call(L, slots, (int)(state->top - slots) - 1);
  if (count == NO_SHORTCUT) return begin_call_in_lua(L, slots, wanted);
  for (; count < wanted; count++) slots[count].tag = LUA_TNIL;
  state->top = slots + (wanted == LUA_MULTRET ? count : wanted);
  return NULL;
}

CallHead *begin_call(lua_State *L, ValueHead *function, int wanted) {
  if (function->tag == VALUE_C_CLOSURE && allows_shortcuts(L)) {
    const CallShortcut *shortcut = find_call(L, ((const CClosureHead *)function->as.object)->function);
    if (shortcut->function) return try_call(L, function, wanted, shortcut);
  }
  return begin_call_in_lua(L, function, wanted);
}

__attribute__((noinline)) static void try_read(lua_State *L, const ValueHead *function, const ValueHead *self,
                                               const ValueHead *key, ValueHead *result, const ValueHead *member) {
  const uint32_t *tag = value_to_userdata(self);
  if (!vm_of(L)->shortcuts.indexing[*tag].read(L, tag, key, member, result))
    call_metamethod_in_lua(L, function, self, key, result);
}

void call_metamethod(lua_State *L, const ValueHead *function, const ValueHead *first, const ValueHead *second,
                     ValueHead *result) {
  const uint32_t *tag = value_to_userdata(first);
  const CClosureHead *closure = function->as.object;
  if (!tag || !allows_shortcuts(L) || *tag >= TAG_LIMIT || function->tag != VALUE_C_CLOSURE ||
      closure->function != vm_of(L)->shortcuts.indexing[*tag].metamethod) {
    call_metamethod_in_lua(L, function, first, second, result);
    return;
  }
  const ValueHead *member = table_peek_name(closure->upvalues, second);
  if (member && member->tag == VALUE_C_CLOSURE) {
    slot_set(result, member);
  } else {
    try_read(L, function, first, second, result, member);
  }
}

// Reads a vector with that tag. For `*` and `/`, a number n stands for (n, n, n).
static inline bool read_operand(const ValueHead *value, uint32_t tag, int operation, Vec3 *operand) {
  const uint32_t *held = value_to_userdata(value);
  if (held) {
    if (*held != tag) return false;
    *operand = tag == TAG_VEC3 ? ((const LuaVec3 *)held)->value : vec3_in_plane(((const LuaVec2 *)held)->value);
    return true;
  }
  if ((operation != LUA_OPMUL && operation != LUA_OPDIV) || !value_to_number(value, &operand->x)) return false;
  operand->y = operand->z = operand->x;
  return operation == LUA_OPMUL || isfinite(operand->x); // Otherwise the quotient would hide an infinite divisor.
}

static inline double apply(int operation, double left, double right) {
  switch (operation) {
  case LUA_OPADD: return left + right;
  case LUA_OPSUB: return left - right;
  case LUA_OPMUL: return left * right;
  case LUA_OPDIV: return left / right;
  default: return -left;
  }
}

ALWAYS_INLINE bool operate_on(lua_State *L, uint32_t tag, const ValueHead *left, const ValueHead *right,
                              ValueHead *result, int operation) {
  Vec3 a, b;
  if (!read_operand(left, tag, operation, &a) || !read_operand(right, tag, operation, &b)) return false;
  Vec2 flat = {apply(operation, a.x, b.x), apply(operation, a.y, b.y)};
  if (tag == TAG_VEC2) return isfinite(flat.x + flat.y) && slot_try_vec2(L, flat, result);
  Vec3 v = {flat.x, flat.y, apply(operation, a.z, b.z)};
  return isfinite(v.x + v.y + v.z) && slot_try_vec3(L, v, result);
}

ALWAYS_INLINE bool try_operation(lua_State *L, const ValueHead *left, const ValueHead *right, ValueHead *result,
                                 int operation) {
  return allows_shortcuts(L) && (operate_on(L, TAG_VEC2, left, right, result, operation) ||
                                 operate_on(L, TAG_VEC3, left, right, result, operation));
}

// Lua never asks for arithmetic on two numbers, so one operand is a vector whenever both can be read.
void operate(lua_State *L, const ValueHead *left, const ValueHead *right, ValueHead *result, int event) {
  int operation = event - FIRST_ARITHMETIC_EVENT;
  bool is_done = operation == LUA_OPMUL   ? try_operation(L, left, right, result, LUA_OPMUL)
                 : operation == LUA_OPADD ? try_operation(L, left, right, result, LUA_OPADD)
                 : operation == LUA_OPSUB ? try_operation(L, left, right, result, LUA_OPSUB)
                 : operation == LUA_OPUNM ? try_operation(L, left, right, result, LUA_OPUNM)
                                          : operation == LUA_OPDIV && try_operation(L, left, right, result, LUA_OPDIV);
  if (!is_done) operate_in_lua(L, left, right, result, event);
}

void operate_with_constant(lua_State *L, const ValueHead *operand, const ValueHead *constant, int is_swapped,
                           ValueHead *result, int event) {
  operate(L, is_swapped ? constant : operand, is_swapped ? operand : constant, result, event);
}

#endif
