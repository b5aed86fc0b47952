#include "glyph_atlas.h"

#include <stdlib.h>

#include "hash.h"

enum { ATLAS_SIDE = 2048, MAX_GLYPHS = 1 << 16 };

void glyph_atlas_free(GlyphAtlas *atlas) {
  glyph_rasterizer_free(&atlas->rasterizer);
  key_map_free(HEAP, &atlas->index);
  array_free(HEAP, atlas->glyphs);
}

void glyph_atlas_bind(GlyphAtlas *atlas, Mesh *mesh) {
  if (!atlas->texture.handle) atlas->texture = texture_create(ATLAS_SIDE, ATLAS_SIDE);
  mesh_set_texture(mesh, atlas->texture, false);
}

static void clear(GlyphAtlas *atlas, Mesh *mesh) {
  mesh_flush(mesh);
  key_map_free(HEAP, &atlas->index);
  atlas->glyphs.count = atlas->x = atlas->shelf_top = atlas->shelf_height = 0;
}

static Bounds store(GlyphAtlas *atlas, Mesh *mesh, const Image *image) {
  if (atlas->x + image->width > ATLAS_SIDE) {
    atlas->shelf_top += atlas->shelf_height;
    atlas->x = atlas->shelf_height = 0;
  }
  if (atlas->shelf_top + image->height > ATLAS_SIDE) clear(atlas, mesh);
  Bounds cell = {{atlas->x, atlas->shelf_top}, {atlas->x + image->width, atlas->shelf_top + image->height}};
  texture_update(atlas->texture, atlas->x, atlas->shelf_top, image);
  atlas->x += image->width;
  atlas->shelf_height = MAX(atlas->shelf_height, image->height);
  return cell;
}

Glyph glyph_atlas_get(GlyphAtlas *atlas, Mesh *mesh, GlyphKey key) {
  uint64_t hash = hash_u64(key.font ? (uint64_t)key.font->version << 32 : 0, key.index);
  hash = hash_double(hash_double(hash, key.size), key.shift) | 1;
  int found = key_map_get(&atlas->index, hash);
  if (found != KEY_MAP_ABSENT) return atlas->glyphs.items[found];
  if (atlas->glyphs.count == MAX_GLYPHS) clear(atlas, mesh);
  GlyphImage drawn = glyph_rasterize(&atlas->rasterizer, key);
  Glyph glyph = {.corner = drawn.corner, .has_color = drawn.has_color};
  if (drawn.image.pixels) glyph.cell = store(atlas, mesh, &drawn.image);
  free(drawn.image.pixels);
  key_map_set(HEAP, &atlas->index, hash, atlas->glyphs.count);
  array_push(HEAP, atlas->glyphs, glyph);
  return glyph;
}
