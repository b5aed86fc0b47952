#include "classes.h"

#include "call_sites.h"
#include <ctype.h>
#include <limits.h>
#include <stdio.h>

#include "descriptions.h"
#include "dispatch.h"
#include "plain_data.h"
#include "self_metatables.h"
#include "vm/source_text.h"

typedef struct Classes {
  RegistryKey all;                 // class -> ScriptClass, with weak keys
  RegistryKey metatable;           // of a class
  RegistryKey tweenless_metatable; // of a class that uses `tween` as a field, and so does not inherit the method
  RegistryKey reserved_names;      // name that `self` cannot use for data -> what it is reserved for
} Classes;

static Classes *classes_of(lua_State *L) { return model_of(L)->classes; }

void classes_push_all(lua_State *L) { registry_push(L, classes_of(L)->all); }

ScriptClass *class_at(lua_State *L, int index) {
  if (stack_at(L, index)->tag != VALUE_TABLE) return NULL;
  registry_get(L, classes_of(L)->all, index);
  ScriptClass *class = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return class;
}

int class_push(lua_State *L, int index, ClassValue value) {
  registry_get(L, classes_of(L)->all, index);
  int type = lua_getiuservalue(L, -1, value);
  lua_replace(L, -2);
  return type;
}

void class_refuse_reserved(lua_State *L, int index, const char *owner) {
  if (registry_get(L, classes_of(L)->reserved_names, index) != LUA_TNIL)
    vm_error(L, "%s: cannot keep data under '%s', which is the name of %s", owner, lua_tostring(L, index),
             lua_tostring(L, -1));
  lua_pop(L, 1);
}

// Warns if a class defines both `start` and `Start`, say: they are one callback, so only one is called. The method's
// name is at index `key`, and the method above it.
static void warn_if_defined_twice(lua_State *L, int table, int key, Callback callback) {
  const char *name = lua_tostring(L, key);
  if (!isupper((unsigned char)name[0])) return;
  if (lua_getfield(L, table, callback_names[callback]) == LUA_TFUNCTION && !lua_rawequal(L, -1, key + 1)) {
    ScriptPlace place = vm_function_place(L, key + 1);
    vm_advise(L, &place,
              lua_pushfstring(L, "%s has both '%s' and '%s', and only the one that is defined last is called",
                              class_at(L, table)->name, callback_names[callback], name));
  }
  lua_settop(L, key + 1);
}

// `gameObject` is an ordinary field of `self`, so assigning it runs no metamethod. The mistake can be found only by
// scanning the source text.
static void warn_if_game_object_assigned(lua_State *L, FunctionText method) {
  ScriptPlace place = {.line = code_find_assignment_to_self(method.code, method.lines, "gameObject")};
  if (!place.line) return;
  snprintf(place.file, sizeof place.file, "%s", method.file);
  vm_advise(L, &place,
            "assigning self.gameObject does not move the script to another object, and hides its own; use a field of "
            "another name");
}

// The name of a method and the method are on top of the stack.
static void warn_of_mistakes(lua_State *L, int table, const ScriptClass *class) {
  const char *name = lua_tostring(L, -2);
  FunctionText method = source_text_of_function(L, -1);
  warn_if_game_object_assigned(L, method);
  if (callback_named(name) < CALLBACK_COUNT) {
    warn_if_defined_twice(L, table, lua_gettop(L) - 1, callback_named(name));
    return;
  }
  const char *meant = callback_meant_by(name, class->callbacks);
  if (!meant || code_uses_method(method.code, name)) return;
  ScriptPlace place = vm_function_place(L, -1);
  vm_warn(L, &place, "the engine never calls %s:%s; did you mean '%s'?", class->name, name, meant);
}

// Release 0.1.0 had no self:tween, so a script may have a field of that name, and expect nil while it is unset.
static bool uses_tween_as_field(lua_State *L, int method) {
  const char *code = source_text_of_function(L, method).code;
  if (!strstr(code, ".tween") || !code_uses_on_self(code, ".", "tween")) return false;
  if (!code_uses_on_self(code, ":", "tween")) return true;
  int line = code_find_assignment_to_self(code, (LineRange){1, INT_MAX}, "tween");
  if (!line) return false;
  ScriptPlace place = vm_function_place(L, method);
  place.line = line;
  vm_advise(L, &place, "assigning self.tween hides the method self:tween; use a field of another name");
  return false;
}

static void choose_metatable(lua_State *L, int index) {
  int top = lua_gettop(L);
  bool has_field = class_push(L, index, CLASS_DEFAULTS) == LUA_TTABLE && lua_getfield(L, -1, "tween") != LUA_TNIL;
  for (lua_pushnil(L); !has_field && lua_next(L, index); lua_pop(L, 1)) has_field = uses_tween_as_field(L, -1);
  registry_push(L, has_field ? classes_of(L)->tweenless_metatable : classes_of(L)->metatable);
  lua_setmetatable(L, index);
  lua_settop(L, top);
}

void class_find_callbacks(lua_State *L, int index) {
  index = lua_absindex(L, index);
  ScriptClass *class = class_at(L, index);
  if (class->callbacks_known) return;
  class->callbacks_known = true;
  class->callbacks = 0;
  for (Callback callback = 0; callback < CALLBACK_COUNT; callback++, lua_pop(L, 1))
    if (lua_getfield(L, index, callback_names[callback]) != LUA_TNIL) class->callbacks |= 1U << callback;
  vm_reserve_stack(L, LUA_MINSTACK);
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1))
    if (lua_type(L, -2) == LUA_TSTRING && lua_isfunction(L, -1)) warn_of_mistakes(L, index, class);
  choose_metatable(L, index);
}

// A function may take the name of one of the engine's methods, which it then overrides.
static void define_member(lua_State *L, int table, int key) {
  ScriptClass *class = class_at(L, table);
  if (!lua_isfunction(L, key + 1) && !lua_isnil(L, key + 1)) class_refuse_reserved(L, key, class->name);
  if (lua_isfunction(L, key + 1) && lua_type(L, key) == LUA_TSTRING) {
    Callback callback = callback_named(lua_tostring(L, key));
    if (callback < CALLBACK_COUNT) {
      warn_if_defined_twice(L, table, key, callback);
      vm_push_string(L, callback_names[callback]);
      lua_pushvalue(L, key + 1);
      lua_rawset(L, table);
    }
    if (class->callbacks_known) dispatch_invalidate(L);
    class->callbacks_known = false;
  }
  plain_set_keeping_key(L, table);
}

static int class_assign(lua_State *L) {
  define_member(L, 1, 2);
  return 0;
}

// Creates the metatables for instances of the ScriptClass at index `record`, whose class table is at index `table`.
static void set_metatables(lua_State *L, int record, int table) {
  for (ClassValue which = CLASS_METATABLE; which <= CLASS_DESTROYED_METATABLE; which++) {
    self_push_new_metatable(L, table, ((const ScriptClass *)lua_touserdata(L, record))->name, which);
    lua_setiuservalue(L, record, which);
  }
}

void class_make_builtin(lua_State *L, int index, const char *name) {
  ScriptClass *class = class_at(L, index);
  class->is_builtin = true;
  snprintf(class->name, sizeof class->name, "%s", name);
  registry_get(L, classes_of(L)->all, index);
  lua_insert(L, -2);
  lua_setiuservalue(L, -2, CLASS_PREPARE);
  set_metatables(L, lua_gettop(L), index);
  lua_pop(L, 1);
  lua_pushvalue(L, index);
  lua_setglobal(L, name);
}

static int class_call(lua_State *L) {
  if (class_at(L, 1)->is_builtin) {
    lua_settop(L, 2);
    class_push(L, 1, CLASS_PREPARE);
    lua_insert(L, 2);
    lua_call(L, 1, 1);
  }
  description_make_script(L, 1, 2);
  return 1;
}

static int class_to_string(lua_State *L) {
  vm_push_string(L, class_at(L, 1)->name);
  return 1;
}

void class_push_new(lua_State *L, const char *name, bool is_system, uint64_t lineage) {
  ScriptClass *class = lua_newuserdatauv(L, sizeof *class, CLASS_DESTROYED_METATABLE);
  *class = (ScriptClass){.is_system = is_system, .lineage = lineage};
  snprintf(class->name, sizeof class->name, "%s", name);
  int record = lua_gettop(L), table = record + 1;
  lua_newtable(L);
  registry_push(L, classes_of(L)->metatable);
  lua_setmetatable(L, table);
  set_metatables(L, record, table);
  lua_pushvalue(L, table);
  lua_setiuservalue(L, record, CLASS_TABLE);
  lua_pushvalue(L, table);
  lua_rotate(L, record, -1);
  registry_put(L, classes_of(L)->all);
}

static bool is_method_entry(lua_State *L, int key) {
  if (!lua_isfunction(L, key + 1) || lua_type(L, key) != LUA_TSTRING) return false;
  return callback_named(lua_tostring(L, key)) < CALLBACK_COUNT;
}

void class_define(lua_State *L, int class, int given, const char *what) {
  class_at(L, class)->site = call_sites_note(model_of(L)->call_sites, L);
  registry_get(L, classes_of(L)->all, class);
  lua_newtable(L);
  int defaults = lua_gettop(L), record = defaults - 1, key = defaults + 1;
  for (lua_pushnil(L); lua_next(L, given);) {
    if (lua_type(L, key) != LUA_TSTRING) vm_error(L, "%s: every default needs a name, as in { speed = 1 }", what);
    if (is_method_entry(L, key)) {
      define_member(L, class, key);
      continue;
    }
    class_refuse_reserved(L, key, class_at(L, class)->name);
    plain_copy(L);
    plain_set_keeping_key(L, defaults);
  }
  lua_setiuservalue(L, record, CLASS_DEFAULTS);
  lua_pop(L, 1);
}

// Pops a name, and reserves it.
static void reserve(lua_State *L, const char *use) {
  vm_push_string(L, use);
  registry_put(L, classes_of(L)->reserved_names);
}

static void reserve_names(lua_State *L, int base) {
  for (Callback callback = 0; callback < CALLBACK_COUNT; callback++) {
    const char *name = callback_names[callback];
    vm_push_string(L, name);
    reserve(L, "a callback");
    lua_pushfstring(L, "%c%s", toupper(name[0]), name + 1);
    reserve(L, "a callback");
  }
  for (lua_pushnil(L); lua_next(L, base); lua_pop(L, 1)) {
    lua_pushvalue(L, -2);
    reserve(L, lua_isfunction(L, -2) ? "one of the engine's methods" : "one of the engine's properties");
  }
  lua_pushliteral(L, "gameObject");
  reserve(L, "one of the engine's properties");
}

// Pushes a metatable for classes, and above it the table that they inherit from.
static void push_class_metatable(lua_State *L, const luaL_Reg *methods) {
  static const luaL_Reg metamethods[] = {
      {"__call", class_call}, {"__newindex", class_assign}, {"__tostring", class_to_string}, {NULL, NULL}};
  vm_new_metatable(L, "class", metamethods);
  self_push_new_base(L, methods);
}

void classes_open(lua_State *L, const luaL_Reg *methods) {
  Classes *classes = model_of(L)->classes = arena_alloc(arena_of(L), sizeof *classes);
  classes->all = registry_add_weak_table(L);
  classes->reserved_names = registry_add_table(L);
  push_class_metatable(L, methods);
  lua_pushnil(L);
  lua_setfield(L, -2, "tween");
  reserve_names(L, lua_gettop(L));
  lua_setfield(L, -2, "__index");
  classes->tweenless_metatable = registry_add(L);
  push_class_metatable(L, methods);
  lua_setfield(L, -2, "__index");
  classes->metatable = registry_add(L);
}
