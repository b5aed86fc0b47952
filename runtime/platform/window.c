#include "window.h"

#include <stdlib.h>
#include <string.h>

#include "browser.h"
#include "desktop.h"
#include "gl/context.h"
#include "heap.h"
#include "window_state.h"

enum { MIN_WIDTH = 160, MIN_HEIGHT = 90 };

static void set_hints(void) {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
}

static bool connect_to_display(void) {
  // Outside any login session, as in a container, SDL's search would only print a confusing error from Wayland.
  if (!desktop_may_exist() && !SDL_getenv("SDL_VIDEODRIVER")) return false;
  if (SDL_Init(SDL_INIT_VIDEO) != 0) return false;
  // With no display, SDL starts one of these drivers and reports success.
  const char *driver = SDL_GetCurrentVideoDriver();
  return strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0 && strcmp(driver, "evdev") != 0;
}

static Window *create_window(const char *title, const WindowSettings *settings) {
  SDL_Point size = window_size_on_desktop(settings);
  GlWindow opened;
  if (!gl_window_open(&opened, title, size.x, size.y, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI)) return NULL;
  SDL_GL_SetSwapInterval(1);
  if (!IN_BROWSER) SDL_SetWindowMinimumSize(opened.handle, MIN_WIDTH, MIN_HEIGHT);
  Window *window = heap_alloc(sizeof *window);
  *window = (Window){opened.handle, opened.context, renderer_create(),
                     .appearance = {.default_title = title, .size = window_settings_size(settings)}};
  window_appearance_apply(&window->appearance, window->handle, settings);
  SDL_ShowWindow(window->handle);
  input_devices_start();
  return window;
}

Window *window_open(const char *title, const WindowSettings *settings, const char **problem) {
  set_hints();
  bool has_display = connect_to_display();
  Window *window = has_display ? create_window(title, settings) : NULL;
  if (window) return window;
  *problem = has_display ? gl_missing_message : "there is no display";
  SDL_Quit();
  return NULL;
}

void window_close(Window *window) {
  input_devices_free(&window->devices);
  window_appearance_free(&window->appearance);
  renderer_destroy(window->renderer);
  gl_window_close(&(GlWindow){window->handle, window->context});
  SDL_Quit();
  free(window);
}

Vec2 window_pixels(const Window *window) {
  int width = 0, height = 0;
  SDL_GL_GetDrawableSize(window->handle, &width, &height);
  return (Vec2){MAX(width, 1), MAX(height, 1)};
}

PaintCost window_paint(Window *window, const DrawList *scene, double blend, const DrawList *overlay) {
  window_appearance_apply(&window->appearance, window->handle, &scene->window);
  window->has_new_frame = true;
  return renderer_paint(window->renderer, window_pixels(window), scene, blend, overlay);
}

void window_present(Window *window) {
  if (!window->has_new_frame) return;
  window->has_new_frame = false;
  target_show(renderer_picture(window->renderer));
  SDL_GL_SwapWindow(window->handle);
}

void window_repeat_picture(Window *window, const char *title) {
  window_appearance_suspend(&window->appearance, window->handle, title);
  Vec2 pixels = window_pixels(window);
  const Target *picture = renderer_picture(window->renderer);
  if (picture->width == 0) return;
  target_show_fitted(picture, (int)pixels.x, (int)pixels.y);
  SDL_GL_SwapWindow(window->handle);
}

const ShaderError *window_shader_error(const Window *window) { return renderer_shader_error(window->renderer); }

double window_text_width(const Window *window, const char *text, int length, double size) {
  return renderer_text_width(window->renderer, text, length) * size;
}
