// The game's window.
#pragma once

#include "draw_list.h"
#include "window_input.h"

// Returns NULL, and says why in `problem`, if there is no display that a person could see.
Window *window_open(const char *title, const char **problem);
void window_close(Window *window);

// How wide one line of text is when drawn `size` high. Both are in drawUI units.
double window_text_width(const Window *window, const char *text, int length, double size);

typedef struct PaintCost {
  double own_ms; // processor time, without SDL's
  int draw_calls;
} PaintCost;

// Paints `scene` at `blend` of the way from its previous tick, under the `ui` of `overlay`.
PaintCost window_paint(Window *window, const DrawList *scene, double blend, const DrawList *overlay);
// Shows what has been painted since the last call, if anything. It may wait for the display's next refresh.
void window_present(Window *window);
