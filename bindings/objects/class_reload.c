#include "objects/class_reload.h"

#include "objects/descriptions.h"
#include "objects/instances.h"
#include "objects/objects.h"
#include "objects/patch.h"
#include "objects/plain_data.h"
#include "objects/rosters.h"
#include "objects/source_text.h"
#include "vm/modules.h"

static ScriptClass *class_in_list(lua_State *L, int list, int position) {
  lua_rawgeti(L, list, position);
  ScriptClass *class = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return class;
}

// The list is on top of the stack. A class whose name is gone from the file is taken to have been renamed.
static int find_former(lua_State *L, const ScriptClass *head) {
  int count = (int)lua_rawlen(L, -1), renamed = 0;
  for (int position = 1; position <= count; position++) {
    const ScriptClass *class = class_in_list(L, -1, position);
    if (class->run == head->run || class->is_system != head->is_system) continue;
    if (strcmp(class->name, head->name) == 0) return position;
    if (!renamed && !source_assigns(L, modules_loading_file(L), class->name)) renamed = position;
  }
  return renamed;
}

bool class_reload_push_former(lua_State *L, const ScriptClass *head) {
  if (!vm_of(L)->reloading || !modules_loading_file(L)) return false;
  int top = lua_gettop(L);
  vm_push_string(L, modules_loading_file(L));
  int position = stored_get(L, STORED_FORMER_CLASSES, -1) == LUA_TNIL ? 0 : find_former(L, head);
  if (position) {
    lua_rawgeti(L, -1, position);
    lua_replace(L, top + 1);
    *(ScriptClass *)lua_touserdata(L, top + 1) = *head;
    lua_getiuservalue(L, top + 1, CLASS_DEFAULTS);
    lua_setiuservalue(L, top + 1, CLASS_FORMER_DEFAULTS);
    lua_getiuservalue(L, top + 1, CLASS_TABLE);
    for (lua_pushnil(L); lua_next(L, -2);) {
      lua_pop(L, 1);
      lua_pushnil(L);
      plain_set_keeping_key(L, -3);
    }
  }
  lua_settop(L, position ? top + 1 : top);
  return position;
}

void class_reload_note(lua_State *L, int index) {
  if (!modules_loading_file(L)) return;
  vm_push_string(L, modules_loading_file(L));
  // The list of an earlier run is replaced.
  if (stored_get(L, STORED_FILE_CLASSES, -1) == LUA_TNIL || lua_getfield(L, -1, "run") == LUA_TNIL ||
      lua_tointeger(L, -1) != modules_loading_run(L)) {
    lua_settop(L, index + 1);
    lua_createtable(L, 1, 1);
    lua_pushinteger(L, modules_loading_run(L));
    lua_setfield(L, -2, "run");
  }
  lua_settop(L, index + 2);
  lua_pushvalue(L, index);
  list_append(L, -2);
  stored_put(L, STORED_FILE_CLASSES);
}

void objects_reload_begin(lua_State *L) {
  lua_newtable(L);
  stored_push(L, STORED_FILE_CLASSES);
  for (lua_pushnil(L); lua_next(L, -2);) plain_set_keeping_key(L, -4);
  lua_pop(L, 1);
  stored_set(L, STORED_FORMER_CLASSES);
}

// Pushes table[key], or nil if there is no table.
static int push_entry(lua_State *L, int table, int key) {
  if (lua_isnil(L, table)) {
    lua_pushnil(L);
    return LUA_TNIL;
  }
  lua_pushvalue(L, key);
  return lua_rawget(L, table);
}

// Returns whether the instance's class was reloaded.
static bool merge_defaults(lua_State *L, int slot) {
  int self = lua_gettop(L) + 1, description = self + 1, class = self + 2;
  int described = self + 3, former = self + 4, defaults = self + 5, key = self + 6;
  stored_get_at(L, STORED_SELVES, slot);
  stored_get_at(L, STORED_SCRIPT_ORIGINS, slot);
  lua_getiuservalue(L, description, DESCRIPTION_SOURCE);
  lua_getiuservalue(L, description, DESCRIPTION_VALUES);
  bool reloaded = class_push(L, class, CLASS_FORMER_DEFAULTS) != LUA_TNIL;
  class_push(L, class, CLASS_DEFAULTS);
  for (lua_pushnil(L); reloaded && lua_next(L, defaults); lua_settop(L, key)) {
    if (push_entry(L, described, key) != LUA_TNIL) continue;
    push_entry(L, self, key);
    bool is_new = push_entry(L, former, key) == LUA_TNIL;
    if (!is_new && (!plain_equal(L, -2, -1) || plain_equal(L, key + 1, -1))) continue;
    lua_settop(L, key + 1);
    plain_copy(L);
    plain_set_keeping_key(L, self);
  }
  lua_settop(L, self - 1);
  return reloaded;
}

static void forget_former_defaults(lua_State *L) {
  stored_push(L, STORED_CLASSES);
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    lua_pushnil(L);
    lua_setiuservalue(L, -2, CLASS_FORMER_DEFAULTS);
  }
  lua_pop(L, 1);
}

void objects_reload_finish(lua_State *L) {
  lua_newtable(L);
  for (int slot = instance_next(L, 0); slot; slot = instance_next(L, slot)) {
    if (!merge_defaults(L, slot)) continue;
    stored_get_at(L, STORED_SELVES, slot);
    list_append(L, -2);
  }
  forget_former_defaults(L);
  rosters_rebuild(L);
  patch_after_reload(L);
  for (int i = 1; lua_rawgeti(L, -1, i) != LUA_TNIL; i++, lua_pop(L, 1)) {
    int slot = instance_slot(L, -1);
    if (slot && !instance_at(L, slot)->destroyed) instance_call(L, slot, CALLBACK_RELOAD, 0);
  }
  lua_pop(L, 2);
  lua_newtable(L);
  stored_set(L, STORED_FORMER_CLASSES);
}
