#include "decoders.h"

#include <SDL_image.h>

#include "heap.h"
#include "renderer/glyph_images.h"
#include "sound_check.h"

static SDL_RWops *stream_of(const AssetContent *content) {
  return SDL_RWFromConstMem(content->bytes, (int)content->size);
}

static bool starts_with(const AssetContent *content, const char *signature) {
  return content->size >= strlen(signature) && memcmp(content->bytes, signature, strlen(signature)) == 0;
}

// The JPEG decoder makes up what is missing from a file that was cut short.
static bool is_cut_jpeg(const AssetContent *content) {
  enum { MARKER = 0xff, START_OF_SCAN = 0xda, END_OF_IMAGE = 0xd9 };
  if (!starts_with(content, "\xff\xd8")) return false;
  const uint8_t *bytes = (const uint8_t *)content->bytes;
  size_t at = 2;
  // The segments before the picture may hold a thumbnail, which has an end of its own.
  while (at + 3 < content->size && bytes[at] == MARKER && bytes[at + 1] != START_OF_SCAN)
    at += bytes[at + 1] == MARKER ? 1 : 2 + ((size_t)bytes[at + 2] << 8 | bytes[at + 3]);
  for (; at + 1 < content->size; at++) {
    if (bytes[at] == MARKER && bytes[at + 1] == END_OF_IMAGE) return false;
  }
  return true;
}

static Image blank_image(const SDL_Surface *surface) {
  return (Image){surface->w, surface->h, heap_alloc((size_t)surface->w * (size_t)surface->h * sizeof(Pixel))};
}

static Image from_grey_and_alpha(const SDL_Surface *surface) {
  Image image = blank_image(surface);
  Pixel *next = image.pixels;
  for (ptrdiff_t y = 0; y < surface->h; y++) {
    const uint8_t *pair = (const uint8_t *)surface->pixels + y * surface->pitch;
    for (int x = 0; x < surface->w; x++, pair += 2) *next++ = (Pixel){pair[0], pair[0], pair[0], pair[1]};
  }
  return image;
}

// Converting also turns a palette's or a colour key's transparency into alpha.
static const char *convert(SDL_Surface *surface, Image *image) {
  SDL_Surface *rgba = SDL_ConvertSurfaceFormat(surface, SDL_PIXELFORMAT_RGBA32, 0);
  if (!rgba) return SDL_GetError();
  *image = blank_image(rgba);
  for (ptrdiff_t y = 0; y < rgba->h; y++)
    memcpy(image->pixels + y * rgba->w, (const char *)rgba->pixels + y * rgba->pitch, (size_t)rgba->w * sizeof(Pixel));
  SDL_FreeSurface(rgba);
  return NULL;
}

static const char *take_pixels(SDL_Surface *surface, AssetContent *content) {
  if (surface->w < 1 || surface->h < 1) return "it has no pixels";
  if (surface->w > IMAGE_MAX_SIDE || surface->h > IMAGE_MAX_SIDE) return "it is more than 8192 pixels wide or high";
  // SDL_image gives a grey PNG with one clear shade as grey and alpha, but calls that 16-bit colour.
  bool is_mislabelled = starts_with(content, "\x89PNG") && surface->format->BytesPerPixel == 2;
  if (!is_mislabelled) return convert(surface, &content->image);
  content->image = from_grey_and_alpha(surface);
  return NULL;
}

static const char *decode_image(AssetContent *content) {
  SDL_Surface *surface = is_cut_jpeg(content) ? NULL : IMG_Load_RW(stream_of(content), true);
  if (!surface) return "it is damaged, or in no known image format";
  const char *problem = take_pixels(surface, content);
  SDL_FreeSurface(surface);
  return problem;
}

AssetDecoders platform_decoders(void) {
  return (AssetDecoders){{
      [ASSET_IMAGE] = decode_image,
      [ASSET_FONT] = decode_font,
      [ASSET_SOUND] = check_sound,
  }};
}
