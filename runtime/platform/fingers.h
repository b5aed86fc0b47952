// The fingers on a touch screen. SDL also turns the first of them into the mouse.
#pragma once

#include <SDL.h>

#include "window_input.h"

typedef struct Finger {
  SDL_TouchID screen;
  SDL_FingerID system_id; // a system may give it to the very next finger
  uint32_t id;            // no other finger of the run has it
} Finger;

// A zeroed one has no fingers.
typedef struct Fingers {
  ARRAY(Finger) down;
  uint32_t last_id;
} Fingers;

void fingers_start(void);
void fingers_free(Fingers *fingers);

// Appends the event for a finger that lands, moves or lifts. `size` is the window's, in drawUI units.
void fingers_take_event(Fingers *fingers, const SDL_TouchFingerEvent *touch, Vec2 size, WindowEvents *events);
