#include "window_appearance.h"

#include "browser.h"
#include "hash.h"

SDL_Point window_size_on_desktop(const WindowSettings *settings) {
  Vec2 size = window_settings_size(settings);
  SDL_Rect desktop;
  double fit = SDL_GetDisplayUsableBounds(0, &desktop) == 0 ? MIN(1, MIN(desktop.w / size.x, desktop.h / size.y)) : 1;
  return (SDL_Point){MAX((int)(size.x * fit), 1), MAX((int)(size.y * fit), 1)};
}

// It borrows the pixels.
static SDL_Surface *surface_of(const Asset *asset) {
  const Image *image = &asset->content.image;
  return SDL_CreateRGBSurfaceWithFormatFrom(image->pixels, image->width, image->height, 32,
                                            image->width * (int)sizeof(Pixel), SDL_PIXELFORMAT_RGBA32);
}

static void apply_icon(WindowAppearance *appearance, SDL_Window *window, const Asset *icon) {
  if (!icon || icon->version == appearance->icon_version) return;
  appearance->icon_version = icon->version;
  const Image *image = &icon->content.image;
  if (IN_BROWSER) browser_set_icon(image->pixels, image->width, image->height);
  SDL_Surface *surface = surface_of(icon);
  SDL_SetWindowIcon(window, surface);
  SDL_FreeSurface(surface);
}

static SDL_Cursor *create_cursor(const WindowSettings *settings) {
  static const SDL_SystemCursor shapes[CURSOR_COUNT] = {[CURSOR_HAND] = SDL_SYSTEM_CURSOR_HAND,
                                                        [CURSOR_CROSSHAIR] = SDL_SYSTEM_CURSOR_CROSSHAIR,
                                                        [CURSOR_TEXT] = SDL_SYSTEM_CURSOR_IBEAM};
  SDL_Surface *surface = settings->cursor_image ? surface_of(settings->cursor_image) : NULL;
  if (!surface) return SDL_CreateSystemCursor(shapes[settings->cursor]);
  SDL_Cursor *cursor = SDL_CreateColorCursor(surface, MIN((int)settings->hotspot.x, surface->w - 1),
                                             MIN((int)settings->hotspot.y, surface->h - 1));
  SDL_FreeSurface(surface);
  return cursor;
}

static void apply_cursor(WindowAppearance *appearance, const WindowSettings *settings) {
  uint64_t key = settings->cursor;
  if (settings->cursor_image)
    key = hash_double(hash_double((uint64_t)settings->cursor_image->version, settings->hotspot.x), settings->hotspot.y);
  if (key == appearance->cursor_key) return;
  appearance->cursor_key = key;
  SDL_Cursor *old = appearance->cursor;
  appearance->cursor = create_cursor(settings);
  SDL_SetCursor(appearance->cursor);
  SDL_FreeCursor(old);
  SDL_ShowCursor(settings->cursor != CURSOR_NONE);
}

static void set_fullscreen(SDL_Window *window, bool wanted) {
  if (IN_BROWSER)
    browser_set_fullscreen(wanted);
  else
    SDL_SetWindowFullscreen(window, wanted ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void window_appearance_apply(WindowAppearance *appearance, SDL_Window *window, const WindowSettings *settings) {
  const char *title = settings->title ? settings->title : appearance->default_title;
  if (strcmp(title, SDL_GetWindowTitle(window)) != 0) SDL_SetWindowTitle(window, title);
  // In a browser, the window is a canvas that fills its page.
  if (!IN_BROWSER && !vec2_equal(window_settings_size(settings), appearance->size)) {
    appearance->size = window_settings_size(settings);
    SDL_Point size = window_size_on_desktop(settings);
    SDL_SetWindowSize(window, size.x, size.y);
  }
  if (settings->fullscreen != appearance->fullscreen) set_fullscreen(window, settings->fullscreen);
  appearance->fullscreen = settings->fullscreen;
  if (settings->capture_mouse != appearance->capture_mouse) SDL_SetRelativeMouseMode(settings->capture_mouse);
  appearance->capture_mouse = settings->capture_mouse;
  apply_icon(appearance, window, settings->icon);
  apply_cursor(appearance, settings);
}

void window_appearance_suspend(WindowAppearance *appearance, SDL_Window *window, const char *title) {
  if (strcmp(title, SDL_GetWindowTitle(window)) != 0) SDL_SetWindowTitle(window, title);
  if (appearance->capture_mouse) SDL_SetRelativeMouseMode(false);
  appearance->capture_mouse = false;
}

void window_appearance_free(WindowAppearance *appearance) { SDL_FreeCursor(appearance->cursor); }
