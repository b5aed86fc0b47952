// The API that scripts use. Each C file in this folder binds one global or type, and the `.lua` files beside them
// describe the API for editors. Each `open` function defines its globals, and is given the state that they work on.
#pragma once

#include "input.h"
#include "model/canvas.h"
#include "model/handles.h"
#include "model/ui_frame.h"
#include "vm/output.h"

struct Reloader;

void audio_open(lua_State *L, Output *output);
// It also lets `io` read files. `max_read` is the most bytes that a file may have.
void files_open(lua_State *L, Output *output, size_t max_read);
void graphics_open(lua_State *L, Canvas *canvas);
void input_open(lua_State *L, const Input *input, InputDemand *demand);
void noise_open(lua_State *L, const uint64_t *seed);
void os_open(lua_State *L, int64_t start_time);
void prefab_open(lua_State *L, struct Reloader *reloader);
// Each parameter is "key=value".
void scene_open(lua_State *L, const char *const *params, int param_count);
void script_open(lua_State *L, struct Reloader *reloader);
void tilemap_open(lua_State *L);
// Call it after `Audio`, `Input` and `vec2` are open.
void ui_open(lua_State *L, UiFrame *frame, InputDemand *demand);
void vec2_open(lua_State *L);
void vec3_open(lua_State *L);
void quat_open(lua_State *L);

extern const luaL_Reg object_methods[], object2_methods[], object3_methods[], component_methods[], script_methods[];
// The build generates this list, which has the `NAME_api` of each file types/NAME.c and ends with NULL.
extern const TypeApi *const type_apis[];

// Pushes a list of the widgets that the latest tick drew, as scripts/lib/ui/probe.lua describes them.
void ui_push_widgets(lua_State *L, const UiFrame *frame);

// The code of the key or button that the string at `index` names.
int check_button(lua_State *L, int index, const char *what);
PadAxis check_axis(lua_State *L, int index, const char *what, int *pad);
// A pad's name, or its player's number.
int check_pad(lua_State *L, int index, const char *what);

// cutting.c
int object_method_slice(lua_State *L);
int object_method_shatter(lua_State *L);
