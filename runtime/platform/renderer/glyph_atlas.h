// The glyphs of every font, rendered when first needed into one texture, so that any amount of text is one batch.
#pragma once

#include "glyph_images.h"
#include "key_map.h"
#include "mesh.h"

typedef struct Glyph {
  Bounds cell; // in the texture, with a clear border; empty if there is nothing to draw
  Vec2 corner; // from the pen to the cell's top left, with y down
  bool has_color;
} Glyph;

// A zeroed atlas is ready. Cells are laid left to right on shelves, and the shelves top to bottom.
typedef struct GlyphAtlas {
  GlyphRasterizer rasterizer;
  Texture texture;
  KeyMap index; // into `glyphs`
  ARRAY(Glyph) glyphs;
  int x, shelf_top, shelf_height;
} GlyphAtlas;

void glyph_atlas_free(GlyphAtlas *atlas);
// Makes the atlas the mesh's texture.
void glyph_atlas_bind(GlyphAtlas *atlas, Mesh *mesh);
// The cell holds until the next call. When the atlas is full, it flushes the mesh and is cleared.
Glyph glyph_atlas_get(GlyphAtlas *atlas, Mesh *mesh, GlyphKey key);
