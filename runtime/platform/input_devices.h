// Turns SDL's events into those of window_input.h.
#pragma once

#include "fingers.h"
#include "gamepads.h"

// A zeroed one is ready once input_devices_start has been called.
typedef struct InputDevices {
  Gamepads gamepads;
  Fingers fingers;
  unsigned modifiers; // as of the event being read; SDL_GetModState is already past the whole queue
} InputDevices;

void input_devices_start(void);
void input_devices_free(InputDevices *devices);
