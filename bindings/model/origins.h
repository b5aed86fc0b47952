// Records which description made each live object and component, so that a reload can compare it with the new one.
#pragma once

#include "model.h"

// Where an object was listed: in which object's description, and at which position. `position` counts from 1, and is 0
// for the root of a spawn.
typedef struct PartAddress {
  ObjectId maker; // NO_OBJECT for the scene
  int position;
} PartAddress;

void origins_open(lua_State *L);

// These push the description that made it.
void origin_push_object(lua_State *L, ObjectId id);
void origin_push_component(lua_State *L, ComponentId id);
void origin_push_script(lua_State *L, int slot);
PartAddress origin_address(lua_State *L, ObjectId id);
// A built-in component's position among the parts of its object's description, or 0 if it was added later.
int origin_position(lua_State *L, ComponentId id);
// Every object's id has an index below this.
int origins_object_capacity(lua_State *L);

void origin_forget_object(lua_State *L, ObjectId id);
void origin_forget_component(lua_State *L, ComponentId id);
void origin_forget_script(lua_State *L, int slot);

// Each pops the description. `position` is its place among the parts of `maker`, or of the scene if that is NO_OBJECT;
// it is 0 for the top of a spawn.
void origin_set_object(lua_State *L, ObjectId id, ObjectId maker, int position);
void origin_set_component(lua_State *L, ComponentId id, int position);
// For an object that no description made: it and its components are parts of nothing. This raises no error.
void origin_clear_addresses(lua_State *L, ObjectId id);
// A script keeps its position in its Instance.
void origin_set_script(lua_State *L, int slot);

// Pushes the description of the live object, component or `self` at `index`.
void origin_push(lua_State *L, int index);

// Indexes the living things at and below `top`, or in the whole scene for NO_OBJECT, for origins_push_made.
void origins_build_index(lua_State *L, ObjectId top);
// Pushes what was made from that part, even if it has been reparented since, or nil if it is gone.
int origins_push_made(lua_State *L, ObjectId maker, int position);
void origins_drop_index(lua_State *L);

// Pushes the first living object or component made from the description at an absolute index, or nil. It is a linear
// search.
int origins_push_first(lua_State *L, int description);
