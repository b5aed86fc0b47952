// How an edited class reaches its instances.
//
// Reloader.class_edits remembers what each class was like before the reload. Its keys are the classes that were made
// again in place, and the `self` of each script that has gone over to another class.
#pragma once

#include "reloader.h"

// Each takes a class's Definition at an absolute index.

// Empties the class, for its file to fill again.
void class_reload_reopen(Reloader *reloader, lua_State *L, int definition);
// Brings DEFINITION_MEMBERS up to date with the data that the class has now, and pushes it.
void class_reload_push_live_members(lua_State *L, int definition);
// Notes that each of its instances is about to become one of its successor, whose Definition is at the second index.
void class_reload_note_succession(Reloader *reloader, lua_State *L, int definition, int successor);

// Gives each script the edits to its class's defaults. It pushes the list that defaults_resolve takes, and then the
// list that class_reload_call_scripts takes.
void class_reload_update_scripts(Reloader *reloader, lua_State *L);
// Calls `onReload` on each `self` in the list at an absolute index.
void class_reload_call_scripts(lua_State *L, int list);
// Calls `onReload` on the scripts of built-in classes only, which makes each Tilemap read its files again.
void class_reload_call_builtin_scripts(lua_State *L);
