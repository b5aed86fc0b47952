#include "screenshot.h"

#include <SDL_image.h>
#include <stdio.h>
#include <stdlib.h>

#include "desktop.h"
#include "file.h"
#include "gl/context.h"
#include "renderer/renderer.h"

// `driver` is NULL for the desktop's.
static bool open_context(GlWindow *window, const char *driver) {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  if (SDL_VideoInit(driver) == 0 && gl_window_open(window, "", 1, 1, 0)) return true;
  SDL_VideoQuit();
  return false;
}

// SDL_image does not notice a write that fails, so the stream is ours to check.
static const char *write_png(SDL_Surface *picture, const char *path) {
  FILE *file = fopen(path, "wb");
  if (!file) return os_error_text(os_last_error());
  bool encoded = IMG_SavePNG_RW(picture, SDL_RWFromFP(file, SDL_FALSE), true) == 0;
  OsError error = file_close(file);
  if (error) return os_error_text(error);
  return encoded ? NULL : SDL_GetError();
}

static const char *save_image(Image image, const char *path) {
  SDL_Surface *rgba = SDL_CreateRGBSurfaceWithFormatFrom(image.pixels, image.width, image.height, 32,
                                                         image.width * (int)sizeof(Pixel), SDL_PIXELFORMAT_RGBA32);
  SDL_Surface *opaque = rgba ? SDL_ConvertSurfaceFormat(rgba, SDL_PIXELFORMAT_RGB24, 0) : NULL;
  const char *problem = opaque ? write_png(opaque, path) : "there is no memory for it";
  SDL_FreeSurface(opaque);
  SDL_FreeSurface(rgba);
  return problem;
}

// SDL's offscreen driver needs EGL, which some desktops lack. There a hidden window gives the context.
const char *screenshot_save(const DrawList *list, Vec2 pixels, const char *path, bool *shader_failed) {
  GlWindow window;
  if (!open_context(&window, "offscreen") && !(desktop_may_exist() && open_context(&window, NULL)))
    return gl_missing_message;
  Renderer *renderer = renderer_create();
  renderer_paint(renderer, pixels, list, 1, NULL);
  *shader_failed = renderer_shader_error(renderer) != NULL;
  Image image = target_read(renderer_picture(renderer));
  renderer_destroy(renderer);
  gl_window_close(&window);
  SDL_VideoQuit();
  const char *problem = save_image(image, path);
  free(image.pixels);
  return problem;
}
