#include "glyph_atlas.h"

#include <SDL_ttf.h>
#include <stdlib.h>

#include "builtin_font.h"
#include "hash.h"
#include "heap.h"

enum { SLOT_COUNT = 4096, MAX_GLYPHS = SLOT_COUNT / 2 };
enum { PADDING = 1 }; // clear pixels around a cell, so that filtering does not pick up its neighbours

typedef struct GlyphSlot {
  uint32_t code_point;
  int size; // 0 in a free slot
  Glyph glyph;
} GlyphSlot;

// Cells are laid left to right on shelves, and shelves top to bottom.
typedef struct Packing {
  GlyphSlot slots[SLOT_COUNT];
  int count;
  int x, shelf_top, shelf_height;
} Packing;

struct GlyphAtlas {
  Mesh *mesh;
  TTF_Font *font;
  SDL_Texture *texture;
  Packing packing;
};

GlyphAtlas *glyph_atlas_create(Mesh *mesh) {
  if (TTF_Init() != 0) return NULL;
  GlyphAtlas *atlas = heap_alloc(sizeof *atlas);
  atlas->mesh = mesh;
  atlas->font = TTF_OpenFontRW(SDL_RWFromConstMem(builtin_font, (int)builtin_font_size), true, GLYPH_MIN_SIZE);
  atlas->texture = SDL_CreateTexture(mesh->target, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, GLYPH_ATLAS_SIDE,
                                     GLYPH_ATLAS_SIDE);
  if (!atlas->font || !atlas->texture) {
    glyph_atlas_destroy(atlas);
    return NULL;
  }
  TTF_SetFontHinting(atlas->font, TTF_HINTING_LIGHT);
  SDL_SetTextureBlendMode(atlas->texture, SDL_BLENDMODE_BLEND);
  SDL_SetTextureScaleMode(atlas->texture, SDL_ScaleModeLinear);
  return atlas;
}

void glyph_atlas_destroy(GlyphAtlas *atlas) {
  if (atlas->texture) SDL_DestroyTexture(atlas->texture);
  if (atlas->font) TTF_CloseFont(atlas->font);
  TTF_Quit();
  free(atlas);
}

SDL_Texture *glyph_atlas_texture(const GlyphAtlas *atlas) { return atlas->texture; }

static void start_afresh(GlyphAtlas *atlas) {
  mesh_flush(atlas->mesh);
  memset(&atlas->packing, 0, sizeof atlas->packing);
}

static SDL_Rect claim_area(GlyphAtlas *atlas, int width, int height) {
  Packing *packing = &atlas->packing;
  if (packing->x + width > GLYPH_ATLAS_SIDE) {
    packing->shelf_top += packing->shelf_height;
    packing->x = packing->shelf_height = 0;
  }
  if (packing->shelf_top + height > GLYPH_ATLAS_SIDE) start_afresh(atlas);
  SDL_Rect area = {packing->x, packing->shelf_top, width, height};
  packing->x += width;
  packing->shelf_height = MAX(packing->shelf_height, height);
  return area;
}

static SDL_Rect store_image(GlyphAtlas *atlas, SDL_Surface *image) {
  SDL_Rect area = claim_area(atlas, image->w + 2 * PADDING, image->h + 2 * PADDING);
  SDL_Surface *padded = SDL_CreateRGBSurfaceWithFormat(0, area.w, area.h, 32, SDL_PIXELFORMAT_ARGB8888);
  if (!padded) fatal("out of memory");
  SDL_FillRect(padded, NULL, SDL_MapRGBA(padded->format, 255, 255, 255, 0));
  SDL_SetSurfaceBlendMode(image, SDL_BLENDMODE_NONE);
  SDL_BlitSurface(image, NULL, padded, &(SDL_Rect){PADDING, PADDING, 0, 0});
  SDL_UpdateTexture(atlas->texture, &area, padded->pixels, padded->pitch);
  SDL_FreeSurface(padded);
  return (SDL_Rect){area.x + PADDING, area.y + PADDING, image->w, image->h};
}

static Glyph render_glyph(GlyphAtlas *atlas, uint32_t code_point, int size) {
  Glyph glyph = {0};
  TTF_SetFontSize(atlas->font, size);
  TTF_GlyphMetrics32(atlas->font, code_point, &glyph.left, NULL, NULL, NULL, &glyph.advance);
  glyph.left = MIN(glyph.left, 0); // The image starts at the pen, unless the glyph hangs back from there.
  SDL_Surface *image = TTF_RenderGlyph32_Blended(atlas->font, code_point, (SDL_Color){255, 255, 255, 255});
  if (image) glyph.cell = store_image(atlas, image);
  SDL_FreeSurface(image);
  return glyph;
}

// The glyph's slot, or the free one where it belongs.
static GlyphSlot *find_slot(Packing *packing, uint32_t code_point, int size) {
  for (uint64_t index = hash_u64(code_point, (uint64_t)size << 32);; index++) {
    GlyphSlot *slot = &packing->slots[index % SLOT_COUNT];
    if (slot->size == 0 || (slot->size == size && slot->code_point == code_point)) return slot;
  }
}

Glyph glyph_atlas_get(GlyphAtlas *atlas, uint32_t code_point, int size) {
  const GlyphSlot *known = find_slot(&atlas->packing, code_point, size);
  if (known->size) return known->glyph;
  if (atlas->packing.count == MAX_GLYPHS) start_afresh(atlas);
  Glyph glyph = render_glyph(atlas, code_point, size);
  *find_slot(&atlas->packing, code_point, size) = (GlyphSlot){code_point, size, glyph};
  atlas->packing.count++;
  return glyph;
}
