// Lays out text and turns it into triangles.
#pragma once

#include "glyph_atlas.h"
#include "space.h"

void text_paint(Mesh *mesh, GlyphAtlas *atlas, const DrawList *list, const DrawCommand *text, const Space *space);
