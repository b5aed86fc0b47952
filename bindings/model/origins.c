#include "origins.h"

#include "handles.h"
#include "instances.h"

typedef struct Origins {
  RegistryKey objects, components; // descriptions, by the index of the id, plus 1
  RegistryKey scripts;             // descriptions, by slot
  ARRAY(PartAddress) object_addresses;
  IntArray component_positions;
  RegistryKey index; // live values by PartAddress, while a patch needs them; otherwise false
} Origins;

static Origins *origins_of(lua_State *L) { return model_of(L)->origins; }

void origins_open(lua_State *L) {
  Origins *origins = model_of(L)->origins = arena_alloc(arena_of(L), sizeof *origins);
  origins->objects = registry_add_table(L);
  origins->components = registry_add_table(L);
  origins->scripts = registry_add_table(L);
  origins->index = registry_add_false(L);
}

void origin_push_object(lua_State *L, ObjectId id) { registry_get_at(L, origins_of(L)->objects, id.index + 1); }
void origin_push_component(lua_State *L, ComponentId id) {
  registry_get_at(L, origins_of(L)->components, id.index + 1);
}
void origin_push_script(lua_State *L, int slot) { registry_get_at(L, origins_of(L)->scripts, slot); }
PartAddress origin_address(lua_State *L, ObjectId id) { return origins_of(L)->object_addresses.items[id.index]; }
int origin_position(lua_State *L, ComponentId id) { return origins_of(L)->component_positions.items[id.index]; }
int origins_object_capacity(lua_State *L) { return origins_of(L)->object_addresses.count; }

void origin_forget_object(lua_State *L, ObjectId id) { registry_clear_at(L, origins_of(L)->objects, id.index + 1); }
void origin_forget_component(lua_State *L, ComponentId id) {
  registry_clear_at(L, origins_of(L)->components, id.index + 1);
}
void origin_forget_script(lua_State *L, int slot) { registry_clear_at(L, origins_of(L)->scripts, slot); }

static void set_address(lua_State *L, ObjectId id, PartAddress address) {
  Origins *origins = origins_of(L);
  array_resize(arena_of(L), origins->object_addresses, MAX(origins->object_addresses.count, id.index + 1));
  origins->object_addresses.items[id.index] = address;
}

static void set_position(lua_State *L, ComponentId id, int position) {
  Origins *origins = origins_of(L);
  array_resize(arena_of(L), origins->component_positions, MAX(origins->component_positions.count, id.index + 1));
  origins->component_positions.items[id.index] = position;
}

void origin_set_object(lua_State *L, ObjectId id, ObjectId maker, int position) {
  registry_set_at(L, origins_of(L)->objects, id.index + 1);
  set_address(L, id, (PartAddress){maker, position});
}

void origin_set_component(lua_State *L, ComponentId id, int position) {
  registry_set_at(L, origins_of(L)->components, id.index + 1);
  set_position(L, id, position);
}

void origin_clear_addresses(lua_State *L, ObjectId id) {
  set_address(L, id, (PartAddress){NO_OBJECT, 0});
  for (ComponentId part = component_first(scene_of(L), id); !id_is_none(part); part = component_next(scene_of(L), part))
    set_position(L, part, 0);
}

void origin_set_script(lua_State *L, int slot) { registry_set_at(L, origins_of(L)->scripts, slot); }

void origin_push(lua_State *L, int index) {
  const ObjectHandle *object = vm_to_tagged(L, index, TAG_OBJECT);
  const ComponentHandle *component = component_handle(L, index);
  if (object) {
    origin_push_object(L, object->id);
  } else if (component) {
    origin_push_component(L, component->id);
  } else {
    origin_push_script(L, instance_slot(L, index));
  }
}

static lua_Integer key_of(ObjectId maker, int position) {
  return (lua_Integer)(id_is_none(maker) ? 0 : maker.index + 1) << 32 | position;
}

static void index_object(lua_State *L, ObjectId id) {
  const Scene *scene = scene_of(L);
  PartAddress place = origin_address(L, id);
  if (place.position && (id_is_none(place.maker) || object_alive(scene, place.maker))) {
    object_push(L, id);
    lua_rawseti(L, -2, key_of(place.maker, place.position));
  }
  for (ComponentId part = component_first(scene, id); !id_is_none(part); part = component_next(scene, part)) {
    int position = component_type(scene, part) == &script_type ? instance_at(L, script_slot(scene, part))->position
                                                               : origin_position(L, part);
    if (!position) continue;
    component_push(L, part);
    lua_rawseti(L, -2, key_of(id, position));
  }
}

void origins_build_index(lua_State *L, ObjectId top) {
  const Scene *scene = scene_of(L);
  lua_newtable(L);
  if (id_is_none(top)) {
    for (ObjectId id = object_next_created(scene, top); !id_is_none(id); id = object_next_created(scene, id))
      index_object(L, id);
    array_each (slot, instances_of(L)->systems) {
      if (instance_at(L, *slot)->destroyed) continue;
      instance_push_self(L, *slot);
      lua_rawseti(L, -2, key_of(NO_OBJECT, instance_at(L, *slot)->position));
    }
  }
  for (ObjectId id = top; !id_is_none(id); id = object_next_within(scene, top, id)) index_object(L, id);
  registry_set(L, origins_of(L)->index);
}

int origins_push_made(lua_State *L, ObjectId maker, int position) {
  registry_push(L, origins_of(L)->index);
  int type = lua_rawgeti(L, -1, key_of(maker, position));
  lua_replace(L, -2);
  return type;
}

void origins_drop_index(lua_State *L) {
  lua_pushboolean(L, false);
  registry_set(L, origins_of(L)->index);
}

// Pops the live value unless it was made from the description.
static bool keep_if_made_from(lua_State *L, int description) {
  origin_push(L, -1);
  bool matches = lua_rawequal(L, -1, description);
  lua_pop(L, matches ? 1 : 2);
  return matches;
}

int origins_push_first(lua_State *L, int description) {
  const Scene *scene = scene_of(L);
  for (ObjectId id = object_next_created(scene, NO_OBJECT); !id_is_none(id); id = object_next_created(scene, id)) {
    object_push(L, id);
    if (keep_if_made_from(L, description)) return lua_type(L, -1);
  }
  for (ComponentId id = component_next_created(scene, NO_COMPONENT); !id_is_none(id);
       id = component_next_created(scene, id)) {
    component_push(L, id);
    if (keep_if_made_from(L, description)) return lua_type(L, -1);
  }
  lua_pushnil(L);
  return LUA_TNIL;
}
