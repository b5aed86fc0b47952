#include "class_reload.h"

#include "edited_defaults.h"
#include "model/instances.h"
#include "model/tables.h"
#include "signature.h"
#include "vm/notice.h"

// A reload does not call these again.
static const Callback startup_callbacks[] = {CALLBACK_AWAKE, CALLBACK_START};

// A userdata, which holds how the class was before.
typedef struct ClassEdit {
  uint64_t startup_code[COUNT_OF(startup_callbacks)];
  const Definition *now;
} ClassEdit;

enum { EDIT_FORMER_DEFAULTS = 1, EDIT_DEFINITION };

static void push_edit(lua_State *L, int before, int now) {
  const Definition *former = lua_touserdata(L, before);
  ClassEdit *edit = lua_newuserdatauv(L, sizeof *edit, EDIT_DEFINITION);
  for (size_t i = 0; i < COUNT_OF(startup_callbacks); i++)
    edit->startup_code[i] = signature_method(former->signature, callback_names[startup_callbacks[i]]);
  edit->now = lua_touserdata(L, now);
  lua_pushvalue(L, now);
  lua_setiuservalue(L, -2, EDIT_DEFINITION);
  lua_getiuservalue(L, before, DEFINITION_VALUE);
  if (class_push(L, -1, CLASS_DEFAULTS) != LUA_TTABLE) {
    lua_pop(L, 1);
    lua_newtable(L);
  }
  lua_setiuservalue(L, -3, EDIT_FORMER_DEFAULTS);
  lua_pop(L, 1);
}

void class_reload_push_live_members(lua_State *L, int definition) {
  int members = lua_gettop(L) + 1, class = members + 1, key = members + 2;
  if (lua_getiuservalue(L, definition, DEFINITION_MEMBERS) != LUA_TTABLE) return;
  lua_getiuservalue(L, definition, DEFINITION_VALUE);
  table_clear(L, members);
  for (lua_pushnil(L); lua_next(L, class); lua_pop(L, 1))
    if (!lua_isfunction(L, key + 1)) table_put(L, members, key, key + 1);
  lua_settop(L, members);
}

void class_reload_reopen(Reloader *reloader, lua_State *L, int definition) {
  int class = lua_gettop(L) + 1;
  lua_getiuservalue(L, definition, DEFINITION_VALUE);
  class_reload_push_live_members(L, definition);
  table_clear(L, class);
  class_at(L, class)->callbacks_known = false;
  if (registry_get(L, reloader->class_edits, class) == LUA_TNIL) {
    lua_pushvalue(L, class);
    push_edit(L, definition, definition);
    registry_put(L, reloader->class_edits);
  }
  lua_settop(L, class - 1);
}

void class_reload_note_succession(Reloader *reloader, lua_State *L, int definition, int successor) {
  int class = lua_gettop(L) + 1, edit = class + 1;
  lua_getiuservalue(L, definition, DEFINITION_VALUE);
  // If the class has also been made again in place, that edit knows what its instances came from.
  if (registry_get(L, reloader->class_edits, class) == LUA_TNIL) {
    lua_pop(L, 1);
    push_edit(L, definition, successor);
  }
  ((ClassEdit *)lua_touserdata(L, edit))->now = lua_touserdata(L, successor);
  lua_pushvalue(L, successor);
  lua_setiuservalue(L, edit, EDIT_DEFINITION);
  lua_pushvalue(L, class);
  lua_pushnil(L);
  registry_put(L, reloader->class_edits);
  for (int slot = class_at(L, class)->first_instance; slot; slot = instance_at(L, slot)->next) {
    instance_push_self(L, slot);
    lua_pushvalue(L, edit);
    registry_put(L, reloader->class_edits);
  }
  lua_settop(L, class - 1);
}

static void explain_startup(lua_State *L, const Instance *instance, const ClassEdit *edit) {
  for (size_t i = 0; i < COUNT_OF(startup_callbacks); i++) {
    const char *name = callback_names[startup_callbacks[i]];
    uint64_t code = signature_method(edit->now->signature, name);
    bool has_run = startup_callbacks[i] == CALLBACK_AWAKE ? instance->had_awake : instance->had_start;
    if (code && code != edit->startup_code[i] && has_run)
      vm_notice(L, "%s:%s has already run, so the change reaches only new instances; use onReload, or restart",
                instance->class->name, name);
  }
}

void class_reload_update_scripts(Reloader *reloader, lua_State *L) {
  int unresolved = table_new(L), edited = table_new(L), self = edited + 1, class = edited + 2, edit = edited + 3;
  for (int slot = instance_next(L, 0); slot; slot = instance_next(L, slot), lua_settop(L, edited)) {
    instance_push_self(L, slot);
    instance_push_class(L, slot);
    if (registry_get(L, reloader->class_edits, self) == LUA_TNIL) {
      lua_pop(L, 1);
      registry_get(L, reloader->class_edits, class);
    }
    if (!lua_isnil(L, edit)) {
      lua_getiuservalue(L, edit, EDIT_FORMER_DEFAULTS);
      defaults_merge(L, slot, edit + 1, unresolved);
      explain_startup(L, instance_at(L, slot), lua_touserdata(L, edit));
    } else if (!instance_at(L, slot)->class->is_builtin) {
      continue;
    }
    lua_pushvalue(L, self);
    table_append(L, edited);
  }
}

void class_reload_call_scripts(lua_State *L, int list) {
  for (int i = 1; lua_rawgeti(L, list, i) != LUA_TNIL; i++, lua_pop(L, 1)) {
    int slot = instance_slot(L, -1);
    if (slot && !instance_at(L, slot)->destroyed) instance_call(L, slot, CALLBACK_RELOAD, 0);
  }
  lua_pop(L, 1);
}

void class_reload_call_builtin_scripts(lua_State *L) {
  int list = table_new(L);
  for (int slot = instance_next(L, 0); slot; slot = instance_next(L, slot)) {
    if (!instance_at(L, slot)->class->is_builtin) continue;
    instance_push_self(L, slot);
    table_append(L, list);
  }
  class_reload_call_scripts(L, list);
  lua_pop(L, 1);
}
