// Converts property values between Lua and the scene.
#pragma once

#include "model.h"
#include "vm/vectors.h"

// "Rigidbody2D.mass", for messages.
typedef struct MemberName {
  char text[128];
} MemberName;

MemberName member_name(const char *owner, const char *member);

// Reads the Lua value at `index` as the property's type, and pushes one value that keeps its strings and lists alive.
// It clamps a PROPERTY_CLAMPED, but leaves checking the range of any other to property_check or the edit.
Value value_check(lua_State *L, int index, const char *owner, const Property *property);
void value_push(lua_State *L, const Property *property, Value value);

// Whether it is a number, a boolean or a vector.
static inline bool property_is_plain(const Property *property) {
  enum {
    PLAIN = 1 << PROPERTY_BOOLEAN | 1 << PROPERTY_NUMBER | 1 << PROPERTY_VECTOR | 1 << PROPERTY_SCALE |
            1 << PROPERTY_VECTOR3 | 1 << PROPERTY_SCALE3
  };
  return PLAIN >> property->type & 1;
}

// The common cases of value_push for such a property, into a stack slot. Otherwise it does nothing and returns false.
static inline bool slot_try_plain(lua_State *L, const Property *property, const Value *value, ValueHead *slot) {
  if (value->is_nil || value->is_name) return false;
  if (property->type == PROPERTY_BOOLEAN) {
    slot->tag = value->boolean ? VALUE_TRUE : VALUE_FALSE;
    return true;
  }
  if (isnan(value->number)) return false;
  if (property->type == PROPERTY_VECTOR || property->type == PROPERTY_SCALE)
    return slot_try_vec2(L, value->vector, slot);
  if (property->type != PROPERTY_NUMBER) return slot_try_vec3(L, value->vector3, slot);
  slot_set_number(slot, value->number);
  return true;
}

// Raises the scene's reason for refusing an edit.
_Noreturn void problem_error(lua_State *L, const char *owner, const Problem *problem);
