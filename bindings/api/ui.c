// `UI`, which is written in Lua in scripts/lib/ui/, and the engine functions that it needs. The library is compiled
// when a script first uses it, so other games pay nothing for it.
#include "api.h"

#include "model/asset_files.h"
#include "vm/arguments.h"
#include "vm/embedded.h"
#include "vm/suggest.h"

enum { MAX_COUNT = 10000 };

typedef struct UiBinding {
  UiFrame *frame;
  InputDemand *demand;
  RegistryKey environment; // the library's globals, as they were before any script could replace them
} UiBinding;

static UiBinding *binding_of(lua_State *L) { return vm_context(L); }

// Each check takes a value and what to call it in an error, and returns the value.
enum { VALUE = 1, WHAT };

static const char *what(lua_State *L) { return lua_tostring(L, WHAT); }

static int checked(lua_State *L) {
  lua_settop(L, VALUE);
  return 1;
}

static int engine_boolean(lua_State *L) {
  check_boolean(L, VALUE, what(L));
  return checked(L);
}

static int engine_number(lua_State *L) {
  check_number(L, VALUE, what(L));
  return checked(L);
}

static int engine_count(lua_State *L) {
  check_integer_within(L, VALUE, what(L), 0, MAX_COUNT);
  return checked(L);
}

static int engine_string(lua_State *L) {
  check_string(L, VALUE, what(L));
  return checked(L);
}

static int engine_table(lua_State *L) {
  check_table(L, VALUE, what(L));
  return checked(L);
}

static int engine_callback(lua_State *L) {
  check_function(L, VALUE, what(L));
  return checked(L);
}

static int engine_font(lua_State *L) {
  check_asset(L, VALUE, what(L), ASSET_FONT);
  return checked(L);
}

static int engine_sound(lua_State *L) {
  check_asset(L, VALUE, what(L), ASSET_SOUND);
  return checked(L);
}

static int engine_vector(lua_State *L) {
  push_vec2(L, check_within(L, check_vec2(L, VALUE, what(L)), PHYSICS_MAX_POSITION, what(L)));
  return 1;
}

static int engine_color(lua_State *L) {
  float rgba[4];
  check_color(L, VALUE, what(L), rgba);
  lua_createtable(L, 4, 0);
  for (int channel = 0; channel < 4; channel++) {
    lua_pushnumber(L, rgba[channel]);
    lua_rawseti(L, -2, channel + 1);
  }
  return 1;
}

// Takes a name, a table, what to call them in an error and the word for such a name. Returns the table's entry.
static int engine_choose(lua_State *L) {
  lua_pushvalue(L, 1);
  if (lua_rawget(L, 2) == LUA_TNIL) unknown_key_error(L, lua_tostring(L, 3), lua_tostring(L, 4), 1, 2);
  return 1;
}

static int engine_fail(lua_State *L) { vm_error(L, "%s", lua_tostring(L, 1)); }

static int engine_tick(lua_State *L) {
  lua_pushinteger(L, scene_time(scene_of(L)).tick);
  return 1;
}

static int engine_tick_seconds(lua_State *L) {
  lua_pushnumber(L, scene_time(scene_of(L)).unscaled_dt);
  return 1;
}

// Takes the name of the widget that asks.
static int engine_graphics(lua_State *L) {
  const UiFrame *frame = binding_of(L)->frame;
  if (frame->is_finishing) vm_error(L, "UI.%s: a widget's draw function cannot add widgets", lua_tostring(L, 1));
  if (!frame->canvas->is_open || !frame->canvas->draw_list.recording_ui)
    vm_error(L, "UI.%s: widgets work only during drawUI", lua_tostring(L, 1));
  registry_push(L, frame->canvas->graphics);
  return 1;
}

// Undoes every transform and clip, even those that a script's draw function has left behind.
static int engine_reset_canvas(lua_State *L) {
  draw_list_begin_ui(&binding_of(L)->frame->canvas->draw_list);
  return 0;
}

static int engine_finish_with(lua_State *L) {
  UiFrame *frame = binding_of(L)->frame;
  registry_set(L, frame->finish);
  frame->is_pending = true;
  return 0;
}

static int engine_want_text(lua_State *L) {
  binding_of(L)->demand->text = true;
  return 0;
}

static const luaL_Reg engine_functions[] = {
    {"boolean", engine_boolean},
    {"number", engine_number},
    {"count", engine_count},
    {"string", engine_string},
    {"table", engine_table},
    {"callback", engine_callback},
    {"font", engine_font},
    {"sound", engine_sound},
    {"vector", engine_vector},
    {"color", engine_color},
    {"choose", engine_choose},
    {"fail", engine_fail},
    {"tick", engine_tick},
    {"tickSeconds", engine_tick_seconds},
    {"graphics", engine_graphics},
    {"resetCanvas", engine_reset_canvas},
    {"finishWith", engine_finish_with},
    {"wantText", engine_want_text},
    {NULL, NULL},
};

// Runs a file with the library, which is on top of the stack, as its argument, and stores its result there.
static void add_file(lua_State *L, const EmbeddedFile *file) {
  if (luaL_loadbufferx(L, file->text, strlen(file->text), "=UI", "t") != LUA_OK) lua_error(L);
  registry_push(L, binding_of(L)->environment);
  lua_setupvalue(L, -2, 1);
  lua_pushvalue(L, -2);
  lua_call(L, 1, 1);
  lua_setfield(L, -2, file->name);
}

// Takes the `UI` table.
static void load_library(lua_State *L) {
  lua_newtable(L);
  lua_pushvalue(L, 1);
  lua_setfield(L, -2, "global");
  lua_newtable(L);
  vm_set_functions_with(L, engine_functions, binding_of(L));
  lua_setfield(L, -2, "engine");
  for (const EmbeddedFile *file = ui_files; file->name; file++) add_file(L, file);
  registry_set(L, binding_of(L)->frame->library);
}

// Pushes what one of the library's files returned. Returns false, and pushes nothing, if it has not been loaded.
static bool push_part(lua_State *L, const UiFrame *frame, const char *name) {
  registry_push(L, frame->library);
  if (!lua_istable(L, -1)) {
    lua_pop(L, 1);
    return false;
  }
  lua_getfield(L, -1, name);
  lua_remove(L, -2);
  return true;
}

// The table itself stays empty and takes any key, for a game that began with `UI = UI or {}` before this existed.
static int get_member(lua_State *L) {
  lua_settop(L, 2);
  check_table(L, 1, "UI");
  while (!push_part(L, binding_of(L)->frame, "widgets")) load_library(L);
  lua_pushvalue(L, 2);
  lua_call(L, 1, 1);
  return 1;
}

void ui_push_widgets(lua_State *L, const UiFrame *frame) {
  push_part(L, frame, "probe") ? lua_call(L, 0, 1) : lua_newtable(L);
}

static RegistryKey keep_globals(lua_State *L) {
  static const char *const names[] = {"ipairs",   "math",     "pairs", "rawget", "setmetatable", "table",
                                      "tonumber", "tostring", "type",  "vec2",   "Audio",        "Input"};
  lua_createtable(L, 0, COUNT_OF(names));
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    lua_getglobal(L, names[i]);
    lua_setfield(L, -2, names[i]);
  }
  return registry_add(L);
}

void ui_open(lua_State *L, UiFrame *frame, InputDemand *demand) {
  static const luaL_Reg metamethods[] = {{"__index", get_member}, {NULL, NULL}};
  frame->library = registry_add_false(L);
  frame->finish = registry_add_false(L);
  UiBinding *binding = arena_alloc(vm_of(L)->arena, sizeof *binding);
  *binding = (UiBinding){frame, demand, keep_globals(L)};
  lua_newtable(L);
  lua_newtable(L);
  vm_set_functions_with(L, metamethods, binding);
  lua_setmetatable(L, -2);
  lua_setglobal(L, "UI");
}
