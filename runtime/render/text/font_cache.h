// HarfBuzz's view of each font, opened when it is first needed and again after a save.
#pragma once

#include <hb.h>

#include "text_layout.h"

typedef struct OpenFont {
  hb_font_t *handle;
  int version;   // of its asset
  double em;     // in the units of its metrics
  bool is_color; // it has emoji
} OpenFont;

// The built-in font, and then one for each asset. A zeroed cache is empty.
typedef ARRAY(OpenFont) FontCache;

void font_cache_free(FontCache *cache);
// `font` is NULL for the built-in one.
OpenFont font_cache_get(FontCache *cache, const Asset *font);
