// Which part of the world is on screen: the game's own view, as the user has panned and zoomed it.
#pragma once

#include "draw_list.h"

// A zeroed viewport shows the game's view.
typedef struct Viewport {
  Vec2 pan;          // metres
  double zoom_steps; // positive is closer
  Bounds shown;      // in the last picture
} Viewport;

bool viewport_moved(const Viewport *viewport);
void viewport_reset(Viewport *viewport);
// The world follows the mouse by `shift`, in drawUI units.
void viewport_pan(Viewport *viewport, Vec2 shift);
// What is under `pointer` stays there.
void viewport_zoom(Viewport *viewport, double steps, Vec2 pointer);

// Changes the view of a picture that is about to be painted, and remembers what it shows.
void viewport_apply(Viewport *viewport, DrawView *view, double blend, double ui_width);

double viewport_metres_per_unit(const Viewport *viewport);
Vec2 viewport_to_world(const Viewport *viewport, Vec2 pointer);
Vec2 viewport_to_screen(const Viewport *viewport, Vec2 point);
