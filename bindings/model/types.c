#include "types.h"

#include "descriptions.h"
#include "handles.h"
#include "instances.h"

// A singleton such as Camera is its own type.
static const ComponentType *builtin_at(lua_State *L, int index) {
  const TypeHandle *handle = vm_to_tagged(L, index, TAG_TYPE);
  if (handle) return handle->type;
  const ComponentHandle *component = component_handle(L, index);
  return component && component->type->singleton_name ? component->type : NULL;
}

TypeQuery type_check(lua_State *L, int index, const char *what) {
  const ComponentType *builtin = builtin_at(L, index);
  const ScriptClass *class = builtin ? NULL : class_at(L, index);
  if (!builtin && !class) type_error(L, index, what, "a type such as Rigidbody2D or a script's class");
  return (TypeQuery){builtin, class};
}

bool type_matches(lua_State *L, TypeQuery query, ComponentId id) {
  const Scene *scene = scene_of(L);
  if (query.builtin) return component_is(scene, id, query.builtin);
  return component_type(scene, id) == &script_type && instance_at(L, script_slot(scene, id))->class == query.class;
}

static ComponentId first_match(lua_State *L, TypeQuery query, ComponentId id) {
  while (!id_is_none(id) && !type_matches(L, query, id)) id = component_next(scene_of(L), id);
  return id;
}

bool type_push_first(lua_State *L, TypeQuery query, ObjectId object) {
  ComponentId id = first_match(L, query, component_first(scene_of(L), object));
  if (!id_is_none(id)) component_push(L, id);
  return !id_is_none(id);
}

void type_append_all(lua_State *L, TypeQuery query, ObjectId object) {
  ComponentId id = first_match(L, query, component_first(scene_of(L), object));
  for (; !id_is_none(id); id = first_match(L, query, component_next(scene_of(L), id))) {
    component_push(L, id);
    table_append(L, -2);
  }
}

static int type_call(lua_State *L) {
  const ComponentType *type = builtin_at(L, 1);
  if (!type->hooks) vm_error(L, "%s matches several types of component, and cannot be made itself", type->name);
  description_make_builtin(L, type, 2);
  return 1;
}

static int refuse_member(lua_State *L) {
  const char *name = builtin_at(L, 1)->name;
  vm_error(L, "%s is a type, and has no '%s'; a live one comes from getComponent(%s)", name, luaL_tolstring(L, 2, NULL),
           name);
}

static int type_to_string(lua_State *L) {
  vm_push_string(L, builtin_at(L, 1)->name);
  return 1;
}

static void open_singleton(lua_State *L, const ComponentType *type) {
  if (type->listed || type == &scene_settings_type) {
    component_push_metatable(L, type);
    vm_push_function(L, type_call);
    lua_setfield(L, -2, "__call");
    lua_pop(L, 1);
  }
  component_push(L, singleton_id(scene_of(L), type));
  lua_setglobal(L, type->singleton_name);
}

void types_open(lua_State *L) {
  static const luaL_Reg metamethods[] = {{"__call", type_call},
                                         {"__index", refuse_member},
                                         {"__newindex", refuse_member},
                                         {"__tostring", type_to_string},
                                         {NULL, NULL}};
  vm_new_metatable(L, "type", metamethods);
  for (const ComponentType *const *type = builtin_types(); *type; type++) {
    if ((*type)->singleton_name) open_singleton(L, *type);
    if ((*type)->singleton_name && strcmp((*type)->singleton_name, (*type)->name) == 0) continue;
    *(TypeHandle *)lua_newuserdatauv(L, sizeof(TypeHandle), 0) = (TypeHandle){TAG_TYPE, *type};
    lua_pushvalue(L, -2);
    lua_setmetatable(L, -2);
    lua_setglobal(L, (*type)->name);
  }
  lua_pop(L, 1);
}
