#include "gamepads.h"

#define STICK_DEAD_ZONE 0.2
#define TRIGGER_DEAD_ZONE 0.05
// Hysteresis: as a button, a trigger is released at a lower value than it is pressed, so that it does not chatter.
#define TRIGGER_RELEASE 0.4

_Static_assert(INPUT_PAD_A + SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1 == INPUT_PAD_LEFT_TRIGGER, "SDL's order of buttons");
_Static_assert((int)PAD_AXIS_COUNT == (int)SDL_CONTROLLER_AXIS_MAX, "SDL's order of axes");

void gamepads_start(void) {
  SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0"); // like keys, buttons are positions
  SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

void gamepads_free(Gamepads *pads) {
  array_each (pad, pads->plugged) SDL_GameControllerClose(pad->controller);
  array_free(HEAP, pads->plugged);
}

static Gamepad *find_pad(const Gamepads *pads, SDL_JoystickID id) {
  array_each (pad, pads->plugged)
    if (pad->id == id) return pad;
  return NULL;
}

static bool acts_as(const Gamepad *pad, int number) { return number == ANY_PAD || number == pad->player; }

static int lowest_free_player(const Gamepads *pads) {
  uint32_t connected = gamepads_states(pads).connected;
  for (int player = 1; player <= PAD_PLAYERS; player++)
    if (!(connected >> player & 1)) return player;
  return ANY_PAD;
}

static void plug(Gamepads *pads, int device) {
  SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(device);
  SDL_GameController *controller = find_pad(pads, id) ? NULL : SDL_GameControllerOpen(device);
  if (!controller) return;
  int player = lowest_free_player(pads);
  SDL_GameControllerSetPlayerIndex(controller, player - 1); // for the pad's lights; -1 turns them off
  array_push(HEAP, pads->plugged, (Gamepad){.controller = controller, .id = id, .player = player});
}

static void unplug(Gamepads *pads, Gamepad *pad) {
  if (!pad) return;
  SDL_GameControllerClose(pad->controller);
  *pad = array_pop(pads->plugged);
}

static uint32_t bit_of(int button) { return UINT32_C(1) << (button - INPUT_PAD_A); }

static void set_button(Gamepad *pad, int button, bool down) {
  pad->buttons = down ? pad->buttons | bit_of(button) : pad->buttons & ~bit_of(button);
}

static void take_button(Gamepad *pad, const SDL_ControllerButtonEvent *change) {
  if (pad && change->button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT)
    set_button(pad, INPUT_PAD_A + change->button, change->state == SDL_PRESSED);
}

static void take_motion(Gamepad *pad, const SDL_ControllerAxisEvent *motion) {
  int axis = motion->axis;
  if (!pad || axis >= PAD_AXIS_COUNT) return;
  double value = (double)motion->value / SDL_JOYSTICK_AXIS_MAX;
  pad->raw_axes[axis] = axis == PAD_LEFT_Y || axis == PAD_RIGHT_Y ? -value : value;
  if (axis >= PAD_LEFT_TRIGGER && (value >= PAD_TRIGGER_PRESS || value <= TRIGGER_RELEASE))
    set_button(pad, input_trigger_button((PadAxis)axis), value >= PAD_TRIGGER_PRESS);
}

static void report_changes(Gamepads *pads, int number, WindowEvents *events) {
  uint32_t down = 0;
  array_each (pad, pads->plugged) down |= acts_as(pad, number) ? pad->buttons : 0;
  for (int button = INPUT_PAD_A; button <= INPUT_PAD_RIGHT_TRIGGER; button++) {
    WindowEvent event = {EVENT_PAD, input_pad_button(number, button), .down = down & bit_of(button)};
    if ((down ^ pads->buttons[number]) & bit_of(button)) array_push(HEAP, *events, event);
  }
  pads->buttons[number] = down;
}

void gamepads_take_event(Gamepads *pads, const SDL_Event *event, WindowEvents *events) {
  switch (event->type) {
  case SDL_CONTROLLERDEVICEADDED: plug(pads, event->cdevice.which); break;
  case SDL_CONTROLLERDEVICEREMOVED: unplug(pads, find_pad(pads, event->cdevice.which)); break;
  case SDL_CONTROLLERBUTTONDOWN:
  case SDL_CONTROLLERBUTTONUP: take_button(find_pad(pads, event->cbutton.which), &event->cbutton); break;
  case SDL_CONTROLLERAXISMOTION: take_motion(find_pad(pads, event->caxis.which), &event->caxis); break;
  default: return;
  }
  for (int number = 0; number < PAD_COUNT; number++) report_changes(pads, number, events);
}

// Rises from 0 at the edge of the dead zone to 1 at the rim.
static double beyond_dead_zone(double push, double dead_zone) {
  return CLAMP((push - dead_zone) / (1 - dead_zone), 0, 1);
}

// A stick's dead zone is round, so that it keeps the direction of the push.
static double axis_value(const Gamepad *pad, PadAxis axis) {
  double raw = pad->raw_axes[axis];
  if (axis >= PAD_LEFT_TRIGGER) return beyond_dead_zone(raw, TRIGGER_DEAD_ZONE);
  const double *stick = &pad->raw_axes[axis < PAD_RIGHT_X ? PAD_LEFT_X : PAD_RIGHT_X];
  double push = vec2_length((Vec2){stick[0], stick[1]});
  return push > 0 ? raw / push * beyond_dead_zone(push, STICK_DEAD_ZONE) : 0;
}

PadStates gamepads_states(const Gamepads *pads) {
  PadStates states = {0};
  array_each (pad, pads->plugged) {
    PadAxes axes;
    for (PadAxis axis = 0; axis < PAD_AXIS_COUNT; axis++) pad_axes_set(&axes, axis, axis_value(pad, axis));
    pad_axes_merge(&states.axes[pad->player], &axes);
    pad_axes_merge(&states.axes[ANY_PAD], &axes);
    states.connected |= 1U << pad->player | 1U << ANY_PAD;
  }
  return states;
}

void gamepads_rumble(const Gamepads *pads, Rumble rumble) {
  Uint32 ms = (Uint32)ceil(rumble.seconds * 1000);
  Uint16 speed = ms > 0 ? (Uint16)round(rumble.strength * UINT16_MAX) : 0; // To SDL, no duration means for ever.
  array_each (pad, pads->plugged)
    if (acts_as(pad, rumble.pad)) SDL_GameControllerRumble(pad->controller, speed, speed, ms);
}
