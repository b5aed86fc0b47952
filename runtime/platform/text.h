// Lays out text and turns it into triangles.
#pragma once

#include "glyph_atlas.h"
#include "space.h"

void text_paint(Mesh *mesh, GlyphAtlas *atlas, const DrawList *list, const DrawCommand *text, const Space *space);
// Of one line that is `pixels` high, in pixels.
double text_width(GlyphAtlas *atlas, const char *text, int length, double pixels);
