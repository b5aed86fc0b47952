// Cleaning, checking and decomposing the simple polygons that users provide.
#pragma once

#include "2d/geometry/outline.h"
#include "polygons.h"

// A copy on the heap, without points that repeat or lie on a straight run. An open path keeps both its ends.
PointArray polygon_cleaned(const Vec2 *points, int count, bool closed);

// For a cleaned, closed outline. Touching itself counts.
bool polygon_crosses_itself(const PointArray *outline);

// Splits a cleaned simple polygon of either winding into convex pieces.
void polygon_split(const PointArray *outline, PieceVisitor *visit, void *context);
