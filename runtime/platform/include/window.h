// The game's window.
#pragma once

#include "draw_list.h"
#include "shader_error.h"
#include "window_input.h"

// Returns NULL, and says why in `problem`, if there is no display that a person could see, or no OpenGL. `title` is
// used while the settings have none, and must outlive the window.
Window *window_open(const char *title, const WindowSettings *settings, const char **problem);
void window_close(Window *window);

// Its size in pixels, which a high-DPI display makes larger than its size in points.
Vec2 window_pixels(const Window *window);
// The first mistake in a shader that it has drawn with, or NULL.
const ShaderError *window_shader_error(const Window *window);
// How wide one line of text is when drawn `size` high. Both are in drawUI units.
double window_text_width(const Window *window, const char *text, int length, double size);

typedef struct PaintCost {
  double own_ms; // processor time, without OpenGL's
  int draw_calls;
} PaintCost;

// Paints `scene` at `blend` of the way from its previous tick, under the `ui` of `overlay`.
PaintCost window_paint(Window *window, const DrawList *scene, double blend, const DrawList *overlay);
// For a game that cannot be painted now. Shows the last picture again, at the window's present size, with `title` in
// place of the window's own and the mouse released. The next window_paint undoes that.
void window_repeat_picture(Window *window, const char *title);
// Shows what has been painted since the last call, if anything. It may wait for the display's next refresh.
void window_present(Window *window);
