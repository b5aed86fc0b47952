// Every gamepad that is plugged in, each as one player's, and all together as ANY_PAD.
#pragma once

#include <SDL.h>

#include "window_input.h"

typedef struct Gamepad {
  SDL_GameController *controller;
  SDL_JoystickID id;
  int player;                      // or ANY_PAD, if every player had a pad when it arrived
  uint32_t buttons;                // a bit for each, from INPUT_PAD_A
  double raw_axes[PAD_AXIS_COUNT]; // from -1 to 1 with y up, before the dead zone
} Gamepad;

// A zeroed one has no pads.
typedef struct Gamepads {
  ARRAY(Gamepad) plugged;
  uint32_t buttons[PAD_COUNT]; // that are down, as last reported
} Gamepads;

// Pads that are already there then arrive as events, like later ones. Where SDL cannot look for pads, none arrives.
void gamepads_start(void);
void gamepads_free(Gamepads *pads);

// Appends an EVENT_PAD for each button that the event changes. Events that are not about gamepads are ignored.
void gamepads_take_event(Gamepads *pads, const SDL_Event *event, WindowEvents *events);
// Each axis of ANY_PAD comes from the pad that pushes it furthest.
PadStates gamepads_states(const Gamepads *pads);
// Replaces whatever rumble that pad had. ANY_PAD means every pad.
void gamepads_rumble(const Gamepads *pads, Rumble rumble);
