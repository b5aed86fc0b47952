// Types as values: the globals that make descriptions, and the `T` of getComponent.
#pragma once

#include "classes.h"

typedef struct TypeHandle {
  uint32_t tag;
  const ComponentType *type;
} TypeHandle;

// One of the two is set.
typedef struct TypeQuery {
  const ComponentType *builtin;
  const ScriptClass *class;
} TypeQuery;

TypeQuery type_check(lua_State *L, int index, const char *what);
bool type_matches(lua_State *L, TypeQuery query, ComponentId id);

// Pushes the object's first component of the type and returns true, or pushes nothing.
bool type_push_first(lua_State *L, TypeQuery query, ObjectId object);
// Appends all the object's components of the type to the list on top of the stack.
void type_append_all(lua_State *L, TypeQuery query, ObjectId object);

// Defines a global for each built-in type and singleton.
void types_open(lua_State *L);
