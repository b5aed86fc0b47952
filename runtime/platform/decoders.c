#include "decoders.h"

#include <SDL_image.h>
#include <SDL_ttf.h>

#include "heap.h"
#include "sound_check.h"

static SDL_RWops *stream_of(const AssetContent *content) {
  return SDL_RWFromConstMem(content->bytes, (int)content->size);
}

// Converting also turns a palette's or a colour key's transparency into alpha.
static const char *copy_pixels(SDL_Surface *surface, Image *image) {
  if (surface->w < 1 || surface->h < 1) return "it has no pixels";
  if (surface->w > IMAGE_MAX_SIDE || surface->h > IMAGE_MAX_SIDE) return "it is more than 8192 pixels wide or high";
  SDL_Surface *rgba = SDL_ConvertSurfaceFormat(surface, SDL_PIXELFORMAT_RGBA32, 0);
  if (!rgba) return SDL_GetError();
  size_t row = (size_t)rgba->w * sizeof(Pixel);
  *image = (Image){rgba->w, rgba->h, heap_alloc(row * (size_t)rgba->h)};
  for (ptrdiff_t y = 0; y < rgba->h; y++)
    memcpy(image->pixels + y * rgba->w, (const char *)rgba->pixels + y * rgba->pitch, row);
  SDL_FreeSurface(rgba);
  return NULL;
}

static const char *decode_image(AssetContent *content) {
  SDL_Surface *surface = IMG_Load_RW(stream_of(content), true);
  if (!surface) return "it is damaged, or in no known image format";
  const char *problem = copy_pixels(surface, &content->image);
  SDL_FreeSurface(surface);
  return problem;
}

static const char *check_font(AssetContent *content) {
  enum { ANY_SIZE = 16 };
  if (TTF_Init() != 0) return SDL_GetError();
  TTF_Font *font = TTF_OpenFontRW(stream_of(content), true, ANY_SIZE);
  const char *problem = font ? NULL : "it is damaged, or no TrueType or OpenType font";
  if (font) TTF_CloseFont(font);
  TTF_Quit();
  return problem;
}

AssetDecoders platform_decoders(void) {
  return (AssetDecoders){{
      [ASSET_IMAGE] = decode_image,
      [ASSET_FONT] = check_font,
      [ASSET_SOUND] = check_sound,
  }};
}
