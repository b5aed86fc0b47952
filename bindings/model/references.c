#include "references.h"

#include "current_scene.h"
#include "descriptions.h"
#include "handles.h"
#include "instances.h"
#include "origins.h"
#include "plain_data.h"
#include "values.h"

bool reference_fits(lua_State *L, int index, const char *owner, const Property *property) {
  const Description *description = description_at(L, index);
  if (!description || (property->type != PROPERTY_OBJECT && property->type != PROPERTY_COMPONENT)) return false;
  bool is_object = description->kind == DESCRIBES_OBJECT || description->kind == DESCRIBES_REFERENCE;
  if (property->type == PROPERTY_OBJECT ? is_object : description->kind == DESCRIBES_COMPONENT) return true;
  vm_error(L, "%s.%s: expected %s, got a description of a %s", owner, property->name,
           property->type == PROPERTY_OBJECT ? "a GameObject" : "a component", description_name(description));
}

static bool search(lua_State *L, int index, int depth) {
  if (description_at(L, index)) return true;
  if (depth == 0 || !lua_istable(L, index) || plain_has_metatable(L, index)) return false;
  index = lua_absindex(L, index);
  vm_reserve_stack(L, LUA_MINSTACK);
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    if (!search(L, -1, depth - 1)) continue;
    lua_pop(L, 2);
    return true;
  }
  return false;
}

bool reference_within(lua_State *L, int index) { return search(L, index, REFERENCE_DEPTH); }

typedef struct Resolver {
  const char *what;
  int placed;
  ObjectId from;
} Resolver;

static bool spans_scene(lua_State *L, int placed) {
  current_scene_push_description(L);
  bool spans = lua_rawget(L, placed) != LUA_TNIL;
  lua_pop(L, 1);
  return spans;
}

// Replaces the description on top of the stack with the live value made from it. With `may_stay`, one that was never
// spawned is left as it is, because a script may keep a list of descriptions to spawn later.
static void resolve_description(lua_State *L, const Resolver *resolver, bool may_stay) {
  const Description *description = description_at(L, -1);
  if (description->kind == DESCRIBES_REFERENCE) {
    description_push_held(L, -1, DESCRIPTION_VALUES);
    ObjectId found = object_find(scene_of(L), resolver->from, lua_tostring(L, -1));
    if (id_is_none(found)) vm_error(L, "%s: Ref \"%s\" leads to no object", resolver->what, lua_tostring(L, -1));
    lua_pop(L, 2);
    object_push(L, found);
    return;
  }
  lua_pushvalue(L, -1);
  int type = lua_rawget(L, resolver->placed);
  if (type == LUA_TNIL && lua_rawlen(L, resolver->placed) > 0) {
    lua_pop(L, 1);
    type = origins_push_first(L, lua_gettop(L));
    // In a patch of the whole scene, `placed` lists even what has been destroyed, so a missing entry is an error. In a
    // partial patch, assume that the target was destroyed.
    if (type == LUA_TNIL && !may_stay && !spans_scene(L, resolver->placed)) type = LUA_TNUMBER;
  }
  if (type == LUA_TBOOLEAN)
    vm_error(L, "%s: the %s that it refers to is placed twice, so which is meant is unclear", resolver->what,
             description_name(description));
  if (type == LUA_TNIL && !may_stay)
    vm_error(L,
             "%s: the %s that it refers to is never placed in the same scene or spawn; to pass a plan, pass a Prefab",
             resolver->what, description_name(description));
  if (type == LUA_TNUMBER) {
    lua_pop(L, 1);
    lua_pushboolean(L, false);
  }
  type == LUA_TNIL ? lua_pop(L, 1) : lua_replace(L, -2);
}

// Replaces the value on top of the stack. A table with references in it is copied, since its description may be reused.
static void resolve(lua_State *L, const Resolver *resolver, int depth) {
  if (description_at(L, -1)) {
    resolve_description(L, resolver, depth < REFERENCE_DEPTH);
  } else if (search(L, -1, depth)) {
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, -3);) {
      resolve(L, resolver, depth - 1);
      plain_set_keeping_key(L, -3);
    }
    lua_replace(L, -2);
  }
}

static ObjectId object_of(lua_State *L, ComponentId id) {
  return id_is_none(id) ? NO_OBJECT : component_object(scene_of(L), id);
}

// If the target has been destroyed, the component is destroyed too, as it would have been had it existed at that time.
void references_set_property(lua_State *L, int placed, ComponentId id, const Property *property) {
  const ComponentType *type = component_type(scene_of(L), id);
  MemberName what = member_name(type->name, property->name);
  int top = lua_gettop(L);
  // A View that is listed in the Scene has an object that the script never wrote, so its paths start from the root.
  ObjectId from = object_of(L, id);
  if (type->listed && !id_is_none(from) && strcmp(object_name(scene_of(L), from), type->name) == 0)
    from = object_parent(scene_of(L), from);
  resolve_description(L, &(Resolver){what.text, placed, from}, false);
  Problem problem;
  if (!lua_toboolean(L, -1) && !type->singleton_name) {
    component_destroy(scene_of(L), id);
  } else if (!component_set(scene_of(L), id, property, value_check(L, -1, type->name, property), &problem)) {
    problem_error(L, type->name, &problem);
  }
  lua_settop(L, top - 1);
}

void references_resolve_for_script(lua_State *L, int placed, int slot) {
  const Instance *instance = instance_at(L, slot);
  MemberName what = member_name(instance->class->name, lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "?");
  resolve(L, &(Resolver){what.text, placed, object_of(L, instance->component)}, REFERENCE_DEPTH);
}

void references_set_all(lua_State *L, int placed) {
  int live = lua_gettop(L), slot = instance_slot(L, live);
  if (slot) {
    for (lua_pushnil(L); lua_next(L, live); plain_set_keeping_key(L, live))
      references_resolve_for_script(L, placed, slot);
    return;
  }
  const ComponentHandle *handle = component_handle(L, live);
  PropertyTable properties = handle->type->properties;
  for (int i = 0; i < properties.count && component_alive(scene_of(L), handle->id); i++, lua_settop(L, live)) {
    vm_push_string(L, properties.items[i].name);
    description_push_entry(L, live - 1, DESCRIPTION_VALUES, live + 1);
    if (description_at(L, -1)) references_set_property(L, placed, handle->id, &properties.items[i]);
  }
}
