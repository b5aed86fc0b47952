// References: descriptions and Refs as the values of properties, which become live things when they are spawned.
#pragma once

#include "objects/model.h"

// Whether the value is a description that the property can take; raises if it is one that it cannot.
bool reference_fits(lua_State *L, int index, const char *owner, const Property *property);

// Whether the value is a description, or a plain table with one a few levels down.
bool reference_within(lua_State *L, int index);

// Sets the references of a description on what was made from it. `placed` is a table from each description of the
// spawn to its live value, or to false if it was placed twice. Paths start at `from`.
void references_set_on_component(lua_State *L, int description, int placed, ComponentId id, ObjectId from);
void references_set_on_script(lua_State *L, int self, const char *owner, int placed, ObjectId from);
