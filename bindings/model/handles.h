// Handles are the Lua values for live objects and built-in components. Each has one, created on first use by a script.
#pragma once

#include "model.h"

// Once the object has been released, the handle's user value holds its name.
typedef struct ObjectHandle {
  uint32_t tag;
  ObjectId id;
  bool is_3d;
  int64_t serial;
} ObjectHandle;

typedef struct ComponentHandle {
  uint32_t tag; // TAG_RIGIDBODY or TAG_COMPONENT
  ComponentId id;
  BodyId body; // of a Rigidbody2D or Rigidbody3D, as last seen
  const ComponentType *type;
} ComponentHandle;

// These push nil for something that no longer exists. A script's component is its `self`.
void object_push(lua_State *L, ObjectId id);
void component_push(lua_State *L, ComponentId id);
// What that would push for a component that exists, or NULL if it cannot be had so quickly.
const ValueHead *component_peek_handle(lua_State *L, ComponentId id);

// Returns NULL unless the value is a built-in component's handle.
ComponentHandle *component_handle(lua_State *L, int index);

// These raise unless the value is a living object, or a living built-in component of that type or base type. A NULL
// type accepts any.
ObjectId object_check(lua_State *L, int index, const char *what);
ObjectId object_check_kind(lua_State *L, int index, const char *what, bool is_3d);
ComponentId component_check(lua_State *L, int index, const char *what, const ComponentType *type);

typedef enum Access { ACCESS_ANY, ACCESS_READ, ACCESS_EDIT } Access;

// These check a method's first argument. ACCESS_READ accepts one that is destroyed but not yet released, and
// ACCESS_EDIT requires it to be alive.
ObjectId object_receiver(lua_State *L, const char *method, Access access);
ObjectId object_receiver_kind(lua_State *L, const char *method, Access access, bool is_3d);
ComponentId component_receiver(lua_State *L, const char *method, const ComponentType *type, Access access);
_Noreturn void receiver_error(lua_State *L, const char *method, const char *variable);
// Raises an error if a function of the singleton was called as a method.
void refuse_colon(lua_State *L, const char *function, const ComponentType *singleton);

struct Description;

// What a built-in type's handles can do, beyond its properties.
typedef struct TypeApi {
  const ComponentType *type; // or a base type
  const luaL_Reg *methods;   // a singleton's are called with a dot
  // These may warn of a likely mistake, in a description that has been made or a property that has been set.
  void (*check_description)(lua_State *L, const struct Description *description);
  void (*check_assignment)(lua_State *L, ComponentId id, const Property *property);
  const CallShortcut *shortcuts; // of its methods, or NULL
} TypeApi;

// Returns the TypeApi of exactly this type, ignoring its base type, or NULL.
const TypeApi *type_api_of(lua_State *L, const ComponentType *type);

typedef struct HandleApi {
  const luaL_Reg *object_methods, *kind_methods[2]; // of every object, and then of a 2D and of a 3D one
  const luaL_Reg *component_methods;                // of every built-in component
  const TypeApi *const *types;                      // arrays that each end with a NULL type; then NULL
} HandleApi;

void handles_open(lua_State *L, const HandleApi *api);
// These push the metatable of the handles of one kind of object, or of a built-in type.
void object_push_metatable(lua_State *L, bool is_3d);
void component_push_metatable(lua_State *L, const ComponentType *type);
// Pops a table, which every handle of the type then has as a read-only member.
void component_add_constant(lua_State *L, const ComponentType *type, const char *name);
void object_release_handle(lua_State *L, ObjectId id);
// Pops a script's `self`, which stands for its component.
void component_set_handle(lua_State *L, ComponentId id);
void component_release_handle(lua_State *L, ComponentId id);
