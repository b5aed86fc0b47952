// 2D lighting. The lights are added up in a light map, which then multiplies the picture. While one light is drawn, the
// map's alpha holds how much of that light each pixel cannot see.
#pragma once

#include "contour.h"
#include "mesh.h"

// A zeroed one is ready.
typedef struct Lighting {
  Target map;
  Contour contour;
} Lighting;

void lighting_free(Lighting *lighting);
// Lights what has been drawn so far in the mesh's area.
void lighting_apply(Lighting *lighting, Mesh *mesh, const DrawList *list, Color ambient, Affine to_pixels,
                    double blend);
