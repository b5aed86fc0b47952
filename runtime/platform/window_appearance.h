// Makes the desktop's window follow the game's WindowSettings.
#pragma once

#include <SDL.h>

#include "draw_view.h"

// What was last asked for. A setting is applied only when it changes, so that the player can still resize the window.
typedef struct WindowAppearance {
  const char *default_title;
  Vec2 size;
  bool fullscreen, capture_mouse;
  int icon_version;
  uint64_t cursor_key;
  SDL_Cursor *cursor;
} WindowAppearance;

// The size in points, made smaller if it does not fit the desktop.
SDL_Point window_size_on_desktop(const WindowSettings *settings);
void window_appearance_apply(WindowAppearance *appearance, SDL_Window *window, const WindowSettings *settings);
// Sets the title and releases the mouse, until the next window_appearance_apply.
void window_appearance_suspend(WindowAppearance *appearance, SDL_Window *window, const char *title);
void window_appearance_free(WindowAppearance *appearance);
