#include "image_outlines.h"

#include <stdlib.h>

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

// The pixel that has the corner (x, y), and lies from it in the diagonal direction (dx, dy).
static bool is_solid(Mask mask, int x, int y, int dx, int dy) { return *cell(mask, x - (dx < 0), y - (dy < 0)); }

// Walks between pixels, from the lower side of a solid one until it is back there, and lists where it turns.
static void follow_border(Mask mask, int start_x, int start_y, PointArray *corners) {
  int x = start_x, y = start_y, dx = 1, dy = 0;
  corners->count = 0;
  do {
    if (dx == 1) *cell(mask, x, y) = TRACED;
    x += dx;
    y += dy;
    int left_turns = !is_solid(mask, x, y, dx - dy, dy + dx) ? 1 : -(int)is_solid(mask, x, y, dx + dy, dy - dx);
    if (!left_turns) continue;
    array_push(HEAP, *corners, (Vec2){x, y});
    int former_dx = dx;
    dx = -left_turns * dy;
    dy = left_turns * former_dx;
  } while ((x != start_x || y != start_y || dx != 1) && corners->count <= MAX_CORNERS);
}

bool image_outlines(const Image *image, double threshold, double tolerance, Polygons *outlines) {
  Mask mask = mask_of(image, threshold);
  PointArray corners = {0}, simplified = {0};
  int corners_left = MAX_CORNERS;
  for (int y = 0; y < image->height && corners_left >= 0; y++) {
    const uint8_t *row = cell(mask, 0, y), *below = cell(mask, 0, y - 1);
    for (int x = 0; x < image->width && corners_left >= 0; x++) {
      if (row[x] != SOLID || below[x] != CLEAR) continue;
      follow_border(mask, x, y, &corners);
      corners_left -= corners.count;
      if (corners_left < 0) break;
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
