#include "patch_joints.h"

#include "arrangement.h"
#include "model/descriptions.h"
#include "model/handles.h"

void patch_joints_disturb(lua_State *L, const JointPatch *patch, ObjectId object) {
  if (id_is_none(object)) return;
  lua_pushboolean(L, true);
  lua_rawseti(L, patch->disturbed, object.index);
}

static const Property *property_of(lua_State *L, ComponentId joint, const char *name) {
  return property_find(component_type(scene_of(L), joint)->properties, name);
}

static void orphan(lua_State *L, const JointPatch *patch, ComponentId joint) {
  patch_joints_disturb(L, patch, joint_sides(scene_of(L), joint).own.mover);
  Problem problem;
  component_set(scene_of(L), joint, property_of(L, joint, "connected"), (Value){.is_nil = true}, &problem);
  component_push(L, joint);
  lua_pushboolean(L, true);
  lua_rawset(L, patch->orphans);
}

void patch_joints_remove(lua_State *L, const JointPatch *patch, ObjectId object) {
  const Scene *scene = scene_of(L);
  for (ObjectId id = object; !id_is_none(id); id = object_next_within(scene, object, id)) {
    for (ComponentId part = component_first(scene, id); !id_is_none(part); part = component_next(scene, part))
      if (type_is_joint(component_type(scene, part)))
        patch_joints_disturb(L, patch, joint_sides(scene, part).connected.mover);
    while (!id_is_none(any_joint_connected_to(scene, id))) orphan(L, patch, any_joint_connected_to(scene, id));
  }
}

static bool refers_to_connected(lua_State *L, int description) {
  lua_pushliteral(L, "connected");
  description_push_entry(L, description, DESCRIPTION_VALUES, lua_gettop(L));
  bool refers = description_at(L, -1);
  lua_pop(L, 2);
  return refers;
}

// One that play connected has nothing in its description to go by, and stays an orphan.
static void adopt_orphan(lua_State *L, const JointPatch *patch, const Change *change, const ComponentHandle *joint) {
  int top = lua_gettop(L);
  lua_pushvalue(L, change->live);
  if (lua_rawget(L, patch->orphans) != LUA_TNIL &&
      (refers_to_connected(L, change->before) || refers_to_connected(L, change->after))) {
    lua_pushvalue(L, change->live);
    lua_pushnil(L);
    lua_rawset(L, patch->orphans);
    Change again = *change;
    again.in_full = true;
    patch_property(L, &again, joint, property_of(L, joint->id, "connected"));
  }
  lua_settop(L, top);
}

static bool measures_differ(lua_State *L, const Change *change, ComponentId joint) {
  static const char *const names[] = {"anchor", "connectedAnchor", "length", "target"};
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    const Property *property = property_of(L, joint, names[i]);
    if (property && patch_setting_differs(L, change, property)) return true;
  }
  return false;
}

void patch_joint_values(lua_State *L, const JointPatch *patch, const Change *change) {
  const Scene *scene = scene_of(L);
  const ComponentHandle *joint = component_handle(L, change->live);
  ObjectId was_connected = joint_sides(scene, joint->id).connected.object;
  adopt_orphan(L, patch, change, joint);
  patch_component_values(L, change);
  if (!component_alive(scene, joint->id)) return;
  JointSides ends = joint_sides(scene, joint->id);
  if (!id_equal(was_connected, ends.connected.object)) patch_joints_disturb(L, patch, ends.own.object);
  if (measures_differ(L, change, joint->id)) arrangement_measure(L, joint->id);
}

void patch_joints_finish(lua_State *L, const JointPatch *patch) {
  for (lua_pushnil(L); lua_next(L, patch->orphans); lua_pop(L, 1))
    component_destroy(scene_of(L), component_handle(L, -2)->id);
  lua_pushnil(L);
  if (!lua_next(L, patch->disturbed)) return;
  lua_pop(L, 2);
  arrangement_restore(L, patch->top, patch->disturbed);
}

void patch_joints_reset(lua_State *L, ObjectId top) {
  const Scene *scene = scene_of(L);
  for (ObjectId id = top; !id_is_none(id); id = object_next_within(scene, top, id))
    for (ComponentId part = component_first(scene, id); !id_is_none(part); part = component_next(scene, part))
      if (type_is_joint(component_type(scene, part))) arrangement_measure(L, part);
}
