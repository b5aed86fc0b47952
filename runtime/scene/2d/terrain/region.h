// Boolean operations on areas, by a trapezoidal decomposition (as in de Berg et al., "Computational Geometry").
// Vertical lines through every vertex and crossing cut the plane into slabs. Within a slab the edges lie one above
// another, so counting them from below says what is solid. No outline is ever traced, so coincident edges need no
// special cases.
#pragma once

#include "polygons.h"

typedef enum RegionOperation { REGION_ADD, REGION_SUBTRACT } RegionOperation;

// Each input is solid where its winding number is above zero. Replaces `result`, which is on the heap, with convex
// polygons that do not overlap, anticlockwise and of at most 32 points. What is thinner than about 0.05 mm is left out,
// and such gaps are closed. The time is quadratic in the number of points.
void region_combine(const Polygons *region, const Polygons *brush, RegionOperation operation, Polygons *result);
