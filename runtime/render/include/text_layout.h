// Turns UTF-8 into positioned glyphs: fallback fonts, the bidirectional algorithm, shaping and line breaks.
//
// The result depends only on the text and the fonts' files, and is in ems, so it is the same at every size and on every
// machine. No font of the system is ever used.
#pragma once

#include "assets.h"

#define TEXT_LINE_SPACING 1.25 // ems
#define TEXT_DEFAULT_SIZE 24.0 // drawUI units
enum { MAX_FONTS = 4 };

// Each character comes from the first of these that has it. The list ends at a NULL, which is the built-in font.
typedef struct FontList {
  const Asset *fonts[MAX_FONTS + 1];
} FontList;

typedef struct ShapedGlyph {
  const Asset *font;
  uint32_t index; // in its font
  float x, y;     // from the left end of its line's baseline, with y up
} ShapedGlyph;

typedef struct TextLine {
  int first, count; // its glyphs, from left to right
  double width;
} TextLine;

typedef struct TextLayout {
  ARRAY(ShapedGlyph) glyphs;
  ARRAY(TextLine) lines; // at least one
  double width;          // of the widest line
  double baseline;       // how far it lies below the middle of a line
} TextLayout;

typedef struct TextShaper TextShaper;

TextShaper *text_shaper_create(void);
void text_shaper_destroy(TextShaper *shaper);

// Breaks lines to be at most `wrap` ems wide, unless that is 0. The result is valid until the next call.
const TextLayout *text_shape(TextShaper *shaper, const char *text, int length, const FontList *fonts, float wrap);

// The OpenType file of a font, or of the built-in one for NULL.
const void *font_file(const Asset *font, size_t *size);
