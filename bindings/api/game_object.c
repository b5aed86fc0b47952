// The methods of a live GameObject, and those that every built-in component has.
#include "api.h"
#include "model/handles.h"
#include "model/instances.h"
#include "model/spawn.h"
#include "model/types.h"
#include "model/values.h"
#include "object_mirror.h"
#include "object_transform3.h"
#include "reload/patch.h"
#include "vm/vectors.h"

static int push_first_or_nil(lua_State *L, ObjectId object) {
  if (!type_push_first(L, type_check(L, 2, "getComponent"), object)) lua_pushnil(L);
  return 1;
}

static int object_get_component(lua_State *L) {
  return push_first_or_nil(L, object_receiver(L, "getComponent", ACCESS_READ));
}

static int object_get_components(lua_State *L) {
  ObjectId id = object_receiver(L, "getComponents", ACCESS_READ);
  TypeQuery query = type_check(L, 2, "getComponents");
  lua_newtable(L);
  type_append_all(L, query, id);
  return 1;
}

static int object_get_component_in_parent(lua_State *L) {
  ObjectId id = object_receiver(L, "getComponentInParent", ACCESS_READ);
  TypeQuery query = type_check(L, 2, "getComponentInParent");
  while (!id_is_none(id) && !type_push_first(L, query, id)) id = object_parent(scene_of(L), id);
  if (id_is_none(id)) lua_pushnil(L);
  return 1;
}

static int object_get_components_in_children(lua_State *L) {
  ObjectId top = object_receiver(L, "getComponentsInChildren", ACCESS_READ);
  TypeQuery query = type_check(L, 2, "getComponentsInChildren");
  lua_newtable(L);
  for (ObjectId id = top; !id_is_none(id); id = object_next_within(scene_of(L), top, id)) type_append_all(L, query, id);
  return 1;
}

static int object_add_component(lua_State *L) {
  spawn_component(L, 2, object_receiver(L, "addComponent", ACCESS_EDIT));
  return 1;
}

static int object_find_path(lua_State *L) {
  ObjectId id = object_receiver(L, "find", ACCESS_READ);
  object_push(L, object_find(scene_of(L), id, check_string(L, 2, "find")));
  return 1;
}

static int convert_point(lua_State *L, const char *method, Vec2 (*convert)(const Scene *, ObjectId, Vec2)) {
  ObjectId id = object_receiver_kind(L, method, ACCESS_READ, false);
  push_vec2(L, check_finite_vec2(L, convert(scene_of(L), id, check_xy(L, &(int){2}, method)), method));
  return 1;
}

static int object_point_to_world(lua_State *L) { return convert_point(L, "toWorld", object_to_world); }
static int object_point_to_local(lua_State *L) { return convert_point(L, "toLocal", object_to_local); }

static int object_teleport_to(lua_State *L) {
  ObjectId id = object_receiver_kind(L, "teleport", ACCESS_EDIT, false);
  Problem problem;
  if (!object_teleport(scene_of(L), id, check_xy(L, &(int){2}, "teleport"), &problem))
    problem_error(L, "teleport", &problem);
  return 0;
}

static int object_mirror_figure(lua_State *L) {
  Problem problem;
  if (!object_mirror(scene_of(L), object_receiver_kind(L, "mirror", ACCESS_EDIT, false), &problem))
    problem_error(L, "mirror", &problem);
  return 0;
}

// Calls the scripts in the list on top of the stack, from the one at `first`. This is also the continuation that Lua
// resumes after a method yields.
static int send_from(lua_State *L, int status, lua_KContext first) {
  (void)status;
  int list = lua_gettop(L);
  luaL_checkstack(L, list + LUA_MINSTACK, "too many arguments");
  for (lua_KContext i = first; lua_rawgeti(L, list, i) != LUA_TNIL; i++) {
    int slot = instance_slot(L, -1);
    lua_pop(L, 1);
    if (!slot || instance_at(L, slot)->destroyed || !instance_push_method(L, slot, lua_tostring(L, 2))) continue;
    for (int argument = 3; argument < list; argument++) lua_pushvalue(L, argument);
    lua_callk(L, list - 2, 0, i + 1, send_from);
  }
  return 0;
}

// The scripts are listed first, since a method may add or destroy some.
static int object_send(lua_State *L) {
  ObjectId id = object_receiver(L, "send", ACCESS_EDIT);
  check_string(L, 2, "send");
  lua_newtable(L);
  type_append_all(L, (TypeQuery){.builtin = &script_type}, id);
  return send_from(L, LUA_OK, 1);
}

static int object_reset(lua_State *L) {
  patch_reset(L, object_receiver(L, "reset", ACCESS_EDIT));
  lua_settop(L, 1);
  return 1;
}

static int object_destroy_now(lua_State *L) {
  object_destroy(scene_of(L), object_receiver(L, "destroy", ACCESS_ANY));
  instances_follow_scene(L);
  return 0;
}

const luaL_Reg object_methods[] = {
    {"getComponent", object_get_component},
    {"getComponents", object_get_components},
    {"getComponentInParent", object_get_component_in_parent},
    {"getComponentsInChildren", object_get_components_in_children},
    {"addComponent", object_add_component},
    {"find", object_find_path},
    {"send", object_send},
    {"reset", object_reset},
    {"destroy", object_destroy_now},
    {NULL, NULL},
};

const luaL_Reg object2_methods[] = {
    {"toWorld", object_point_to_world},
    {"toLocal", object_point_to_local},
    {"teleport", object_teleport_to},
    {"mirror", object_mirror_figure},
    {"slice", object_method_slice},
    {"shatter", object_method_shatter},
    {NULL, NULL},
};

static int convert_point3(lua_State *L, const char *method, Vec3 (*convert)(const Scene *, ObjectId, Vec3)) {
  ObjectId id = object_receiver_kind(L, method, ACCESS_READ, true);
  push_vec3(L, check_finite_vec3(L, convert(scene_of(L), id, check_xyz(L, &(int){2}, method)), method));
  return 1;
}

static int object3_point_to_world(lua_State *L) { return convert_point3(L, "toWorld", object3_to_world); }
static int object3_point_to_local(lua_State *L) { return convert_point3(L, "toLocal", object3_to_local); }

static int object3_teleport_to(lua_State *L) {
  ObjectId id = object_receiver_kind(L, "teleport", ACCESS_EDIT, true);
  Problem problem;
  int next = 2;
  Pose3 pose = object3_world_pose(scene_of(L), id);
  pose.position = check_xyz(L, &next, "teleport");
  if (!lua_isnoneornil(L, next)) pose.rotation = check_quat(L, next, "teleport");
  if (!object3_teleport(scene_of(L), id, pose, &problem)) problem_error(L, "teleport", &problem);
  return 0;
}

const luaL_Reg object3_methods[] = {{"toWorld", object3_point_to_world},
                                    {"toLocal", object3_point_to_local},
                                    {"teleport", object3_teleport_to},
                                    {NULL, NULL}};

static int component_get_component(lua_State *L) {
  return push_first_or_nil(L, component_object(scene_of(L), component_receiver(L, "getComponent", NULL, ACCESS_READ)));
}

static int component_destroy_now(lua_State *L) {
  component_destroy(scene_of(L), component_receiver(L, "destroy", NULL, ACCESS_ANY));
  return 0;
}

const luaL_Reg component_methods[] = {
    {"getComponent", component_get_component}, {"destroy", component_destroy_now}, {NULL, NULL}};
