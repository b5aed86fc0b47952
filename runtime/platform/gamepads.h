// Every gamepad that is plugged in, acting together as one.
#pragma once

#include <SDL.h>

#include "window_input.h"

typedef struct Gamepad {
  SDL_GameController *controller;
  SDL_JoystickID id;
  uint32_t buttons;                // a bit for each, from INPUT_PAD_A
  double raw_axes[PAD_AXIS_COUNT]; // from -1 to 1 with y up, before the dead zone
} Gamepad;

// A zeroed one has no pads.
typedef struct Gamepads {
  ARRAY(Gamepad) plugged;
  uint32_t buttons; // that are down on any of them
} Gamepads;

// Pads that are already there then arrive as events, like later ones. Where SDL cannot look for pads, none arrives.
void gamepads_start(void);
void gamepads_free(Gamepads *pads);

// Appends an EVENT_PAD for each button that the event changes. Events that are not about gamepads are ignored.
void gamepads_take_event(Gamepads *pads, const SDL_Event *event, WindowEvents *events);
// Each axis comes from the pad that pushes it furthest.
PadAxes gamepads_axes(const Gamepads *pads);
