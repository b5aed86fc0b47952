// Script classes. A class is a Lua table that holds only the script's own members. The engine's data about it is in a
// ScriptClass, which lives as long as the table.
#pragma once

#include "callbacks.h"
#include "model.h"

// A ScriptClass's user values.
typedef enum ClassValue {
  CLASS_TABLE = 1,
  CLASS_DEFAULTS,
  CLASS_PREPARE,   // see class_make_builtin
  CLASS_METATABLE, // of an enabled, living `self`, which finds its members through tables alone
  CLASS_DISABLED_METATABLE,
  CLASS_DESTROYED_METATABLE,
} ClassValue;

typedef struct ScriptClass {
  char name[64]; // the variable that it was assigned to, or failing that its file
  bool is_system;
  bool is_builtin;
  bool callbacks_known;              // `callbacks` is up to date
  unsigned callbacks;                // a bit for each Callback that it defines
  int site;                          // of the call that gave it its defaults; see call_sites.h
  uint64_t lineage;                  // shared by a class and its copies, whose instances can replace each other
  int first_instance, last_instance; // slots, or 0
} ScriptClass;

// Every `self` inherits the methods.
void classes_open(lua_State *L, const luaL_Reg *methods);
// Pushes the table of all classes, which maps each to its ScriptClass.
void classes_push_all(lua_State *L);

// Pushes a class with no members.
void class_push_new(lua_State *L, const char *name, bool is_system, uint64_t lineage);
// Gives the class the defaults and callbacks in the table that `Component` or `System`, named by `what`, was called
// with. The indices are absolute.
void class_define(lua_State *L, int class, int given, const char *what);

// NULL unless the value is a class.
ScriptClass *class_at(lua_State *L, int index);
// Pushes a user value of the class at `index`, and returns its type.
int class_push(lua_State *L, int index, ClassValue value);

// Brings `callbacks` up to date, and warns of likely mistakes in the class's methods.
void class_find_callbacks(lua_State *L, int index);

// Makes the class at an absolute index a built-in global, whose instances get onReload after every reload. Pops a
// function, which is later called to validate each description's table and returns the table to use.
void class_make_builtin(lua_State *L, int index, const char *name);

// Raises if the key at `index` is a name under which a script cannot keep data.
void class_refuse_reserved(lua_State *L, int index, const char *owner);
