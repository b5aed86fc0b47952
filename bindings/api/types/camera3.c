// The functions of `Camera3D`.
#include "camera3_type.h"
#include "model/handles.h"
#include "vm/vectors.h"

static int ray(lua_State *L) {
  refuse_colon(L, "Camera3D.ray", &camera3_type);
  const Input *input = model_of(L)->input;
  Vec2 point = lua_gettop(L) == 0 ? input->pointer : check_xy(L, &(int){1}, "Camera3D.ray");
  View3 view = camera3_view(scene_of(L));
  Ray3 found = view3_ray(&view, camera3_screen(scene_of(L), input), point);
  push_vec3(L, found.origin);
  push_vec3(L, found.direction);
  return 2;
}

static int to_screen(lua_State *L) {
  refuse_colon(L, "Camera3D.toScreen", &camera3_type);
  Vec3 point = check_xyz(L, &(int){1}, "Camera3D.toScreen");
  View3 view = camera3_view(scene_of(L));
  double depth = view3_depth(&view, point);
  if (depth > 0) {
    push_vec2(L, view3_to_area(&view, camera3_screen(scene_of(L), model_of(L)->input), point));
  } else {
    lua_pushnil(L);
  }
  lua_pushnumber(L, depth);
  return 2;
}

static int shake(lua_State *L) {
  refuse_colon(L, "Camera3D.shake", &camera3_type);
  double strength = check_number(L, 1, "Camera3D.shake"), seconds = check_number(L, 2, "Camera3D.shake");
  camera3_shake(scene_of(L), CLAMP(strength, 0, PHYSICS_MAX_SIZE), MAX(seconds, 0));
  return 0;
}

static const luaL_Reg functions[] = {{"shake", shake}, {"ray", ray}, {"toScreen", to_screen}, {NULL, NULL}};

const TypeApi camera3_api[] = {{&camera3_type, .methods = functions}, {0}};
