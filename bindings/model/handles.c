#include "handles.h"

#include "instances.h"
#include "unknown_keys.h"
#include "values.h"
#include "vm/read_only.h"
#include "vm/suggest.h"

typedef struct Handles {
  const TypeApi *const *type_apis;
  RegistryKey objects;              // by the index of the id, plus 1
  RegistryKey components;           // likewise; a script's entry is its `self`
  RegistryKey object_metatables[2]; // by `is_3d`
  RegistryKey component_metatables; // by position in builtin_types, plus 1
} Handles;

static Handles *handles_of(lua_State *L) { return model_of(L)->handles; }

// A table of members maps each name to a method, to the position of a property, or to one of these.
enum { MEMBER_VALID = -1, MEMBER_CHILDREN = -2, MEMBER_GAME_OBJECT = -3 };

void object_push_metatable(lua_State *L, bool is_3d) { registry_push(L, handles_of(L)->object_metatables[is_3d]); }

void object_push(lua_State *L, ObjectId id) {
  if (!object_exists(scene_of(L), id)) {
    lua_pushnil(L);
    return;
  }
  if (registry_get_at(L, handles_of(L)->objects, id.index + 1) != LUA_TNIL) return;
  lua_pop(L, 1);
  *(ObjectHandle *)lua_newuserdatauv(L, sizeof(ObjectHandle), 1) =
      (ObjectHandle){TAG_OBJECT, id, object_is_3d(scene_of(L), id), object_serial(scene_of(L), id)};
  object_push_metatable(L, object_is_3d(scene_of(L), id));
  lua_setmetatable(L, -2);
  lua_pushvalue(L, -1);
  registry_set_at(L, handles_of(L)->objects, id.index + 1);
}

void component_push_metatable(lua_State *L, const ComponentType *type) {
  int position = 0;
  while (builtin_types()[position] != type) position++;
  registry_get_at(L, handles_of(L)->component_metatables, position + 1);
}

void component_push(lua_State *L, ComponentId id) {
  if (!component_exists(scene_of(L), id)) {
    lua_pushnil(L);
    return;
  }
  if (registry_get_at(L, handles_of(L)->components, id.index + 1) != LUA_TNIL) return;
  const ComponentType *type = component_type(scene_of(L), id);
  if (type == &script_type) return;
  lua_pop(L, 1);
  *(ComponentHandle *)lua_newuserdatauv(L, sizeof(ComponentHandle), 0) =
      (ComponentHandle){.tag = type == &rigidbody_type ? TAG_RIGIDBODY : TAG_COMPONENT, .id = id, .type = type};
  component_push_metatable(L, type);
  lua_setmetatable(L, -2);
  lua_pushvalue(L, -1);
  registry_set_at(L, handles_of(L)->components, id.index + 1);
}

const ValueHead *component_peek_handle(lua_State *L, ComponentId id) {
  return registry_peek_at(L, handles_of(L)->components, id.index + 1);
}

void object_release_handle(lua_State *L, ObjectId id) {
  if (registry_get_at(L, handles_of(L)->objects, id.index + 1) != LUA_TNIL) {
    vm_push_string(L, object_name(scene_of(L), id));
    lua_setiuservalue(L, -2, 1);
    registry_clear_at(L, handles_of(L)->objects, id.index + 1);
  }
  lua_pop(L, 1);
}

void component_set_handle(lua_State *L, ComponentId id) { registry_set_at(L, handles_of(L)->components, id.index + 1); }
void component_release_handle(lua_State *L, ComponentId id) {
  registry_clear_at(L, handles_of(L)->components, id.index + 1);
}

ComponentHandle *component_handle(lua_State *L, int index) {
  ComponentHandle *handle = stack_to_userdata(L, index);
  return handle && (handle->tag == TAG_COMPONENT || handle->tag == TAG_RIGIDBODY) ? handle : NULL;
}

// Pushes the object's name and returns it. It works for a destroyed object too.
static const char *name_of(lua_State *L, int index, const ObjectHandle *handle) {
  if (object_exists(scene_of(L), handle->id)) {
    vm_push_string(L, object_name(scene_of(L), handle->id));
  } else {
    lua_getiuservalue(L, index, 1);
  }
  return lua_tostring(L, -1);
}

static ObjectId require_object(lua_State *L, int index, const char *what, Access access) {
  const ObjectHandle *handle = stack_to_userdata(L, index);
  if (access != ACCESS_ANY && !(access == ACCESS_EDIT ? object_alive : object_exists)(scene_of(L), handle->id))
    vm_error(L, "%s: the object '%s' has been destroyed", what, name_of(L, index, handle));
  return handle->id;
}

static ComponentId require_component(lua_State *L, const ComponentHandle *handle, const char *what, Access access) {
  if (access != ACCESS_ANY && !(access == ACCESS_EDIT ? component_alive : component_exists)(scene_of(L), handle->id))
    vm_error(L, "%s: the %s has been destroyed", what, handle->type->name);
  return handle->id;
}

static const ComponentHandle *handle_of_type(lua_State *L, int index, const ComponentType *type) {
  const ComponentHandle *handle = component_handle(L, index);
  return handle && !handle->type->singleton_name && (!type || handle->type == type || handle->type->base_type == type)
             ? handle
             : NULL;
}

ObjectId object_check(lua_State *L, int index, const char *what) {
  if (!vm_to_tagged(L, index, TAG_OBJECT)) type_error(L, index, what, "a live GameObject");
  return require_object(L, index, what, ACCESS_EDIT);
}

ObjectId object_check_kind(lua_State *L, int index, const char *what, bool is_3d) {
  ObjectId id = object_check(L, index, what);
  if (object_is_3d(scene_of(L), id) != is_3d)
    vm_error(L, "%s: expected a %s, got a %s", what, object_kind_name(is_3d), object_kind_name(!is_3d));
  return id;
}

ComponentId component_check(lua_State *L, int index, const char *what, const ComponentType *type) {
  const ComponentHandle *handle = handle_of_type(L, index, type);
  if (!handle) {
    index = lua_absindex(L, index);
    if (index > lua_gettop(L)) lua_settop(L, index);
    type_error(L, index, what, lua_pushfstring(L, "a live %s", type ? type->name : "component"));
  }
  return require_component(L, handle, what, ACCESS_EDIT);
}

void receiver_error(lua_State *L, const char *method, const char *variable) {
  vm_error(L, "%s: call it with ':', as in %s:%s(...)", method, variable, method);
}

void refuse_colon(lua_State *L, const char *function, const ComponentType *singleton) {
  const ComponentHandle *handle = component_handle(L, 1);
  if (handle && handle->type == singleton) vm_error(L, "%s: call it with '.', as in %s(...)", function, function);
}

ObjectId object_receiver(lua_State *L, const char *method, Access access) {
  if (!vm_to_tagged(L, 1, TAG_OBJECT)) receiver_error(L, method, "object");
  return require_object(L, 1, method, access);
}

ObjectId object_receiver_kind(lua_State *L, const char *method, Access access, bool is_3d) {
  ObjectId id = object_receiver(L, method, access);
  if (object_is_3d(scene_of(L), id) != is_3d)
    vm_error(L, "%s: this is the method of a %s", method, object_kind_name(is_3d));
  return id;
}

ComponentId component_receiver(lua_State *L, const char *method, const ComponentType *type, Access access) {
  const ComponentHandle *handle = handle_of_type(L, 1, type);
  if (!handle) receiver_error(L, method, type && type_is_rigidbody(type) ? "rb" : "component");
  return require_component(L, handle, method, access);
}

static bool is_3d_object(lua_State *L) {
  const ObjectHandle *handle = vm_to_tagged(L, 1, TAG_OBJECT);
  return handle && handle->is_3d;
}

static const char *live_name(const ComponentType *type) {
  return type->singleton_name ? type->singleton_name : type->name;
}

static const char *owner_name(lua_State *L, const ComponentType *type) {
  return type ? live_name(type) : object_kind_name(is_3d_object(L));
}

// The key is the second argument.
static _Noreturn void unknown_member_error(lua_State *L, const ComponentType *type) {
  const char *owner = owner_name(L, type);
  if (lua_type(L, 2) != LUA_TSTRING) type_error(L, 2, owner, "a name as the key");
  Suggestion suggestion = suggestion_for(lua_tostring(L, 2));
  suggestion_offer_keys(&suggestion, L, lua_upvalueindex(1));
  unknown_property_error(L, type, is_3d_object(L), owner, "property", &suggestion);
}

// The member that the key names. The table of members is the first upvalue. The component's type is NULL for an object.
static inline const ValueHead *find_member(lua_State *L, const ComponentType *type) {
  const ValueHead *member = table_peek_name(stack_at(L, lua_upvalueindex(1)), stack_at(L, 2));
  if (!member) unknown_member_error(L, type);
  return member;
}

static const Property *assignable_property(lua_State *L, const ComponentType *type) {
  PropertyTable properties = type ? type->properties : object_kind_properties(is_3d_object(L));
  const ValueHead *member = find_member(L, type);
  if (member->tag != VALUE_INTEGER || member->as.integer < 0 ||
      properties.items[member->as.integer].flags & PROPERTY_READ_ONLY)
    vm_error(L, "%s.%s is read-only", owner_name(L, type), lua_tostring(L, 2));
  return &properties.items[member->as.integer];
}

static void push_children(lua_State *L, ObjectId id) {
  lua_newtable(L);
  for (id = object_first_child(scene_of(L), id); !id_is_none(id); id = object_next_sibling(scene_of(L), id)) {
    object_push(L, id);
    table_append(L, -2);
  }
  read_only_wrap(L, "children");
}

static bool names_property(const ValueHead *member) {
  return member && member->tag == VALUE_INTEGER && member->as.integer >= 0;
}

static bool read_object_property(lua_State *L, const void *self, const ValueHead *key, const ValueHead *member,
                                 ValueHead *result) {
  (void)key;
  const ObjectHandle *handle = self;
  if (!names_property(member)) return false;
  const Property *property = &object_kind_properties(handle->is_3d).items[member->as.integer];
  if (!property_is_plain(property)) return false;
  Value value = object_peek(scene_of(L), handle->id, property);
  return slot_try_plain(L, property, &value, result);
}

static int object_index(lua_State *L) {
  const ValueHead *member = find_member(L, NULL);
  if (member->tag != VALUE_INTEGER) {
    stack_push(L, member);
    return 1;
  }
  const ObjectHandle *handle = stack_to_userdata(L, 1);
  Scene *scene = scene_of(L);
  lua_Integer number = member->as.integer;
  if (number >= 0 && object_exists(scene, handle->id)) {
    const Property *property = &object_kind_properties(handle->is_3d).items[number];
    value_push(L, property, object_get(scene, handle->id, property));
    return 1;
  }
  const char *key = lua_tostring(L, 2);
  if (number == MEMBER_VALID) {
    lua_pushboolean(L, object_alive(scene, handle->id));
  } else if (strcmp(key, "id") == 0) {
    lua_pushinteger(L, handle->serial);
  } else if (strcmp(key, "name") == 0) {
    name_of(L, 1, handle);
  } else { // It is `children`, or else the object has gone and this raises an error.
    push_children(L, require_object(L, 1, key, ACCESS_READ));
  }
  return 1;
}

static int object_assign(lua_State *L) {
  const char *owner = object_kind_name(is_3d_object(L));
  const Property *property = assignable_property(L, NULL);
  ObjectId id = require_object(L, 1, property->name, ACCESS_EDIT);
  Problem problem;
  if (!object_set(scene_of(L), id, property, value_check(L, 3, owner, property), &problem))
    problem_error(L, owner, &problem);
  instances_follow_scene(L);
  return 0;
}

static int object_to_string(lua_State *L) {
  const ObjectHandle *handle = lua_touserdata(L, 1);
  lua_pushfstring(L, "%s '%s' #%I", object_kind_name(handle->is_3d), name_of(L, 1, handle),
                  (lua_Integer)handle->serial);
  return 1;
}

static bool read_component_property(lua_State *L, const void *self, const ValueHead *key, const ValueHead *member,
                                    ValueHead *result) {
  (void)key;
  const ComponentHandle *handle = self;
  if (!names_property(member)) return false;
  const Property *property = &handle->type->properties.items[member->as.integer];
  if (!property_is_plain(property)) return false;
  Value value = component_peek(scene_of(L), handle->id, property);
  return slot_try_plain(L, property, &value, result);
}

static int component_index(lua_State *L) {
  const ComponentHandle *handle = stack_to_userdata(L, 1);
  const ValueHead *member = find_member(L, handle->type);
  if (member->tag != VALUE_INTEGER) {
    stack_push(L, member);
    return 1;
  }
  lua_Integer number = member->as.integer;
  if (number == MEMBER_VALID) {
    lua_pushboolean(L, component_alive(scene_of(L), handle->id));
  } else if (number == MEMBER_GAME_OBJECT) {
    object_push(L, component_object(scene_of(L), require_component(L, handle, "gameObject", ACCESS_READ)));
  } else {
    const Property *property = &handle->type->properties.items[number];
    value_push(L, property,
               component_get(scene_of(L), require_component(L, handle, property->name, ACCESS_READ), property));
  }
  return 1;
}

// Its second upvalue is the TypeApi of its own type, if there is one.
static int component_assign(lua_State *L) {
  const ComponentHandle *handle = lua_touserdata(L, 1);
  const char *owner = live_name(handle->type);
  const Property *property = assignable_property(L, handle->type);
  ComponentId id = require_component(L, handle, property->name, ACCESS_EDIT);
  Problem problem;
  if (!component_set(scene_of(L), id, property, value_check(L, 3, owner, property), &problem))
    problem_error(L, owner, &problem);
  const TypeApi *api = lua_touserdata(L, lua_upvalueindex(2));
  if (api && api->check_assignment) api->check_assignment(L, id, property);
  return 0;
}

static void add_member(lua_State *L, const char *name, int number) {
  lua_pushinteger(L, number);
  lua_setfield(L, -2, name);
}

static void push_members(lua_State *L, PropertyTable properties) {
  lua_createtable(L, 0, 8 * properties.count); // oversized, to reduce hash collisions
  for (int i = 0; i < properties.count; i++) add_member(L, properties.items[i].name, i);
}

// Pops the table of members, and gives it to the metatable beneath.
static void set_accessors(lua_State *L, lua_CFunction index, lua_CFunction assign, const TypeApi *api) {
  lua_pushlightuserdata(L, (void *)api);
  luaL_setfuncs(L, (const luaL_Reg[]){{"__index", index}, {"__newindex", assign}, {NULL, NULL}}, 2);
}

const TypeApi *type_api_of(lua_State *L, const ComponentType *type) {
  for (const TypeApi *const *list = handles_of(L)->type_apis; *list; list++)
    for (const TypeApi *entry = *list; entry->type; entry++)
      if (entry->type == type) return entry;
  return NULL;
}

static void push_new_metatable(lua_State *L, const HandleApi *api, const ComponentType *type) {
  vm_new_metatable(L, live_name(type), NULL);
  push_members(L, type->properties);
  if (!type->singleton_name) {
    add_member(L, "valid", MEMBER_VALID);
    add_member(L, "gameObject", MEMBER_GAME_OBJECT);
    vm_set_functions(L, api->component_methods);
  }
  for (const TypeApi *const *list = api->types; *list; list++)
    for (const TypeApi *entry = *list; entry->type; entry++)
      if (entry->methods && (entry->type == type || entry->type == type->base_type))
        vm_set_functions(L, entry->methods);
  const TypeApi *own = type_api_of(L, type);
  if (own && own->shortcuts) shortcuts_add_calls(L, own->shortcuts);
  set_accessors(L, component_index, component_assign, own);
}

void handles_open(lua_State *L, const HandleApi *api) {
  Handles *handles = model_of(L)->handles = arena_alloc(arena_of(L), sizeof *handles);
  handles->type_apis = api->types;
  IndexShortcut *shortcuts = vm_of(L)->shortcuts.indexing;
  shortcuts[TAG_OBJECT] = (IndexShortcut){object_index, read_object_property};
  shortcuts[TAG_COMPONENT] = shortcuts[TAG_RIGIDBODY] = (IndexShortcut){component_index, read_component_property};
  handles->objects = registry_add_table(L);
  handles->components = registry_add_table(L);
  handles->component_metatables = registry_add_table(L);
  for (int is_3d = 0; is_3d < 2; is_3d++) {
    vm_new_metatable(L, object_kind_name(is_3d), (const luaL_Reg[]){{"__tostring", object_to_string}, {NULL, NULL}});
    push_members(L, object_kind_properties(is_3d));
    add_member(L, "valid", MEMBER_VALID);
    add_member(L, "children", MEMBER_CHILDREN);
    vm_set_functions(L, api->object_methods);
    vm_set_functions(L, api->kind_methods[is_3d]);
    set_accessors(L, object_index, object_assign, NULL);
    handles->object_metatables[is_3d] = registry_add(L);
  }
  for (int position = 0; builtin_types()[position]; position++) {
    push_new_metatable(L, api, builtin_types()[position]);
    registry_set_at(L, handles_of(L)->component_metatables, position + 1);
  }
}

void component_add_constant(lua_State *L, const ComponentType *type, const char *name) {
  component_push_metatable(L, type);
  lua_getfield(L, -1, "__index");
  lua_getupvalue(L, -1, 1);
  lua_pushvalue(L, -4);
  lua_setfield(L, -2, name);
  lua_pop(L, 4);
}
