#include "image_outlines.h"

#include <stdlib.h>
#include <string.h>

#include "heap.h"

enum { MAX_POINTS = 200000, MAX_CORNERS = 10 * MAX_POINTS, LONGEST_RUN = 1024 };
// TRACED marks a solid pixel whose lower side is part of an outline already.
enum { CLEAR, SOLID, TRACED };

// The image's pixels from the bottom up, within a clear border.
typedef struct Mask {
  int width;
  uint8_t *cells;
} Mask;

static uint8_t *cell(Mask mask, int x, int y) { return &mask.cells[(y + 1) * mask.width + x + 1]; }

static Mask mask_of(const Image *image, double threshold) {
  Mask mask = {image->width + 2, heap_alloc((size_t)(image->width + 2) * (size_t)(image->height + 2))};
  int least = (int)MAX(ceil(threshold * UINT8_MAX), 1);
  for (int y = 0; y < image->height; y++) {
    const Pixel *row = image->pixels + (ptrdiff_t)(image->height - 1 - y) * image->width;
    uint8_t *cells = cell(mask, 0, y);
    for (int x = 0; x < image->width; x++) cells[x] = row[x].a >= least;
  }
  return mask;
}

static void mark_traced(Mask mask, const PointArray *corners) {
  Vec2 from = array_last(*corners);
  array_each (to, *corners) {
    if (to->x > from.x) memset(cell(mask, (int)from.x, (int)from.y), TRACED, (size_t)(to->x - from.x));
    from = *to;
  }
}

bool image_outlines(const Image *image, double threshold, double tolerance, Polygons *outlines) {
  Mask mask = mask_of(image, threshold);
  PointArray corners = {0}, simplified = {0};
  int corners_left = MAX_CORNERS;
  for (int y = 0; y < image->height && corners_left >= 0; y++) {
    const uint8_t *row = cell(mask, 0, y), *below = cell(mask, 0, y - 1);
    for (int x = 0; x < image->width && corners_left >= 0; x++) {
      if (row[x] != SOLID || below[x] != CLEAR) continue;
      polygon_trace_cells(cell(mask, 0, 0), mask.width, CLEAR, x, y, MAX_CORNERS, &corners);
      corners_left -= corners.count;
      if (corners_left < 0) break;
      mark_traced(mask, &corners);
      polygon_simplify(polygon_view(&corners), tolerance, LONGEST_RUN, &simplified);
      // A speck or a thin line would vanish, so it keeps all its corners.
      polygons_add(HEAP, outlines, polygon_view(simplified.count < 4 ? &corners : &simplified));
      if (outlines->points.count > MAX_POINTS) corners_left = -1;
    }
  }
  array_free(HEAP, corners);
  array_free(HEAP, simplified);
  free(mask.cells);
  return corners_left >= 0;
}
