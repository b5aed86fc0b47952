#include "tracing.h"

#include <stdlib.h>
#include <string.h>

#include "heap.h"
#include "physics_collider.h"
#include "polygons.h"

#define MIN_TOLERANCE 0.2 // pixels; below it, every corner is kept

typedef enum MaskCell { CELL_CLEAR, CELL_SOLID, CELL_OUTSIDE, CELL_TRACED } MaskCell;

// The part's pixels within a clear border. Once the outside is known, every other cell belongs to an island.
typedef struct AlphaMask {
  int width, height;
  uint8_t *cells;
} AlphaMask;

static AlphaMask mask_of(ImagePart part, double threshold) {
  const Image *image = &part.asset->content.image;
  AlphaMask mask = {part.width + 2, part.height + 2, NULL};
  mask.cells = heap_alloc((size_t)mask.width * (size_t)mask.height);
  for (int y = 0; y < MIN(part.height, image->height - part.y); y++) {
    for (int x = 0; x < MIN(part.width, image->width - part.x); x++) {
      int alpha = image->pixels[(part.y + y) * image->width + part.x + x].a;
      if (alpha > 0 && alpha >= threshold * UINT8_MAX) mask.cells[(y + 1) * mask.width + x + 1] = CELL_SOLID;
    }
  }
  return mask;
}

// Marks the cells that join `start` by their sides and are no more than `highest`. Stepping off a side of the mask
// lands on its other border, which is outside too.
static void flood(AlphaMask mask, int start, MaskCell highest, MaskCell mark) {
  IntArray pending = {0};
  array_push(HEAP, pending, start);
  mask.cells[start] = (uint8_t)mark;
  while (pending.count > 0) {
    int at = array_pop(pending);
    const int neighbours[] = {at - 1, at + 1, at - mask.width, at + mask.width};
    for (size_t i = 0; i < COUNT_OF(neighbours); i++) {
      int next = neighbours[i];
      if (next < 0 || next >= mask.width * mask.height || mask.cells[next] > highest) continue;
      mask.cells[next] = (uint8_t)mark;
      array_push(HEAP, pending, next);
    }
  }
  array_free(HEAP, pending);
}

// The outline of the island whose first pixel is `start`, from that pixel's top left corner.
static void follow_border(AlphaMask mask, int start, PointArray *corners) {
  polygon_trace_cells(mask.cells, mask.width, CELL_OUTSIDE, start % mask.width, start / mask.width, INT32_MAX, corners);
  Vec2 first = array_last(*corners);
  memmove(corners->items + 1, corners->items, (size_t)(corners->count - 1) * sizeof first);
  corners->items[0] = first;
}

static Vec2 in_metres(Vec2 corner, const TraceSettings *settings) {
  ImagePart part = settings->part;
  double x = ((corner.x - 1) / part.width - 0.5) * settings->size.x;
  double y = (0.5 - (corner.y - 1) / part.height) * settings->size.y;
  return vec2_add(settings->center, (Vec2){part.flags & IMAGE_FLIP_X ? -x : x, part.flags & IMAGE_FLIP_Y ? -y : y});
}

// If simplifying makes an outline degenerate or self-intersecting, it is tried again with a smaller tolerance. One that
// is still too small for physics is left out.
static void add_island(Arena *arena, Tracing *tracing, const PointArray *corners, const TraceSettings *settings) {
  PointArray points = {0};
  bool usable = false;
  for (double tolerance = MAX(settings->tolerance, MIN_TOLERANCE); !usable && tolerance >= MIN_TOLERANCE;) {
    polygon_simplify(polygon_view(corners), tolerance, corners->count, &points);
    array_each (point, points) *point = in_metres(*point, settings);
    Outline outline = {.kind = OUTLINE_POLYGON, .points = points.items, .point_count = points.count};
    usable = points.count > PHYSICS_MAX_POINTS || !physics_outline_check(&outline);
    tolerance /= 2;
  }
  if (usable) {
    array_each (point, points) array_push(arena, tracing->points, *point);
    array_push(arena, tracing->island_sizes, points.count);
  }
  array_free(HEAP, points);
}

const char *tracing_make(Arena *arena, Tracing *tracing, const TraceSettings *settings) {
  AlphaMask mask = mask_of(settings->part, settings->threshold);
  PointArray corners = {0};
  flood(mask, 0, CELL_CLEAR, CELL_OUTSIDE);
  for (int at = 0; at < mask.width * mask.height && tracing->points.count <= PHYSICS_MAX_POINTS; at++) {
    if (mask.cells[at] != CELL_SOLID) continue;
    follow_border(mask, at, &corners);
    flood(mask, at, CELL_SOLID, CELL_TRACED);
    add_island(arena, tracing, &corners, settings);
  }
  bool is_transparent = corners.count == 0;
  array_free(HEAP, corners);
  free(mask.cells);
  if (is_transparent) return "is fully transparent: no pixel of the frame has an alpha that reaches the threshold";
  if (tracing->points.count > PHYSICS_MAX_POINTS) return "needs more than 10000 points; raise the tolerance";
  return tracing->points.count ? NULL : "is too small to collide at this size";
}

void tracing_free(Arena *arena, Tracing *tracing) {
  array_free(arena, tracing->points);
  array_free(arena, tracing->island_sizes);
}
