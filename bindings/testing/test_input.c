#include "test_input.h"

#include "api/api.h"
#include "vm/arguments.h"

enum { MAX_NOTCHES = 1000000 };

static TestInput *devices_of(lua_State *L) { return vm_context(L); }

static bool is_down(const Input *input, int button) { return input->down.words[button / 64] >> button % 64 & 1; }

// Makes ANY_PAD the sum of the others, as it is with real pads.
static void combine_pads(TestInput *devices) {
  Input *input = &devices->input;
  for (int button = INPUT_PAD_A; button <= INPUT_PAD_RIGHT_TRIGGER; button++) {
    bool down = devices->shared_buttons >> (button - INPUT_PAD_A) & 1;
    for (int player = 1; player <= PAD_PLAYERS; player++) down |= is_down(input, input_pad_button(player, button));
    input_set_button(input, button, down);
  }
  input->pads.axes[ANY_PAD] = devices->shared_axes;
  for (int player = 1; player <= PAD_PLAYERS; player++)
    pad_axes_merge(&input->pads.axes[ANY_PAD], &input->pads.axes[player]);
}

static void plug(TestInput *devices, int pad) { devices->input.pads.connected |= 1U << pad | 1U << ANY_PAD; }

static PadAxes *axes_of(TestInput *devices, int pad) {
  return pad == ANY_PAD ? &devices->shared_axes : &devices->input.pads.axes[pad];
}

// `button` is its code on ANY_PAD.
static void set_pad_button(TestInput *devices, int pad, int button, bool down) {
  uint32_t bit = 1U << (button - INPUT_PAD_A);
  if (pad == ANY_PAD)
    devices->shared_buttons = down ? devices->shared_buttons | bit : devices->shared_buttons & ~bit;
  else
    input_set_button(&devices->input, input_pad_button(pad, button), down);
}

// Pressing a gamepad trigger as a button also sets its axis to 1, and releasing it sets the axis to 0.
static void set_button(TestInput *devices, int code, bool down) {
  if (code < INPUT_PAD_A) {
    input_set_button(&devices->input, code, down);
    return;
  }
  int pad = code < INPUT_PAD1_A ? ANY_PAD : 1 + (code - INPUT_PAD1_A) / PAD_BLOCK;
  int button = INPUT_PAD_A + code - input_pad_button(pad, INPUT_PAD_A);
  plug(devices, pad);
  set_pad_button(devices, pad, button, down);
  for (PadAxis trigger = PAD_LEFT_TRIGGER; trigger <= PAD_RIGHT_TRIGGER; trigger++)
    if (button == input_trigger_button(trigger)) pad_axes_set(axes_of(devices, pad), trigger, down);
  combine_pads(devices);
}

// Takes the calling method's name, whether the buttons go down, and their names.
static int set_buttons(lua_State *L) {
  enum { FIRST_NAME = 3 };
  TestInput changed = *devices_of(L);
  for (int index = FIRST_NAME; index <= MAX(lua_gettop(L), FIRST_NAME); index++)
    set_button(&changed, check_button(L, index, lua_tostring(L, 1)), lua_toboolean(L, 2));
  *devices_of(L) = changed;
  return 0;
}

static int move_axis(lua_State *L) {
  TestInput *devices = devices_of(L);
  int pad;
  PadAxis axis = check_axis(L, 1, "t:moveAxis", &pad);
  bool is_trigger = axis >= PAD_LEFT_TRIGGER;
  double value = check_number_within(L, 2, "t:moveAxis", is_trigger ? 0 : -1, 1);
  plug(devices, pad);
  pad_axes_set(axes_of(devices, pad), axis, value);
  if (is_trigger) set_pad_button(devices, pad, input_trigger_button(axis), value >= PAD_TRIGGER_PRESS);
  combine_pads(devices);
  return 0;
}

static int plug_pad(lua_State *L) {
  plug(devices_of(L), check_pad(L, 1, "t:plug"));
  return 0;
}

static int unplug_pad(lua_State *L) {
  TestInput *devices = devices_of(L);
  int given = check_pad(L, 1, "t:unplug");
  uint32_t *connected = &devices->input.pads.connected;
  for (int pad = 0; pad < PAD_COUNT; pad++) {
    if (given != ANY_PAD && given != pad) continue;
    for (int button = INPUT_PAD_A; button <= INPUT_PAD_RIGHT_TRIGGER; button++)
      set_pad_button(devices, pad, button, false);
    *axes_of(devices, pad) = (PadAxes){{0}};
    *connected &= ~(1U << pad);
  }
  if (*connected == 1U << ANY_PAD) *connected = 0;
  combine_pads(devices);
  return 0;
}

// The transform from drawUI coordinates to world coordinates, for the view that is at a point of the screen.
static Affine screen_to_world(const TestInput *devices, Vec2 point) {
  return draw_list_screen_to_world(game_draw_list(devices->game), 1, devices->input.ui_width, point);
}

static int move_mouse(lua_State *L) {
  TestInput *devices = devices_of(L);
  devices->input.mouse = check_xy(L, &(int){1}, "t:moveMouse");
  Vec2 off_screen = {-1, -1}; // No View is there, so this gives the camera's transform.
  devices->input.pointer = affine_point(affine_inverse(screen_to_world(devices, off_screen)), devices->input.mouse);
  return 0;
}

static void place_pointer(TestInput *devices, Vec2 pointer) {
  devices->input.pointer = pointer;
  devices->input.mouse = affine_point(screen_to_world(devices, pointer), pointer);
}

static int move_pointer(lua_State *L) {
  Input *input = &devices_of(L)->input;
  Vec2 pointer = check_xy(L, &(int){1}, "t:movePointer");
  input->mouse_delta = vec2_add(input->mouse_delta, vec2_sub(pointer, input->pointer));
  place_pointer(devices_of(L), pointer);
  return 0;
}

static int scroll(lua_State *L) {
  devices_of(L)->input.wheel += check_number_within(L, 1, "t:scroll", -MAX_NOTCHES, MAX_NOTCHES);
  return 0;
}

// Takes the calling method's name, and the text.
static int type_text(lua_State *L) {
  const char *what = lua_tostring(L, 1), *text = check_string(L, 2, what);
  Input changed = devices_of(L)->input;
  if (input_add_text(&changed, text, strlen(text)) < strlen(text))
    vm_error(L, "%s: one tick takes at most %d bytes of text", what, INPUT_TEXT_BYTES - 1);
  devices_of(L)->input = changed;
  return 0;
}

static uint32_t check_finger(lua_State *L, int index, const char *what) {
  return lua_isnoneornil(L, index) ? 1 : (uint32_t)check_integer_within(L, index, what, 1, INT32_MAX);
}

// As on a real screen, a finger that lands while no other is the mouse becomes the mouse.
static int touch(lua_State *L) {
  TestInput *devices = devices_of(L);
  int next = 1;
  Vec2 pointer = check_xy(L, &next, "t:touch");
  uint32_t id = check_finger(L, next, "t:touch's finger");
  InputTouch *finger = input_find_touch(&devices->input, id);
  if (!finger) {
    finger = input_begin_touch(&devices->input, id);
    if (!finger) vm_error(L, "t:touch: a tick has at most %d fingers", INPUT_TOUCH_COUNT);
    if (!devices->mouse_finger) devices->mouse_finger = id;
  }
  finger->pointer = pointer;
  finger->position = affine_point(screen_to_world(devices, pointer), pointer);
  if (id != devices->mouse_finger) return 0;
  place_pointer(devices, pointer);
  input_set_button(&devices->input, INPUT_MOUSE1, true);
  return 0;
}

static int lift(lua_State *L) {
  TestInput *devices = devices_of(L);
  uint32_t id = check_finger(L, 1, "t:lift");
  InputTouch *finger = input_find_touch(&devices->input, id);
  if (!finger) vm_error(L, "t:lift: finger %d is not down", (int)id);
  finger->changes |= TOUCH_RELEASED;
  if (id != devices->mouse_finger) return 0;
  devices->mouse_finger = 0;
  input_set_button(&devices->input, INPUT_MOUSE1, false);
  return 0;
}

static int take_rumbles(lua_State *L) {
  int count;
  const Rumble *rumbles = game_take_rumbles(devices_of(L)->game, &count);
  lua_newtable(L);
  for (int i = 0; i < count; i++) {
    lua_createtable(L, 0, 3);
    vm_push_string(L, pad_names[rumbles[i].pad]);
    lua_setfield(L, -2, "pad");
    lua_pushnumber(L, rumbles[i].strength);
    lua_setfield(L, -2, "strength");
    lua_pushnumber(L, rumbles[i].seconds);
    lua_setfield(L, -2, "seconds");
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

void test_input_open(lua_State *L, TestInput *devices) {
  static const luaL_Reg functions[] = {{"setButtons", set_buttons},
                                       {"moveAxis", move_axis},
                                       {"plug", plug_pad},
                                       {"unplug", unplug_pad},
                                       {"moveMouse", move_mouse},
                                       {"movePointer", move_pointer},
                                       {"scroll", scroll},
                                       {"type", type_text},
                                       {"touch", touch},
                                       {"lift", lift},
                                       {"rumbles", take_rumbles},
                                       {NULL, NULL}};
  vm_set_functions_with(L, functions, devices);
}
