// Draws a rect, circle, capsule or blurred line as one quad, which the fragment shader fills by its signed distance.
#pragma once

#include "mesh.h"

// Returns false, and draws nothing, for a shape that must be cut into triangles instead.
bool box_paint(Mesh *mesh, const DrawCommand *shape, const DrawOptions *options, const DrawSpace *space);
