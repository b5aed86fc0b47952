// What a TileRenderer holds.
#pragma once

#include "2d/presenter/presenter.h"
#include "tile_renderer.h"

typedef struct TileRenderer {
  Component base;
  Vec2 offset;
  Color color;
  RendererPaint paint;
  bool pixelated;

  TileLayout layout;
  uint16_t *cells; // each is 0, or an appearance's index + 1
  ARRAY(TileAppearance) appearances;
  double overhang; // the furthest that an appearance reaches from its cell's corner, in cells
  ARRAY(TileItem) items;
  ARRAY(char) text;
} TileRenderer;

void tile_layer_draw(const Scene *scene, Presenter *presenter, DrawList *list, const Component *component);
