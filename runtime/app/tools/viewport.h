// Which part of the world is on screen: the game's own view, as the user has panned and zoomed it.
#pragma once

#include "window.h"

// A zeroed viewport shows the game's view.
typedef struct Viewport {
  Vec2 pan;          // metres
  double zoom_steps; // positive is closer
  Bounds shown;      // in the last picture
  double width;      // of the window, in drawUI units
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

void viewport_resize(Viewport *viewport, const WindowState *window);
// The game has a drawUI screen of its own, which is smaller than the window if that is letterboxed. These give its
// width, a point of the window on it, and a point of it in the world.
double viewport_game_width(const Viewport *viewport);
Vec2 viewport_to_game(const Viewport *viewport, Vec2 pointer);
Vec2 viewport_game_to_world(const Viewport *viewport, Vec2 point);
