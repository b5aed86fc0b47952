#include "window.h"

#include <stdlib.h>
#include <string.h>

#include "desktop.h"
#include "heap.h"
#include "window_state.h"

enum { PREFERRED_WIDTH = 1280, PREFERRED_HEIGHT = 720, MIN_WIDTH = 160, MIN_HEIGHT = 90 };
enum { SMOOTHING_SAMPLES = 4 };

static void set_hints(void) {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
}

static bool connect_to_display(void) {
  // Outside any login session, as in a container, SDL's search would only print a confusing error from Wayland.
  if (!desktop_may_exist() && !SDL_getenv("SDL_VIDEODRIVER")) return false;
  if (SDL_Init(SDL_INIT_VIDEO) != 0) return false;
  // With no display, SDL starts one of these drivers and reports success.
  const char *driver = SDL_GetCurrentVideoDriver();
  return strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0 && strcmp(driver, "evdev") != 0;
}

static SDL_Window *create_handle(const char *title, Uint32 flags) {
  SDL_Rect desktop;
  double fit = 1;
  if (SDL_GetDisplayUsableBounds(0, &desktop) == 0)
    fit = MIN(1, MIN((double)desktop.w / PREFERRED_WIDTH, (double)desktop.h / PREFERRED_HEIGHT));
  return SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, (int)(PREFERRED_WIDTH * fit),
                          (int)(PREFERRED_HEIGHT * fit), flags | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
}

// Of SDL's renderers only OpenGL smooths edges. SDL_RENDER_DRIVER in the environment chooses another.
static bool create_surface(Window *window, const char *title, bool smooth) {
  SDL_SetHint(SDL_HINT_RENDER_DRIVER, smooth ? "opengl" : "");
  if (smooth && strcmp(SDL_GetHint(SDL_HINT_RENDER_DRIVER), "opengl") != 0) return false;
  SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, smooth);
  SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, smooth ? SMOOTHING_SAMPLES : 0);
  window->handle = create_handle(title, smooth ? SDL_WINDOW_OPENGL : 0);
  if (!window->handle) return false;
  window->renderer = renderer_create(SDL_CreateRenderer(window->handle, -1, SDL_RENDERER_PRESENTVSYNC));
  if (!window->renderer) SDL_DestroyWindow(window->handle);
  return window->renderer != NULL;
}

Window *window_open(const char *title, const char **problem) {
  set_hints();
  Window *window = heap_alloc(sizeof *window);
  if (!connect_to_display()) {
    *problem = "there is no display";
  } else if (!create_surface(window, title, true) && !create_surface(window, title, false)) {
    *problem = "the display refused a window";
  } else {
    SDL_SetWindowMinimumSize(window->handle, MIN_WIDTH, MIN_HEIGHT);
    input_devices_start();
    return window;
  }
  free(window);
  SDL_Quit();
  return NULL;
}

void window_close(Window *window) {
  input_devices_free(&window->devices);
  renderer_destroy(window->renderer);
  SDL_DestroyWindow(window->handle);
  SDL_Quit();
  free(window);
}

PaintCost window_paint(Window *window, const DrawList *scene, double blend, const DrawList *overlay) {
  return renderer_paint(window->renderer, scene, blend, overlay);
}

void window_present(Window *window) { renderer_present(window->renderer); }

double window_text_width(const Window *window, const char *text, int length, double size) {
  return renderer_text_width(window->renderer, text, length, size);
}
