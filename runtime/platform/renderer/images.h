// Draws an image, or a part of one, as a quad.
#pragma once

#include "mesh.h"

void image_paint(Mesh *mesh, const DrawCommand *image, const DrawOptions *options, const DrawSpace *space);
