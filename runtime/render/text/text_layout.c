#include "text_layout.h"

#include <stdlib.h>

#include "hash.h"
#include "heap.h"
#include "paragraph.h"

// Most texts are drawn again in every frame, so layouts are kept in a direct-mapped cache. Long texts share one slot,
// which bounds the memory.
enum { CACHE_SLOTS = 2048, MAX_CACHED_BYTES = 1024 };

typedef struct CachedLayout {
  uint64_t key; // 0 in a free slot
  TextLayout layout;
} CachedLayout;

struct TextShaper {
  Paragraph paragraph;
  CachedLayout cache[CACHE_SLOTS + 1];
};

TextShaper *text_shaper_create(void) { return heap_alloc(sizeof(TextShaper)); }

void text_shaper_destroy(TextShaper *shaper) {
  if (!shaper) return;
  paragraph_free(&shaper->paragraph);
  for (size_t i = 0; i < COUNT_OF(shaper->cache); i++) {
    array_free(HEAP, shaper->cache[i].layout.glyphs);
    array_free(HEAP, shaper->cache[i].layout.lines);
  }
  free(shaper);
}

static double baseline_of(OpenFont font) {
  hb_font_extents_t extents = {0};
  hb_font_get_h_extents(font.handle, &extents);
  return (extents.ascender + extents.descender) / 2.0 / font.em;
}

static void lay_out(Paragraph *paragraph, const char *text, int length, const FontList *fonts, double wrap,
                    TextLayout *layout) {
  layout->glyphs.count = layout->lines.count = 0;
  layout->width = 0;
  layout->baseline = baseline_of(font_cache_get(&paragraph->fonts, fonts->fonts[0]));
  for (int start = 0, end = 0; start <= length; start = ++end) {
    while (end < length && text[end] != '\n') end++;
    bool ends_with_return = end > start && text[end - 1] == '\r';
    paragraph_lay_out(paragraph, text + start, end - start - ends_with_return, fonts, wrap, layout);
  }
}

const TextLayout *text_shape(TextShaper *shaper, const char *text, int length, const FontList *fonts, float wrap) {
  uint64_t key = hash_bytes(hash_double(0, wrap), text, (size_t)length);
  for (const Asset *const *font = fonts->fonts; *font; font++) key = hash_u64(key, (uint64_t)(*font)->version);
  CachedLayout *cached = &shaper->cache[length > MAX_CACHED_BYTES ? CACHE_SLOTS : key % CACHE_SLOTS];
  if (cached->key != (key | 1)) lay_out(&shaper->paragraph, text, length, fonts, wrap, &cached->layout);
  cached->key = key | 1;
  return &cached->layout;
}
