// `Component` and `System`, which make script classes, and the methods that every `self` has.
#include "api.h"
#include "model/handles.h"
#include "model/instances.h"
#include "model/self_metatables.h"
#include "model/timers.h"
#include "model/tweens.h"
#include "model/types.h"
#include "reload/definitions.h"

static int script_get_component(lua_State *L) {
  const Instance *instance = instance_at(L, script_receiver(L, "getComponent", ACCESS_READ));
  if (instance->class->is_system) vm_error(L, "getComponent: a System is on no object; see Scene.getComponents");
  if (!type_push_first(L, type_check(L, 2, "getComponent"), component_object(scene_of(L), instance->component)))
    lua_pushnil(L);
  return 1;
}

// For a built-in type, and a component that has a handle already.
static int get_known_component(lua_State *L, ValueHead *slots, int count) {
  const TypeHandle *type = count == 2 ? value_to_tagged(slots + 2, TAG_TYPE) : NULL;
  int slot = type ? instance_guess_slot(L, slots + 1) : 0;
  if (!slot || id_is_none(instance_at(L, slot)->component)) return NO_SHORTCUT;
  ComponentId id = component_sibling_of_type(scene_of(L), instance_at(L, slot)->component, type->type);
  const ValueHead *handle = id_is_none(id) ? NULL : component_peek_handle(L, id);
  if (!handle) return NO_SHORTCUT;
  slot_set(slots, handle);
  return 1;
}

static int script_destroy(lua_State *L) {
  int slot = script_receiver(L, "destroy", ACCESS_ANY);
  if (slot && !instance_at(L, slot)->destroyed) instance_destroy(L, slot);
  return 0;
}

static int script_after(lua_State *L) { return timer_start(L, script_receiver(L, "after", ACCESS_EDIT), TIMER_ONCE); }
static int script_every(lua_State *L) {
  return timer_start(L, script_receiver(L, "every", ACCESS_EDIT), TIMER_REPEATING);
}
static int script_run(lua_State *L) { return timer_start(L, script_receiver(L, "run", ACCESS_EDIT), TIMER_COROUTINE); }
static int script_tween(lua_State *L) { return tween_start(L, script_receiver(L, "tween", ACCESS_EDIT)); }

const luaL_Reg script_methods[] = {{"getComponent", script_get_component},
                                   {"destroy", script_destroy},
                                   {"after", script_after},
                                   {"every", script_every},
                                   {"run", script_run},
                                   {"tween", script_tween},
                                   {NULL, NULL}};

static int make_class(lua_State *L, const char *what, DefinitionKind kind) {
  enum { GIVEN = 1, CLASS };
  if (lua_isnone(L, GIVEN)) lua_newtable(L);
  check_table(L, GIVEN, what);
  lua_settop(L, GIVEN);
  definitions_push_value(vm_context(L), L, kind);
  class_define(L, CLASS, GIVEN, what);
  return 1;
}

static int make_component_class(lua_State *L) { return make_class(L, "Component", DEFINES_COMPONENT); }
static int make_system_class(lua_State *L) { return make_class(L, "System", DEFINES_SYSTEM); }

void script_open(lua_State *L, struct Reloader *reloader) {
  static const luaL_Reg functions[] = {
      {"Component", make_component_class}, {"System", make_system_class}, {NULL, NULL}};
  lua_pushglobaltable(L);
  vm_set_functions_with(L, functions, reloader);
  lua_pop(L, 1);
  shortcuts_add_calls(L, (const CallShortcut[]){{script_get_component, get_known_component}, {0}});
}
