// Turns a font's glyphs into pixels, with FreeType.
#pragma once

#include "assets.h"
#include "geometry.h"

enum { GLYPH_MAX_SIZE = 256 }; // pixels in an em

typedef struct GlyphKey {
  const Asset *font; // NULL for the built-in one
  uint32_t index;
  double size;  // pixels in an em
  double shift; // to the right, as a fraction of a pixel
} GlyphKey;

typedef struct GlyphImage {
  Image image; // premultiplied, with a clear border; its pixels are NULL if there is nothing to draw
  Vec2 corner; // from the pen to its top left, with y down
  bool has_color;
} GlyphImage;

typedef struct FontFace {
  struct FT_FaceRec_ *handle;
  int version; // of its asset
} FontFace;

// A zeroed one is ready.
typedef struct GlyphRasterizer {
  struct FT_LibraryRec_ *library;
  ARRAY(FontFace) faces; // the built-in one, and then by asset
} GlyphRasterizer;

void glyph_rasterizer_free(GlyphRasterizer *rasterizer);
// The caller frees the pixels.
GlyphImage glyph_rasterize(GlyphRasterizer *rasterizer, GlyphKey key);

// Checks a font's file, and unpacks it if it is compressed.
AssetDecoder decode_font;
