// Loads Tilemap, and gives it the engine functions that concern errors, descriptions and objects.
#include "api/api.h"
#include "maps.h"
#include "model/asset_files.h"
#include "model/descriptions.h"
#include "model/handles.h"
#include "model/origins.h"
#include "reload/patch.h"
#include "scene_query.h"
#include "tile_renderer.h"
#include "vm/embedded.h"
#include "vm/reports.h"
#include "vm/suggest.h"

static int engine_fail(lua_State *L) { vm_error(L, "%s", lua_tostring(L, 1)); }

static int engine_warn(lua_State *L) {
  ScriptPlace place = vm_current_place(L);
  if (place.file[0]) vm_warn(L, &place, "%s", lua_tostring(L, 1));
  return 0;
}

static int engine_advise(lua_State *L) {
  ScriptPlace place = vm_current_place(L);
  if (!lua_isnil(L, 2)) {
    (void)snprintf(place.file, sizeof place.file, "%s", check_string(L, 2, WHAT));
    place.line = (int)check_integer_within(L, 3, WHAT, 0, INT32_MAX);
  }
  if (place.file[0]) vm_advise(L, &place, check_string(L, 1, WHAT));
  return 0;
}

static int engine_check_keys(lua_State *L) {
  enum { GIVEN = 1, KNOWN, OWNER, KEY };
  for (lua_pushnil(L); lua_next(L, GIVEN); lua_settop(L, KEY)) {
    lua_pushvalue(L, KEY);
    if (lua_rawget(L, KNOWN) == LUA_TNIL) unknown_key_error(L, lua_tostring(L, OWNER), "key", KEY, KNOWN);
  }
  return 0;
}

static int engine_check_color(lua_State *L) {
  check_color(L, 1, lua_tostring(L, 2), (float[4]){0});
  return 0;
}

static int engine_check_vector(lua_State *L) {
  push_vec2(L, check_vec2(L, 1, lua_tostring(L, 2)));
  return 1;
}

static int engine_check_image(lua_State *L) {
  const Image *image = &check_asset(L, 1, WHAT, ASSET_IMAGE)->content.image;
  lua_pushinteger(L, image->width);
  lua_pushinteger(L, image->height);
  return 2;
}

// `perigee check` would otherwise report a wrong key, where this only asks.
static int engine_accepts(lua_State *L) {
  Reports *reports = vm_of(L)->reports;
  MistakeListener listener = reports->listener;
  reports->listener = (MistakeListener){0};
  lua_settop(L, 2);
  bool is_accepted = lua_pcall(L, 1, 0, 0) == LUA_OK;
  reports->listener = listener;
  lua_pushboolean(L, is_accepted);
  return 1;
}

static int engine_is_object(lua_State *L) {
  const Description *description = description_at(L, 1);
  lua_pushboolean(L, description && description->kind == DESCRIBES_OBJECT);
  return 1;
}

static int engine_patch(lua_State *L) {
  ObjectId id = object_check_kind(L, 1, WHAT, false);
  description_check(L, 2, WHAT, DESCRIBES_OBJECT);
  origins_build_index(L, id);
  patch_object(L, id, 2);
  return 0;
}

static int engine_transfer_contacts(lua_State *L) {
  ComponentId old = component_check(L, 1, WHAT, &collider_base_type);
  collider_transfer_contacts(scene_of(L), old, component_check(L, 2, WHAT, &collider_base_type));
  return 0;
}

static int engine_build(lua_State *L) {
  vm_call_as_engine(L, lua_gettop(L) - 1, 1);
  return 1;
}

static int engine_call_script(lua_State *L) {
  vm_call_as_script(L, lua_gettop(L) - 1, 1);
  return 1;
}

static const luaL_Reg engine_functions[] = {
    {"build", engine_build},
    {"callScript", engine_call_script},
    {"fail", engine_fail},
    {"warn", engine_warn},
    {"advise", engine_advise},
    {"checkKeys", engine_check_keys},
    {"checkColor", engine_check_color},
    {"checkVector", engine_check_vector},
    {"checkImage", engine_check_image},
    {"accepts", engine_accepts},
    {"isObject", engine_is_object},
    {"patch", engine_patch},
    {"transferContacts", engine_transfer_contacts},
    {NULL, NULL},
};

// Runs a file of scripts/lib/tilemap/ when it is first used, so that a game pays only for the readers that it needs.
static int load_file(lua_State *L) {
  enum { FILES = 1, NAME };
  const EmbeddedFile *file = tilemap_files;
  while (file->name && strcmp(file->name, check_string(L, NAME, WHAT)) != 0) file++;
  if (!file->name) return 0;
  if (luaL_loadbufferx(L, file->text, strlen(file->text), "=" WHAT, "t") != LUA_OK) lua_error(L);
  lua_pushvalue(L, FILES);
  lua_call(L, 1, 1);
  lua_pushvalue(L, -1);
  lua_setfield(L, FILES, file->name);
  return 1;
}

void tilemap_open(lua_State *L) {
  int top = lua_gettop(L);
  lua_newtable(L);
  lua_newtable(L);
  vm_set_functions(L, engine_functions);
  vm_set_functions(L, tile_grid_functions);
  vm_set_functions(L, map_drawing_functions);
  vm_set_functions(L, map_file_functions);
  lua_setfield(L, -2, "engine");
  vm_new_metatable(L, WHAT, (const luaL_Reg[]){{"__index", load_file}, {NULL, NULL}});
  lua_setmetatable(L, -2);
  lua_getfield(L, top + 1, "methods");
  lua_pop(L, 1);
  lua_getfield(L, top + 1, "class");
  lua_getfield(L, top + 2, "class");
  lua_getfield(L, top + 2, "prepare");
  class_make_builtin(L, top + 3, WHAT);
  lua_settop(L, top);
}
