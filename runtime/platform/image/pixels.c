#include "pixels.h"

#include <stdlib.h>

#include "heap.h"

static Image blank_image(int width, int height) {
  return (Image){width, height, heap_alloc((size_t)width * (size_t)height * sizeof(Pixel))};
}

const char *image_allocate(Image *image, int64_t width, int64_t height) {
  if (width < 1 || height < 1) return "it has no pixels";
  if (width > IMAGE_MAX_SIDE || height > IMAGE_MAX_SIDE) return IMAGE_TOO_LARGE;
  *image = blank_image((int)width, (int)height);
  return NULL;
}

void image_turn_upright(Image *image, int orientation) {
  enum { FROM_RIGHT = 1, FROM_BOTTOM = 2, TRANSPOSED = 4 };
  // Where the stored image's first pixel belongs, and whether its rows are columns.
  static const int layouts[] = {
      [2] = FROM_RIGHT,
      [3] = FROM_RIGHT | FROM_BOTTOM,
      [4] = FROM_BOTTOM,
      [5] = TRANSPOSED,
      [6] = TRANSPOSED | FROM_RIGHT,
      [7] = TRANSPOSED | FROM_RIGHT | FROM_BOTTOM,
      [8] = TRANSPOSED | FROM_BOTTOM,
  };
  if (orientation < 2 || orientation >= (int)COUNT_OF(layouts)) return;
  int layout = layouts[orientation];
  bool is_transposed = layout & TRANSPOSED;
  Image upright = is_transposed ? blank_image(image->height, image->width) : blank_image(image->width, image->height);
  Pixel *next = upright.pixels;
  for (int y = 0; y < upright.height; y++) {
    for (int x = 0; x < upright.width; x++) {
      int across = layout & FROM_RIGHT ? upright.width - 1 - x : x;
      int down = layout & FROM_BOTTOM ? upright.height - 1 - y : y;
      *next++ = image->pixels[is_transposed ? across * image->width + down : down * image->width + across];
    }
  }
  free(image->pixels);
  *image = upright;
}
