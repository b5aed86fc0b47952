// How the world is mapped to the game's screen, and that screen to a window.
//
// The screen is SCREEN_HEIGHT units high, with y down. It fills the window, unless WindowSettings give it a fixed
// shape.
#pragma once

#include "assets.h"
#include "color.h"
#include "geometry.h"

enum { SCREEN_HEIGHT = 720, MAX_VIEWS = 16 };

typedef struct ViewBox {
  Vec2 center;
  Vec2 size;       // the minimum size that must be visible, in metres; a camera gives only a height
  double rotation; // of the camera, so the world seems to turn the other way
  Vec2 shake;      // added to the centre
} ViewBox;

ViewBox view_box_lerp(ViewBox from, ViewBox to, double blend);
// From the world to a rectangle with y down, which the box then fills.
Affine view_box_to_area(ViewBox box, Bounds area);
// The AABB of what the box shows in an area whose width is `aspect` times its height.
Bounds view_box_bounds(ViewBox box, double aspect);

typedef struct DrawView {
  ViewBox previous, current;
  Bounds viewport; // its part of the screen, as fractions from the top left
  Color background;
  Color ambient;                  // the light where no lamp shines
  int unlit_order;                // commands of this order or higher are drawn after the lighting
  int first_effect, effect_count; // in the list's materials
} DrawView;

#define WHOLE_SCREEN ((Bounds){{0, 0}, {1, 1}})

// The part of `screen` that a viewport covers.
Bounds viewport_area(Bounds viewport, Bounds screen);

typedef enum CursorShape {
  CURSOR_ARROW,
  CURSOR_NONE,
  CURSOR_HAND,
  CURSOR_CROSSHAIR,
  CURSOR_TEXT,
  CURSOR_COUNT
} CursorShape;

// The live properties of `Window`. Its strings are borrowed from the scene.
typedef struct WindowSettings {
  const char *title; // NULL for the project's name
  Vec2 size;         // in points; zero if it was not given
  bool fullscreen;
  double aspect;   // of the screen; 0 if that fills the window
  Vec2 resolution; // of the screen in pixels; zero for the window's own
  const Asset *icon, *cursor_image;
  CursorShape cursor; // unless there is an image
  Vec2 hotspot;
  bool capture_mouse;
} WindowSettings;

// The size at which the window opens.
Vec2 window_settings_size(const WindowSettings *settings);
// How wide a screen that fills a window of that size is. A game with no window draws on such a screen.
double window_settings_width(const WindowSettings *settings);
// Where the screen lies in a window of that many pixels.
Bounds window_settings_screen(const WindowSettings *settings, Vec2 pixels);
