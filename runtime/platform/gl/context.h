// A window with a current OpenGL context.
#pragma once

#include <SDL.h>
#include <stdbool.h>

typedef struct GlWindow {
  SDL_Window *handle;
  SDL_GLContext context;
} GlWindow;

// What to tell the user if gl_window_open fails.
extern const char *const gl_missing_message;

// Tries OpenGL 3.3 core and then OpenGL ES 3.0. The window is hidden at first.
bool gl_window_open(GlWindow *window, const char *title, int width, int height, Uint32 flags);
// This also deletes every OpenGL object.
void gl_window_close(GlWindow *window);
