#pragma once

#include "geometry.h"

// Cuts a simple polygon of either winding into triangles, written as three indices each, anticlockwise. `indices` has
// room for 3 * (count - 2). Returns the number of triangles. An outline that crosses itself gives some triangles, but
// not a true covering.
int polygon_triangulate(const Vec2 *points, int count, int *indices);

// Positive for an anticlockwise outline.
double polygon_signed_area(const Vec2 *points, int count);
