// Paints the particles of a liquid as one smooth shape.
#pragma once

#include "mesh.h"

// A point of the grid: the sum of the drops' weights there, and of their colours times those.
typedef struct FieldSample {
  float weight;
  Color color;
} FieldSample;

typedef ARRAY(FieldSample) LiquidField;

void liquid_paint(Mesh *mesh, LiquidField *field, const DrawList *list, const DrawLiquid *liquid, Affine to_pixels,
                  double blend);
