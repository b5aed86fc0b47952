#include "text.h"

// Below this size in pixels, rounding a glyph's place or size to a whole pixel would show as uneven spacing.
#define SMALL_TEXT 32.0
#define SMALL_TEXT_STEPS 4.0 // in a pixel

typedef struct TextPainter {
  Mesh *mesh;
  GlyphAtlas *atlas;
  double em;         // in pixels
  double glyph_size; // at which glyphs are rendered
  Vec2 origin, down; // in pixels; `down` is of length 1
  bool snaps;        // glyphs land on whole pixels, to stay sharp
  Color top, bottom;
} TextPainter;

// `pen` is in pixels from the origin, along the text's own axes.
static void paint_glyph(const TextPainter *painter, const ShapedGlyph *shaped, Vec2 pen, double line_middle) {
  GlyphKey key = {shaped->font, shaped->index, painter->glyph_size, 0};
  Vec2 down = painter->down, right = {down.y, -down.x};
  Vec2 at = affine_point((Affine){right, down, painter->origin}, pen);
  if (!mesh_sees(painter->mesh, bounds_grown((Bounds){at, at}, 4 * painter->em))) return;
  double zoom = painter->snaps ? 1 : painter->em / painter->glyph_size;
  if (painter->snaps) {
    double x = painter->em < SMALL_TEXT ? round(at.x * SMALL_TEXT_STEPS) / SMALL_TEXT_STEPS : round(at.x);
    at = (Vec2){floor(x), round(at.y)};
    key.shift = x - at.x;
  }
  Glyph glyph = glyph_atlas_get(painter->atlas, painter->mesh, key);
  Bounds cell = glyph.cell, sampled = bounds_grown(cell, -0.5);
  if (cell.max.x == 0) return;
  Affine to_pixels = {vec2_scale(right, zoom), vec2_scale(down, zoom), at};
  to_pixels.origin = affine_point(to_pixels, vec2_sub(glyph.corner, cell.min));
  Fill fill = {{(float)sampled.min.x, (float)sampled.min.y, (float)sampled.max.x, (float)sampled.max.y},
               {(uint16_t)cell.min.x, (uint16_t)cell.min.y, (uint16_t)cell.max.x, (uint16_t)cell.max.y},
               .mode = FILL_IMAGE};
  Color colors[4];
  for (int i = 0; i < 4; i++) {
    double y = pen.y + (glyph.corner.y + bounds_corner(cell, i).y - cell.min.y) * zoom;
    colors[i] = color_lerp(painter->top, painter->bottom, (float)CLAMP(0.5 + (y - line_middle) / painter->em, 0, 1));
    if (glyph.has_color) colors[i] = (Color){1, 1, 1, colors[i].a};
  }
  mesh_rect(painter->mesh, cell, to_pixels, colors, &fill);
}

static double glyph_size_for(double em) {
  return em < SMALL_TEXT ? round(em * SMALL_TEXT_STEPS) / SMALL_TEXT_STEPS : MIN(round(em), GLYPH_MAX_SIZE);
}

// Text turns with its space, but is never mirrored or stretched.
void text_paint(Mesh *mesh, GlyphAtlas *atlas, TextShaper *shaper, const DrawList *list, const DrawCommand *text,
                const DrawSpace *space) {
  static const double share_to_the_left[] = {[ALIGN_LEFT] = 0, [ALIGN_CENTER] = 0.5, [ALIGN_RIGHT] = 1};
  const DrawOptions *options = draw_list_options(list, text);
  Vec2 up = affine_vector(space->to_pixels, space->up), down = vec2_scale(vec2_normalized(up), -1);
  double em = text->style.size > 0 ? text->style.size * vec2_length(up) : TEXT_DEFAULT_SIZE * space->default_unit;
  if (!(em >= 1 && em < INFINITY)) return;
  TextPainter painter = {mesh,
                         atlas,
                         em,
                         glyph_size_for(em),
                         affine_point(space->to_pixels, text->at),
                         down,
                         .snaps = down.x == 0 && down.y > 0 && em <= GLYPH_MAX_SIZE,
                         text->style.color,
                         bottom_color(text, options)};
  const TextLayout *layout =
      text_shape(shaper, list->text.items + text->first, text->count, &options->fonts, options->wrap);
  glyph_atlas_bind(atlas, mesh);
  for (int row = 0; row < layout->lines.count; row++) {
    const TextLine *line = &layout->lines.items[row];
    double left = -line->width * share_to_the_left[text->style.align];
    double middle = (row - (layout->lines.count - 1) / 2.0) * TEXT_LINE_SPACING;
    for (int i = line->first; i < line->first + line->count; i++) {
      const ShapedGlyph *glyph = &layout->glyphs.items[i];
      paint_glyph(&painter, glyph, vec2_scale((Vec2){left + glyph->x, middle + layout->baseline - glyph->y}, em),
                  middle * em);
    }
  }
}
