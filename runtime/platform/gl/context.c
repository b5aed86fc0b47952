#include "context.h"

#include "api.h"
#include "browser.h"

GlApi gl;

const char *const gl_missing_message =
    IN_BROWSER
        ? "drawing needs WebGL 2, which this browser does not offer"
        : "drawing needs OpenGL 3.3 or OpenGL ES 3.0; install your graphics driver or Mesa (on Debian and Ubuntu: "
          "apt install libgl1 libegl1 libegl-mesa0 libgl1-mesa-dri)";

#define LOAD(name)                                                                                                     \
  gl.name = (__typeof__(gl.name))SDL_GL_GetProcAddress("gl" #name);                                                    \
  found &= gl.name != NULL;

static bool load_functions(void) {
  bool found = true;
  GL_FUNCTIONS(LOAD)
  return found;
}

static bool try_profile(GlWindow *window, const char *title, int width, int height, Uint32 flags) {
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, gl.is_es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, gl.is_es ? 0 : 3);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  window->handle = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                    flags | SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
  window->context = window->handle ? SDL_GL_CreateContext(window->handle) : NULL;
  if (window->context && load_functions()) return true;
  gl_window_close(window);
  return false;
}

bool gl_window_open(GlWindow *window, const char *title, int width, int height, Uint32 flags) {
  gl.is_es = false;
  if (!IN_BROWSER && try_profile(window, title, width, height, flags)) return true;
  gl.is_es = true;
  return try_profile(window, title, width, height, flags);
}

void gl_window_close(GlWindow *window) {
  if (window->context) SDL_GL_DeleteContext(window->context);
  if (window->handle) SDL_DestroyWindow(window->handle);
  *window = (GlWindow){0};
}
