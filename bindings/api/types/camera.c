// The functions of `Camera`, and the same as methods of a View.
#include "model/handles.h"

#define MAX_SHAKE_SECONDS 1e6

// Removes a View from the arguments, so that the rest are where they are for the Camera.
static ComponentId take_view(lua_State *L, const char *method) {
  ComponentId id = component_receiver(L, method, &view_type, ACCESS_READ);
  lua_remove(L, 1);
  return id;
}

static ComponentId the_camera(lua_State *L, const char *function) {
  refuse_colon(L, function, &camera_type);
  return singleton_id(scene_of(L), &camera_type);
}

static int shake(lua_State *L, ComponentId id, const char *what) {
  double strength = check_number(L, 1, what), seconds = check_number(L, 2, what);
  camera_shake(scene_of(L), id, CLAMP(strength, 0, PHYSICS_MAX_SIZE), CLAMP(seconds, 0, MAX_SHAKE_SECONDS));
  return 0;
}

static int convert(lua_State *L, ComponentId id, const char *what, bool to_world) {
  Affine to_screen = camera_to_screen(scene_of(L), id, model_of(L)->input);
  push_vec2(L, affine_point(to_world ? affine_inverse(to_screen) : to_screen, check_xy(L, &(int){1}, what)));
  return 1;
}

static int shake_camera(lua_State *L) { return shake(L, the_camera(L, "Camera.shake"), "Camera.shake"); }
static int world_to_screen(lua_State *L) {
  return convert(L, the_camera(L, "Camera.toScreen"), "Camera.toScreen", false);
}
static int screen_to_world(lua_State *L) { return convert(L, the_camera(L, "Camera.toWorld"), "Camera.toWorld", true); }

static int shake_view(lua_State *L) { return shake(L, take_view(L, "shake"), "shake"); }
static int world_to_view(lua_State *L) { return convert(L, take_view(L, "toScreen"), "toScreen", false); }
static int view_to_world(lua_State *L) { return convert(L, take_view(L, "toWorld"), "toWorld", true); }

static const luaL_Reg camera_functions[] = {
    {"shake", shake_camera}, {"toScreen", world_to_screen}, {"toWorld", screen_to_world}, {NULL, NULL}};
static const luaL_Reg view_methods[] = {
    {"shake", shake_view}, {"toScreen", world_to_view}, {"toWorld", view_to_world}, {NULL, NULL}};

const TypeApi camera_api[] = {{&camera_type, .methods = camera_functions}, {&view_type, .methods = view_methods}, {0}};
