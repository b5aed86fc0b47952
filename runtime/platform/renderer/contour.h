// The outline of a shape, as a list of points in pixels.
#pragma once

#include "draw_list.h"

typedef ARRAY(Vec2) Contour;

// No point repeats its neighbour. A curve is replaced by straight lines that are within `flatness` pixels of it. An arc
// that is filled begins with its centre.
void contour_trace(Contour *contour, const DrawList *list, const DrawCommand *shape, Affine to_pixels, double flatness);
// The contour must have a point.
Bounds contour_bounds(const Contour *contour);
// Whether the last point is joined to the first.
bool shape_is_closed(const DrawCommand *shape);
