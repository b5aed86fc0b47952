// The game's window, with its keyboard and mouse.
#pragma once

#include "button_queue.h"
#include "draw_list.h"

typedef struct Window Window;

// Returns NULL, and says why in `problem`, if there is no display that a person could see.
Window *window_open(const char *title, const char **problem);
void window_close(Window *window);

typedef struct WindowState {
  Vec2 pointer;    // in drawUI units
  double ui_width; // in drawUI units
  double frame_ms; // between two refreshes of its display
  bool visible;
  bool damaged; // it must be painted again, even if the picture is the same
  bool close_requested;
} WindowState;

// Handles everything that has happened since the last call, without waiting.
WindowState window_poll(Window *window, ButtonQueue *buttons);

// Shows `scene` at `blend` of the way from its previous tick, under the `ui` of `overlay`. May wait for the display.
void window_paint(Window *window, const DrawList *scene, double blend, const DrawList *overlay);
