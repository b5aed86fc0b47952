#include "font_cache.h"

#include <hb-ot.h>

// A TrueType file, which the build takes from the system's DejaVu package.
extern const unsigned char builtin_font[];
extern const size_t builtin_font_size;

const void *font_file(const Asset *font, size_t *size) {
  if (!font) {
    *size = builtin_font_size;
    return builtin_font;
  }
  const AssetContent *content = &font->content;
  *size = content->decoded ? content->decoded_size : content->size;
  return content->decoded ? content->decoded : content->bytes;
}

void font_cache_free(FontCache *cache) {
  array_each (font, *cache) hb_font_destroy(font->handle);
  array_free(HEAP, *cache);
}

static OpenFont open_font(const Asset *font) {
  size_t size;
  const char *bytes = font_file(font, &size);
  hb_blob_t *blob = hb_blob_create(bytes, (unsigned)size, HB_MEMORY_MODE_READONLY, NULL, NULL);
  hb_face_t *face = hb_face_create(blob, 0);
  OpenFont opened = {hb_font_create(face), font ? font->version : 0, hb_face_get_upem(face),
                     hb_ot_color_has_png(face) || hb_ot_color_has_layers(face)};
  hb_face_destroy(face);
  hb_blob_destroy(blob);
  return opened;
}

// A handle reads from its asset's bytes, so after a save it must be replaced before it is used.
OpenFont font_cache_get(FontCache *cache, const Asset *font) {
  int index = font ? font->id + 1 : 0;
  if (index >= cache->count) array_resize(HEAP, *cache, index + 1);
  OpenFont *cached = &cache->items[index];
  if (!cached->handle || (font && cached->version != font->version)) {
    hb_font_destroy(cached->handle);
    *cached = open_font(font);
  }
  return *cached;
}
