// Draws a ribbon as a strip of quads.
#pragma once

#include "mesh.h"

void ribbon_paint(Mesh *mesh, const DrawRibbon *ribbon, Affine to_pixels, double blend);
