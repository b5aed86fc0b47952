#include "core/coloring.h"

void color_edges(Coloring *coloring, const ConstraintEdge *edges, int count, IndexRange bodies, int sizes[COLORS + 1]) {
  array_resize(HEAP, coloring->used_colors, bodies.count);
  array_resize(HEAP, coloring->colors, count);
  uint64_t *used = coloring->used_colors.items;
  uint8_t *colors = coloring->colors.items;
  memset(used, 0, (size_t)bodies.count * sizeof *used);
  for (int i = 0; i < count; i++) {
    int a = edges[i].body[edges[i].body[0] == NONE] - bodies.first,
        b = edges[i].body[edges[i].body[1] != NONE] - bodies.first;
    int color = __builtin_ctzll(~(used[a] | used[b]));
    uint64_t bit = (UINT64_C(1) << color) & ~(UINT64_C(1) << UNCOLORED);
    used[a] |= bit;
    used[b] |= bit;
    colors[i] = (uint8_t)color;
    sizes[color]++;
  }
}

void color_none(Coloring *coloring, int count, int sizes[COLORS + 1]) {
  array_resize(HEAP, coloring->colors, count);
  memset(coloring->colors.items, UNCOLORED, (size_t)count);
  sizes[UNCOLORED] += count;
}
