// Draws text as a quad for each glyph.
#pragma once

#include "glyph_atlas.h"

void text_paint(Mesh *mesh, GlyphAtlas *atlas, TextShaper *shaper, const DrawList *list, const DrawCommand *text,
                const DrawSpace *space);
