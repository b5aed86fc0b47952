#include "glyph_images.h"

#include <ft2build.h>

#include FT_FREETYPE_H
#include FT_TRUETYPE_TABLES_H

#include "heap.h"
#include "text_layout.h"

enum { BORDER = 1, MAX_SIDE = 4 * GLYPH_MAX_SIZE };
#define ONE_PIXEL 64.0 // in FreeType's fixed point

void glyph_rasterizer_free(GlyphRasterizer *rasterizer) {
  FT_Done_FreeType(rasterizer->library);
  array_free(HEAP, rasterizer->faces);
}

// A face reads from its asset's bytes, so after a save it must be replaced before it is used.
static FT_Face face_of(GlyphRasterizer *rasterizer, const Asset *font) {
  if (!rasterizer->library && FT_Init_FreeType(&rasterizer->library) != 0) fatal("out of memory");
  int index = font ? font->id + 1 : 0, version = font ? font->version : -1;
  if (index >= rasterizer->faces.count) array_resize(HEAP, rasterizer->faces, index + 1);
  FontFace *face = &rasterizer->faces.items[index];
  if (face->version == version) return face->handle;
  FT_Done_Face(face->handle);
  *face = (FontFace){.version = version};
  size_t size;
  const void *bytes = font_file(font, &size);
  FT_New_Memory_Face(rasterizer->library, bytes, (FT_Long)size, 0, &face->handle);
  return face->handle;
}

// Returns how much the glyph must then be scaled, or 0 on failure. A font of pictures has only fixed sizes.
static double select_size(FT_Face face, double size) {
  if (FT_IS_SCALABLE(face)) return FT_Set_Char_Size(face, 0, lround(size * ONE_PIXEL), 0, 0) == 0;
  int best = 0;
  for (int i = 1; i < face->num_fixed_sizes; i++) {
    double own = (double)face->available_sizes[i].y_ppem, other = (double)face->available_sizes[best].y_ppem;
    if (other < size * ONE_PIXEL ? own > other : own >= size * ONE_PIXEL && own < other) best = i;
  }
  if (FT_Select_Size(face, best) != 0 || face->size->metrics.y_ppem == 0) return 0;
  return size / face->size->metrics.y_ppem;
}

static Pixel pixel_at(const FT_Bitmap *bitmap, int x, int y) {
  if (x >= (int)bitmap->width || y >= (int)bitmap->rows) return (Pixel){0};
  const uint8_t *row = bitmap->buffer + (ptrdiff_t)y * bitmap->pitch;
  if (bitmap->pixel_mode == FT_PIXEL_MODE_BGRA) {
    const uint8_t *bgra = row + (ptrdiff_t)4 * x;
    return (Pixel){bgra[2], bgra[1], bgra[0], bgra[3]};
  }
  uint8_t cover = 0;
  if (bitmap->pixel_mode == FT_PIXEL_MODE_GRAY) cover = row[x];
  if (bitmap->pixel_mode == FT_PIXEL_MODE_MONO) cover = row[x / 8] << x % 8 & 0x80 ? UINT8_MAX : 0;
  return (Pixel){cover, cover, cover, cover};
}

// A box filter: the mean of the bitmap over the square of that side.
static Pixel mean_over(const FT_Bitmap *bitmap, double left, double top, double side) {
  double r = 0, g = 0, b = 0, a = 0;
  for (int y = (int)top; y < top + side; y++) {
    for (int x = (int)left; x < left + side; x++) {
      double weight = (MIN(x + 1, left + side) - MAX(x, left)) * (MIN(y + 1, top + side) - MAX(y, top)) / (side * side);
      Pixel pixel = pixel_at(bitmap, x, y);
      r += weight * pixel.r, g += weight * pixel.g, b += weight * pixel.b, a += weight * pixel.a;
    }
  }
  return (Pixel){(uint8_t)lround(r), (uint8_t)lround(g), (uint8_t)lround(b), (uint8_t)lround(a)};
}

static Image scaled_with_border(const FT_Bitmap *bitmap, double scale) {
  double width = ceil(bitmap->width * scale), height = ceil(bitmap->rows * scale);
  if (MIN(width, height) == 0 || MAX(width, height) > MAX_SIDE) return (Image){0};
  Image image = {(int)width + 2 * BORDER, (int)height + 2 * BORDER, NULL};
  image.pixels = heap_alloc((size_t)image.width * (size_t)image.height * sizeof(Pixel));
  for (int y = 0; y < height; y++) {
    Pixel *row = image.pixels + (ptrdiff_t)(y + BORDER) * image.width + BORDER;
    for (int x = 0; x < width; x++)
      row[x] = scale == 1 ? pixel_at(bitmap, x, y) : mean_over(bitmap, x / scale, y / scale, 1 / scale);
  }
  return image;
}

GlyphImage glyph_rasterize(GlyphRasterizer *rasterizer, GlyphKey key) {
  FT_Face face = face_of(rasterizer, key.font);
  double scale = face ? select_size(face, key.size) : 0;
  if (scale == 0) return (GlyphImage){0};
  FT_Set_Transform(face, NULL, &(FT_Vector){lround(key.shift * ONE_PIXEL), 0});
  if (FT_Load_Glyph(face, key.index, FT_LOAD_RENDER | FT_LOAD_COLOR | FT_LOAD_TARGET_LIGHT) != 0)
    return (GlyphImage){0};
  FT_GlyphSlot glyph = face->glyph;
  return (GlyphImage){scaled_with_border(&glyph->bitmap, scale),
                      {round(glyph->bitmap_left * scale) - BORDER, -round(glyph->bitmap_top * scale) - BORDER},
                      glyph->bitmap.pixel_mode == FT_PIXEL_MODE_BGRA};
}

// FreeType unpacks a WOFF file when it opens it, and HarfBuzz cannot.
static void keep_unpacked(FT_Face face, AssetContent *content) {
  FT_ULong size = 0;
  if (memcmp(content->bytes, "wOF", 3) != 0 || FT_Load_Sfnt_Table(face, 0, 0, NULL, &size) != 0) return;
  content->decoded = heap_alloc(size);
  content->decoded_size = size;
  FT_Load_Sfnt_Table(face, 0, 0, content->decoded, &size);
}

const char *decode_font(AssetContent *content) {
  FT_Library library;
  FT_Face face;
  if (FT_Init_FreeType(&library) != 0) fatal("out of memory");
  bool opened = FT_New_Memory_Face(library, (const FT_Byte *)content->bytes, (FT_Long)content->size, 0, &face) == 0;
  if (opened) keep_unpacked(face, content);
  FT_Done_FreeType(library);
  return opened ? NULL : "it is damaged, or no TrueType or OpenType font";
}
