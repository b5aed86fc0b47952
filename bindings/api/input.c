// `Input`: the keys, the mouse, fingers and gamepads as this tick sees them.
#include "api.h"
#include "vm/arguments.h"
#include "vm/suggest.h"

enum { RUMBLE_MAX_SECONDS = 60 };

typedef struct InputBinding {
  const Input *input;
  InputDemand *demand;
} InputBinding;

static const InputBinding *binding_of(lua_State *L) { return vm_context(L); }
static const Input *input_of(lua_State *L) { return binding_of(L)->input; }

int check_button(lua_State *L, int index, const char *what) {
  const char *name = check_string(L, index, what);
  int button = input_button_named(name);
  if (button >= 0) return button;
  for (const char *const *axis = pad_axis_names; *axis; axis++)
    if (strcmp(name, *axis) == 0) vm_error(L, "%s: '%s' is an axis, which Input.value reads", what, name);
  Suggestion suggestion = suggestion_for(name);
  for (int known = 0; known < INPUT_BUTTON_COUNT; known++)
    if (input_button_name(known)) suggestion_offer(&suggestion, input_button_name(known));
  unknown_name_error(L, what, "key", &suggestion);
}

PadAxis check_axis(lua_State *L, int index, const char *what, int *pad) {
  int position = check_name(L, index, what, "axis", pad_axis_names);
  *pad = position / PAD_AXIS_COUNT;
  return (PadAxis)(position % PAD_AXIS_COUNT);
}

int check_pad(lua_State *L, int index, const char *what) {
  if (lua_type(L, index) == LUA_TNUMBER) return (int)check_integer_within(L, index, what, 1, PAD_PLAYERS);
  if (lua_type(L, index) != LUA_TSTRING) type_error(L, index, what, "a pad such as \"pad1\", or a player's number");
  return check_name(L, index, what, "pad", pad_names);
}

// Checks every name even after one matches, so that a misspelt name is reported whichever keys are down.
static int any_button(lua_State *L, const char *what, bool (*test)(const Input *, int)) {
  bool any = false;
  for (int index = 1; index <= MAX(lua_gettop(L), 1); index++) any |= test(input_of(L), check_button(L, index, what));
  lua_pushboolean(L, any);
  return 1;
}

static int held(lua_State *L) { return any_button(L, "Input.held", input_held); }
static int pressed(lua_State *L) { return any_button(L, "Input.pressed", input_pressed); }
static int released(lua_State *L) { return any_button(L, "Input.released", input_released); }

static int axis(lua_State *L) {
  int negative = check_button(L, 1, "Input.axis"), positive = check_button(L, 2, "Input.axis");
  lua_pushinteger(L, input_held(input_of(L), positive) - input_held(input_of(L), negative));
  return 1;
}

static int value(lua_State *L) {
  int pad;
  PadAxis which = check_axis(L, 1, "Input.value", &pad);
  lua_pushnumber(L, pad_axes_get(&input_of(L)->pads.axes[pad], which));
  return 1;
}

static int connected(lua_State *L) {
  lua_pushboolean(L, (int)(input_of(L)->pads.connected >> check_pad(L, 1, "Input.connected") & 1));
  return 1;
}

static int rumble(lua_State *L) {
  int pad = check_pad(L, 1, "Input.rumble's pad");
  double strength = check_number(L, 2, "Input.rumble's strength");
  double seconds = check_number_within(L, 3, "Input.rumble's seconds", 0, RUMBLE_MAX_SECONDS);
  output_emit_rumble(vm_of(L)->output, (Rumble){pad, CLAMP(strength, 0, 1), seconds});
  return 0;
}

static void push_touch(lua_State *L, const InputTouch *touch) {
  lua_createtable(L, 0, 5);
  lua_pushinteger(L, touch->id);
  lua_setfield(L, -2, "id");
  push_vec2(L, touch->position);
  lua_setfield(L, -2, "position");
  push_vec2(L, touch->pointer);
  lua_setfield(L, -2, "pointer");
  lua_pushboolean(L, (touch->changes & TOUCH_PRESSED) != 0);
  lua_setfield(L, -2, "pressed");
  lua_pushboolean(L, (touch->changes & TOUCH_RELEASED) != 0);
  lua_setfield(L, -2, "released");
}

static void push_touches(lua_State *L, const Input *input) {
  int count = input_touch_count(input);
  lua_createtable(L, count, 0);
  for (int i = 0; i < count; i++) {
    push_touch(L, &input->touches[i]);
    lua_rawseti(L, -2, i + 1);
  }
}

typedef enum InputProperty { MOUSE, POINTER, WHEEL, TEXT, TOUCHES, MOUSE_DELTA, INPUT_PROPERTY_COUNT } InputProperty;

static InputProperty check_property(lua_State *L) {
  static const char *const names[INPUT_PROPERTY_COUNT] = {"mouse", "pointer", "wheel", "text", "touches", "mouseDelta"};
  const char *name = check_string(L, 2, "Input");
  for (InputProperty property = 0; property < INPUT_PROPERTY_COUNT; property++)
    if (strcmp(name, names[property]) == 0) return property;
  Suggestion suggestion = suggestion_for(name);
  for (int i = 0; i < INPUT_PROPERTY_COUNT; i++) suggestion_offer(&suggestion, names[i]);
  suggestion_offer_keys(&suggestion, L, 1);
  unknown_name_error(L, "Input", "name", &suggestion);
}

static int get_property(lua_State *L) {
  const Input *input = input_of(L);
  switch (check_property(L)) {
  case MOUSE: push_vec2(L, input->mouse); break;
  case POINTER: push_vec2(L, input->pointer); break;
  case WHEEL:
    binding_of(L)->demand->wheel = true;
    lua_pushnumber(L, input->wheel);
    break;
  case MOUSE_DELTA:
    binding_of(L)->demand->mouse_delta = true;
    push_vec2(L, input->mouse_delta);
    break;
  case TEXT:
    binding_of(L)->demand->text = true;
    vm_push_string(L, input->text);
    break;
  default: push_touches(L, input);
  }
  return 1;
}

static int refuse_change(lua_State *L) { vm_error(L, "Input.%s: Input is read-only", check_string(L, 2, "Input")); }

void input_open(lua_State *L, const Input *input, InputDemand *demand) {
  static const luaL_Reg functions[] = {{"held", held},     {"pressed", pressed}, {"released", released},
                                       {"axis", axis},     {"value", value},     {"connected", connected},
                                       {"rumble", rumble}, {NULL, NULL}};
  static const luaL_Reg metamethods[] = {{"__index", get_property}, {"__newindex", refuse_change}, {NULL, NULL}};
  InputBinding *binding = arena_alloc(vm_of(L)->arena, sizeof *binding);
  *binding = (InputBinding){input, demand};
  vm_new_module(L, "Input", functions, binding);
  lua_getmetatable(L, -1);
  vm_set_functions_with(L, metamethods, binding);
  lua_pop(L, 2);
}
