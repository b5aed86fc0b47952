#include "lost_alpha.h"

#include "little_endian.h"

static const uint8_t *stored_pixel(const SDL_Surface *surface, int index) {
  return (const uint8_t *)surface->pixels + (ptrdiff_t)(index / surface->w) * surface->pitch +
         (ptrdiff_t)(index % surface->w) * surface->format->BytesPerPixel;
}

// A number that lies outside the file counts as 0.
static size_t number_at(const AssetContent *content, size_t offset, size_t size) {
  bool is_within = offset < content->size && size <= content->size - offset;
  return is_within ? (size_t)little_endian_get((const uint8_t *)content->bytes + offset, size) : 0;
}

// Programs that do not use a file's alpha leave it at zero.
static void make_opaque_if_all_clear(Image *image) {
  int count = image->width * image->height;
  for (int i = 0; i < count; i++)
    if (image->pixels[i].a > 0) return;
  for (int i = 0; i < count; i++) image->pixels[i].a = UINT8_MAX;
}

// A grey PNG with one clear shade comes as grey and alpha, but is called 16-bit colour.
void restore_png_alpha(const SDL_Surface *surface, AssetContent *content) {
  if (surface->format->BytesPerPixel != 2) return;
  for (int i = 0; i < surface->w * surface->h; i++) {
    const uint8_t *pair = stored_pixel(surface, i);
    content->image.pixels[i] = (Pixel){pair[0], pair[0], pair[0], pair[1]};
  }
}

// The top bit of 16-bit colour is ignored, and a palette's alpha is reduced to one clear entry.
void restore_tga_alpha(const SDL_Surface *surface, AssetContent *content) {
  enum { ID_SIZE = 0, PALETTE_COUNT = 5, PALETTE_BITS = 7, DESCRIPTOR = 17, HEADER_SIZE = 18, ALPHA_BITS_MASK = 15 };
  int depth = surface->format->BytesPerPixel;
  size_t palette = HEADER_SIZE + number_at(content, ID_SIZE, 1), colors = number_at(content, PALETTE_COUNT, 2);
  bool declares_alpha = number_at(content, DESCRIPTOR, 1) & ALPHA_BITS_MASK;
  bool has_palette_alpha = depth == 1 && number_at(content, PALETTE_BITS, 1) == 32;
  for (int i = 0; i < surface->w * surface->h; i++) {
    const uint8_t *stored = stored_pixel(surface, i);
    uint8_t *alpha = &content->image.pixels[i].a;
    if (depth == 2 && declares_alpha) *alpha = *(const uint16_t *)stored >> 15 ? UINT8_MAX : 0;
    if (has_palette_alpha && *stored < colors)
      *alpha = (uint8_t)number_at(content, palette + 4 * (size_t)*stored + 3, 1);
  }
  if (!declares_alpha) make_opaque_if_all_clear(&content->image);
}

// Whatever the icon's one-bit mask covers is made opaque, even if its pixels have an alpha of their own.
void restore_icon_alpha(const SDL_Surface *surface, AssetContent *content) {
  enum { COUNT = 4, FIRST_ENTRY = 6, ENTRY_SIZE = 16, ENTRY_OFFSET = 12 };
  enum { BITMAP_WIDTH = 4, BITMAP_HEIGHT = 8, BITMAP_BITS = 14, BITMAP_HEADER_SIZE = 40 };
  size_t width = (size_t)surface->w, height = (size_t)surface->h;
  for (size_t entry = 0; entry < number_at(content, COUNT, 2); entry++) {
    size_t bitmap = number_at(content, FIRST_ENTRY + entry * ENTRY_SIZE + ENTRY_OFFSET, 4);
    // The height counts the mask too.
    if (number_at(content, bitmap + BITMAP_WIDTH, 4) != width ||
        number_at(content, bitmap + BITMAP_HEIGHT, 4) != 2 * height ||
        number_at(content, bitmap + BITMAP_BITS, 2) != 32)
      continue;
    for (size_t i = 0; i < width * height; i++) {
      size_t from_bottom = (height - 1 - i / width) * width + i % width;
      size_t alpha = number_at(content, bitmap + BITMAP_HEADER_SIZE + 4 * from_bottom + 3, 1);
      if (alpha > 0) content->image.pixels[i].a = (uint8_t)alpha;
    }
    return;
  }
}
