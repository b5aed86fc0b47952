// Converts property values between Lua and the scene.
#pragma once

#include "model.h"

// "Rigidbody2D.mass", for messages.
typedef struct MemberName {
  char text[128];
} MemberName;

MemberName member_name(const char *owner, const char *member);

// Reads the Lua value at `index` as the property's type, and pushes one value that keeps its strings and lists alive.
// It clamps a PROPERTY_CLAMPED, but leaves checking the range of any other to property_check or the edit.
Value value_check(lua_State *L, int index, const char *owner, const Property *property);
void value_push(lua_State *L, const Property *property, Value value);

// Raises the scene's reason for refusing an edit.
_Noreturn void problem_error(lua_State *L, const char *owner, const Problem *problem);
