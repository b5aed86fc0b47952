#include "paragraph.h"

#include "line_breaks.h"

enum { ZERO_WIDTH_JOINER = 0x200d, LAST_ASCII = 0x7f };

void paragraph_free(Paragraph *paragraph) {
  font_cache_free(&paragraph->fonts);
  hb_buffer_destroy(paragraph->buffer);
  array_free(HEAP, paragraph->letters);
  array_free(HEAP, paragraph->runs);
  array_free(HEAP, paragraph->advances);
  array_free(HEAP, paragraph->types);
  array_free(HEAP, paragraph->brackets);
  array_free(HEAP, paragraph->levels);
  array_free(HEAP, paragraph->visual_order);
}

// Malformed UTF-8 becomes replacement characters, and control characters become spaces.
static void decode(Paragraph *paragraph, const char *text, int length) {
  if (!paragraph->buffer) paragraph->buffer = hb_buffer_create();
  hb_buffer_clear_contents(paragraph->buffer);
  hb_buffer_add_utf8(paragraph->buffer, text, length, 0, length);
  unsigned count;
  const hb_glyph_info_t *decoded = hb_buffer_get_glyph_infos(paragraph->buffer, &count);
  paragraph->letters.count = 0;
  for (unsigned i = 0; i < count; i++) array_push(HEAP, paragraph->letters, MAX(decoded[i].codepoint, ' '));
}

static void find_levels(Paragraph *paragraph) {
  int count = paragraph->letters.count;
  array_resize(HEAP, paragraph->types, count);
  array_resize(HEAP, paragraph->brackets, count);
  array_fill_zeros(HEAP, paragraph->levels, count);
  fribidi_get_bidi_types(paragraph->letters.items, count, paragraph->types.items);
  fribidi_get_bracket_types(paragraph->letters.items, count, paragraph->types.items, paragraph->brackets.items);
  paragraph->direction = FRIBIDI_PAR_ON;
  if (!fribidi_get_par_embedding_levels_ex(paragraph->types.items, paragraph->brackets.items, count,
                                           &paragraph->direction, paragraph->levels.items))
    fatal("out of memory");
}

// An emoji font has digits and a space, but only as parts of emoji.
static bool has_letter(Paragraph *paragraph, const Asset *font, uint32_t letter) {
  OpenFont open = font_cache_get(&paragraph->fonts, font);
  if (!hb_font_get_nominal_glyph(open.handle, letter, &(hb_codepoint_t){0})) return false;
  return !open.is_color || letter > LAST_ASCII || hb_font_get_nominal_glyph(open.handle, 'A', &(hb_codepoint_t){0});
}

// Marks, joiners and variation selectors must be shaped together with what they modify.
static bool continues_cluster(uint32_t before, uint32_t letter) {
  hb_unicode_general_category_t category = hb_unicode_general_category(hb_unicode_funcs_get_default(), letter);
  return before == ZERO_WIDTH_JOINER || category == HB_UNICODE_GENERAL_CATEGORY_FORMAT ||
         category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
         category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
}

static const Asset *font_for(Paragraph *paragraph, const FontList *fonts, int at) {
  const uint32_t *letters = paragraph->letters.items;
  if (at > 0 && continues_cluster(letters[at - 1], letters[at])) return paragraph->runs.items[at - 1].font;
  const Asset *const *font = fonts->fonts;
  while (*font && !has_letter(paragraph, *font, letters[at])) font++;
  return *font;
}

// Spaces, digits and punctuation have no script of their own, and take that of the letters before them.
static void find_runs(Paragraph *paragraph, const FontList *fonts) {
  array_resize(HEAP, paragraph->runs, paragraph->letters.count);
  hb_script_t script = HB_SCRIPT_LATIN;
  for (int at = 0; at < paragraph->letters.count; at++) {
    hb_script_t own = hb_unicode_script(hb_unicode_funcs_get_default(), paragraph->letters.items[at]);
    if (own != HB_SCRIPT_COMMON && own != HB_SCRIPT_INHERITED && own != HB_SCRIPT_UNKNOWN) script = own;
    paragraph->runs.items[at] = (RunKey){font_for(paragraph, fonts, at), script, paragraph->levels.items[at]};
  }
}

static bool same_run(const Paragraph *paragraph, int a, int b) {
  RunKey first = paragraph->runs.items[a], second = paragraph->runs.items[b];
  return first.font == second.font && first.script == second.script && first.level == second.level;
}

typedef struct ShapedRun {
  const hb_glyph_info_t *glyphs; // from left to right
  const hb_glyph_position_t *positions;
  unsigned count;
  double em;
} ShapedRun;

// The language is left unset, because HarfBuzz would guess it from the locale.
static ShapedRun shape_run(Paragraph *paragraph, int first, int end) {
  RunKey run = paragraph->runs.items[first];
  OpenFont font = font_cache_get(&paragraph->fonts, run.font);
  hb_buffer_t *buffer = paragraph->buffer;
  hb_buffer_clear_contents(buffer);
  hb_buffer_add_codepoints(buffer, paragraph->letters.items, paragraph->letters.count, (unsigned)first, end - first);
  hb_buffer_set_direction(buffer, run.level % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_buffer_set_script(buffer, run.script);
  hb_shape(font.handle, buffer, NULL, 0);
  ShapedRun shaped = {.positions = hb_buffer_get_glyph_positions(buffer, NULL), .em = font.em};
  shaped.glyphs = hb_buffer_get_glyph_infos(buffer, &shaped.count);
  return shaped;
}

static void measure_advances(Paragraph *paragraph) {
  int count = paragraph->letters.count;
  array_fill_zeros(HEAP, paragraph->advances, count);
  for (int first = 0, end = 0; first < count; first = end) {
    while (end < count && same_run(paragraph, first, end)) end++;
    ShapedRun run = shape_run(paragraph, first, end);
    for (unsigned i = 0; i < run.count; i++)
      paragraph->advances.items[run.glyphs[i].cluster] += run.positions[i].x_advance / run.em;
  }
}

static void add_run(Paragraph *paragraph, int first, int end, TextLayout *layout, TextLine *line) {
  ShapedRun run = shape_run(paragraph, first, end);
  for (unsigned i = 0; i < run.count; i++) {
    const hb_glyph_position_t *position = &run.positions[i];
    array_push(HEAP, layout->glyphs,
               {paragraph->runs.items[first].font, run.glyphs[i].codepoint,
                (float)(line->width + position->x_offset / run.em), (float)(position->y_offset / run.em)});
    line->width += position->x_advance / run.em;
  }
  line->count += (int)run.count;
}

static void add_line(Paragraph *paragraph, int first, int end, TextLayout *layout) {
  TextLine line = {.first = layout->glyphs.count};
  array_resize(HEAP, paragraph->visual_order, paragraph->letters.count);
  FriBidiStrIndex *order = paragraph->visual_order.items;
  for (int at = first; at < end; at++) order[at] = at;
  if (end > first && !fribidi_reorder_line(0, paragraph->types.items, end - first, first, paragraph->direction,
                                           paragraph->levels.items, NULL, order))
    fatal("out of memory");
  for (int left = first, right; left < end; left = right + 1) {
    int step = paragraph->runs.items[order[left]].level % 2 ? -1 : 1;
    right = left;
    while (right + 1 < end && order[right + 1] == order[right] + step &&
           same_run(paragraph, order[left], order[right + 1]))
      right++;
    add_run(paragraph, MIN(order[left], order[right]), MAX(order[left], order[right]) + 1, layout, &line);
  }
  array_push(HEAP, layout->lines, line);
  layout->width = MAX(layout->width, line.width);
}

static void add_wrapped_lines(Paragraph *paragraph, double wrap, TextLayout *layout) {
  measure_advances(paragraph);
  const uint32_t *letters = paragraph->letters.items;
  for (int first = 0, next; first < paragraph->letters.count; first = next) {
    int end = next = line_break_after(letters, paragraph->advances.items, first, paragraph->letters.count, wrap);
    while (end > first && is_breaking_space(letters[end - 1])) end--;
    add_line(paragraph, first, end, layout);
  }
}

void paragraph_lay_out(Paragraph *paragraph, const char *text, int length, const FontList *fonts, double wrap,
                       TextLayout *layout) {
  decode(paragraph, text, length);
  if (paragraph->letters.count == 0) {
    array_push(HEAP, layout->lines, {.first = layout->glyphs.count});
    return;
  }
  find_levels(paragraph);
  find_runs(paragraph, fonts);
  wrap > 0 ? add_wrapped_lines(paragraph, wrap, layout) : add_line(paragraph, 0, paragraph->letters.count, layout);
}
