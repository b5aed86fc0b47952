// Paints a list's commands, each with its own transform, clip, blend mode and shader.
#pragma once

#include "glyph_atlas.h"
#include "liquids.h"
#include "shapes.h"

// Zero it, open its device and create its shaper.
typedef struct Painter {
  Mesh mesh;
  ShapeScratch scratch;
  LiquidField field;
  GlyphAtlas atlas;
  TextShaper *shaper;
} Painter;

// One run of commands.
typedef struct Pass {
  const DrawList *list;
  bool is_ui;
  Affine to_pixels; // from the world, or from drawUI units
  double ui_unit;   // pixels in one drawUI unit
  double blend;
  Vec2 center;   // of the view
  bool shows_3d; // the 3D world is behind it
} Pass;

// Paints the commands from `first` up to but not including `end`.
void paint_commands(Painter *painter, const Pass *pass, int first, int end);
