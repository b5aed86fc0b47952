// The functions shared by the files that fill an InspectorModel.
#pragma once

#include "game_inspect.h"
#include "model/model.h"

// Adds a row beneath the one at `parent`, and takes ownership of `label`. The pointer is valid until another is added.
InspectorRow *inspector_model_add(InspectorModel *model, int parent, char *label, bool editable);
bool inspector_model_is_toggled(const InspectorModel *model, const InspectorRow *row);

// Each gives a new row its value.
void row_show_boolean(InspectorRow *row, bool value);
void row_show_vector(InspectorRow *row, Coordinates vector);
void row_show_string(InspectorRow *row, const char *bytes, size_t length);
void row_show_object(InspectorRow *row, const Scene *scene, ObjectId object);
void row_show_component(InspectorRow *row, lua_State *L, ComponentId component);
// These two take ownership of the text.
void row_show_literal(InspectorRow *row, char *lua);
void row_show_opaque(InspectorRow *row, char *text);
// Frees the row's strings, except its value as Lua, which it returns.
char *row_release(InspectorRow *row);

void inspector_model_add_property(InspectorModel *model, int heading, lua_State *L, const Property *property,
                                  Value value);
// Adds the fields of the script's `self`.
void inspector_model_add_fields(InspectorModel *model, int heading, lua_State *L, int slot);
// The value on top of the stack as Lua, or NULL if it is a table or has no literal.
char *literal_of_lua_value(lua_State *L);

// If the number is exactly a float, returns the shortest decimal that rounds to that float: 0.3 for 0.30000001192. Any
// other number is returned unchanged.
double shortest_if_float(double number);
