// From an image's alpha to the outlines of its islands and of their holes.
#pragma once

#include "assets.h"
#include "polygons.h"

// Adds outlines on the heap, in pixels from the image's bottom left, with the solid side on their left. `threshold` is
// the least alpha that is solid, from 0 to 1, and `tolerance` how many pixels an outline may stray. Returns false if
// they would need more than 200,000 points.
bool image_outlines(const Image *image, double threshold, double tolerance, Polygons *outlines);
