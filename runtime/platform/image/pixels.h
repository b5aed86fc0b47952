// What the decoders of images share.
#pragma once

#include "assets.h"

#define IMAGE_TOO_LARGE "it is more than 8192 pixels wide or high"

// Allocates clear pixels. Returns NULL, or why an image cannot have that size.
const char *image_allocate(Image *image, int64_t width, int64_t height);

// Turns and mirrors an image as an Orientation tag of EXIF or TIFF asks. A value outside 2 to 8 changes nothing.
void image_turn_upright(Image *image, int orientation);
