// What the game's glue asks of the object model: descriptions, live objects, script components and their dispatch.
// Each function that takes a lua_State runs in protected mode, and may raise. The errors of callbacks are not raised,
// but given to vm_report_error.
#pragma once

#include "vm/vm.h"

// Defines the globals (Scene with its params, GameObject, Component, Time and the rest) and sets Vm.objects.
void object_model_open(lua_State *L);

// Pops a Scene description or a scene file's path, and makes that scene live at once in place of the current one.
void object_model_load(lua_State *L);

// Runs one tick, and then any Scene.load or Scene.restart asked for. The scene already has the tick's input.
void object_model_tick(lua_State *L);

// A reload is `begin`, then modules_run_file for each changed file, then `finish`, which merges defaults and calls
// onReload. In between, Component and System give back the classes that the file made before. If anything fails, the
// game goes back to a snapshot from before `begin`.
void object_model_reload_begin(lua_State *L);
void object_model_reload_finish(lua_State *L);

// Adds the plain data on each `self`. Not protected: it allocates nothing in the VM, and so cannot raise.
uint64_t object_model_hash(lua_State *L, uint64_t hash);
