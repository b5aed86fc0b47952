// Draws an image, or a part of one, as a quad.
#pragma once

#include "mesh.h"

void image_paint(Mesh *mesh, const DrawList *list, const DrawCommand *image, const DrawSpace *space);
