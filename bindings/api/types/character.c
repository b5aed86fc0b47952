// The methods of a CharacterController2D and a CharacterController3D.
#include "character.h"
#include "model/handles.h"
#include "model/hits.h"
#include "vm/vectors.h"

static const ComponentType *receiver_type(lua_State *L) {
  const ComponentHandle *handle = component_handle(L, 1);
  return handle && handle->type == &character3_type ? &character3_type : &character_type;
}

static ComponentId movable_receiver(lua_State *L, const char *method) {
  ComponentId id = component_receiver(L, method, receiver_type(L), ACCESS_EDIT);
  const char *fault = character_check(scene_of(L), id);
  if (fault) vm_error(L, "%s: %s", method, fault);
  return id;
}

static double check_speed(lua_State *L, const char *method) {
  return check_number_within(L, 2, method, -CHARACTER_MAX_SPEED, CHARACTER_MAX_SPEED);
}

static int walk(lua_State *L) {
  ComponentId id = movable_receiver(L, "walk");
  character_walk(scene_of(L), id, check_speed(L, "walk"), 0);
  return 0;
}

static int walk3(lua_State *L) {
  ComponentId id = movable_receiver(L, "walk");
  if (lua_gettop(L) > 3) vm_error(L, "walk: expected x and z, or a vec3, but got more; use jump for y");
  Vec3 velocity = lua_type(L, 2) == LUA_TNUMBER ? (Vec3){check_number(L, 2, "walk"), 0, check_number(L, 3, "walk")}
                                                : check_vec3(L, 2, "walk");
  check_within3(L, velocity, CHARACTER_MAX_SPEED, "walk");
  character_walk(scene_of(L), id, velocity.x, velocity.z);
  return 0;
}

static int jump(lua_State *L) {
  ComponentId id = movable_receiver(L, "jump");
  character_jump(scene_of(L), id, check_speed(L, "jump"));
  return 0;
}

static int move(lua_State *L) {
  ComponentId id = movable_receiver(L, "move");
  Vec3 offset = receiver_type(L) == &character3_type ? check_xyz(L, &(int){2}, "move")
                                                     : vec3_in_plane(check_xy(L, &(int){2}, "move"));
  if (vec3_length(offset) > CHARACTER_MAX_SPEED)
    vm_error(L, "move: one move can be at most %g m; use teleport", CHARACTER_MAX_SPEED);
  character_move(scene_of(L), id, offset);
  return 0;
}

static int drop_through(lua_State *L) {
  ComponentId id = movable_receiver(L, "dropThrough");
  lua_pushboolean(L, character_drop_through(scene_of(L), id));
  return 1;
}

static int get_contacts(lua_State *L) {
  ComponentId id = component_receiver(L, "getContacts", receiver_type(L), ACCESS_READ);
  lua_newtable(L);
  character_visit_hits(scene_of(L), id, hit_append, L);
  return 1;
}

static const luaL_Reg character_methods[] = {
    {"walk", walk}, {"jump", jump}, {"move", move}, {"dropThrough", drop_through}, {"getContacts", get_contacts},
    {NULL, NULL},
};

static const luaL_Reg character3_methods[] = {
    {"walk", walk3}, {"jump", jump}, {"move", move}, {"dropThrough", drop_through}, {"getContacts", get_contacts},
    {NULL, NULL},
};

const TypeApi character_api[] = {
    {&character_type, .methods = character_methods}, {&character3_type, .methods = character3_methods}, {0}};
