// Loads scripts/lib/show.lua, and gives it the function that lists the contents of objects, components and scripts.
#include "show.h"

#include "model/handles.h"
#include "model/instances.h"
#include "vm/read_only.h"

extern const unsigned char show_lua[];
extern const size_t show_lua_size;

static void push_title(lua_State *L, const char *type_name, ComponentId id) {
  const Scene *scene = scene_of(L);
  ObjectId owner = component_exists(scene, id) ? component_object(scene, id) : NO_OBJECT;
  if (id_is_none(owner)) {
    vm_push_string(L, type_name);
  } else {
    lua_pushfstring(L, "%s on '%s'", type_name, object_name(scene, owner));
  }
}

// Pushes a table of the properties of the handle that is the first argument.
static void push_properties(lua_State *L, PropertyTable properties) {
  lua_newtable(L);
  for (int i = 0; i < properties.count; i++) {
    vm_push_string(L, properties.items[i].name);
    lua_pushvalue(L, -1);
    lua_gettable(L, 1);
    lua_rawset(L, -3);
  }
}

static int examine_object(lua_State *L, ObjectId id) {
  const Scene *scene = scene_of(L);
  if (!object_alive(scene, id)) return 0;
  luaL_tolstring(L, 1, NULL);
  push_properties(L, object_property_table(scene, id));
  for (ComponentId component = component_first(scene, id); !id_is_none(component);
       component = component_next(scene, component)) {
    component_push(L, component);
    table_append(L, -2);
  }
  return 2;
}

static int examine_component(lua_State *L, const ComponentHandle *handle) {
  const ComponentType *type = handle->type;
  if (!component_alive(scene_of(L), handle->id)) {
    lua_pushfstring(L, "%s (destroyed)", type->name);
    return 1;
  }
  push_title(L, type->singleton_name ? type->singleton_name : type->name, handle->id);
  push_properties(L, type->properties);
  return 2;
}

static int examine(lua_State *L) {
  const ObjectHandle *object = vm_to_tagged(L, 1, TAG_OBJECT);
  if (object) return examine_object(L, object->id);
  const ComponentHandle *component = component_handle(L, 1);
  if (component) return examine_component(L, component);
  if (!lua_istable(L, 1)) return 0;
  int slot = instance_slot(L, 1);
  slot ? push_title(L, instance_at(L, slot)->class->name, instance_at(L, slot)->component) : lua_pushnil(L);
  lua_pushvalue(L, 1);
  read_only_unwrap(L, -1);
  return 2;
}

RegistryKey show_open(lua_State *L) {
  if (luaL_loadbufferx(L, (const char *)show_lua, show_lua_size, "=show", "t") != LUA_OK) lua_error(L);
  vm_push_function(L, examine);
  lua_call(L, 1, 1);
  return registry_add(L);
}

void show_values(lua_State *L, RegistryKey show, int count) {
  luaL_checkstack(L, 2, "too many values to show");
  registry_push(L, show);
  lua_insert(L, -count - 1);
  lua_call(L, count, 1);
}
