// Lays out text that has no newline in it.
#pragma once

#include <fribidi.h>

#include "font_cache.h"

// What must be the same throughout a run, which is what HarfBuzz shapes at once.
typedef struct RunKey {
  const Asset *font;
  hb_script_t script;
  int level; // of embedding; an odd one reads from right to left
} RunKey;

// Each array has an item for each letter. The memory is reused from one paragraph to the next.
typedef struct Paragraph {
  FontCache fonts;
  hb_buffer_t *buffer;
  ARRAY(uint32_t) letters;
  ARRAY(RunKey) runs;
  ARRAY(double) advances; // in ems; the first letter of a cluster has all of it
  ARRAY(FriBidiCharType) types;
  ARRAY(FriBidiBracketType) brackets;
  ARRAY(FriBidiLevel) levels;
  ARRAY(FriBidiStrIndex) visual_order;
  FriBidiParType direction;
} Paragraph;

void paragraph_free(Paragraph *paragraph);
// Appends one line or more to the layout. `wrap` is as in text_shape.
void paragraph_lay_out(Paragraph *paragraph, const char *text, int length, const FontList *fonts, double wrap,
                       TextLayout *layout);
