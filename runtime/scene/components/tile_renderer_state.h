#pragma once

#include "state.h"
#include "tile_renderer.h"

typedef struct TileRenderer {
  Component base;
  Vec2 offset;
  Color color;
  double order;
  bool pixelated;

  int columns, rows;
  Vec2 cell_size;
  uint16_t *cells; // each is 0, or a look's index + 1
  ARRAY(TileLook) looks;
  double overhang; // the furthest that a look reaches from its cell's corner, in cells
} TileRenderer;

// In its object's space, which `to_world` places. It may leave out what is far from the view.
void tile_renderer_draw(const TileRenderer *renderer, DrawList *list, Affine to_world, ViewBox view);
