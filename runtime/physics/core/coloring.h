// Greedy graph colouring: each constraint takes the lowest colour that neither of its bodies has yet. No two
// constraints of one colour share a moving body, so they can be solved at once. A constraint's colour follows from the
// constraints before it in its own island, never from the vector width.
#pragma once

#include "core/islands.h"

// The constraints of a body that has more than this many do not all fit. The rest are solved one at a time.
enum { COLORS = 63, UNCOLORED = COLORS };

typedef struct Coloring {
  ARRAY(uint64_t) used_colors; // by body, a bit for each
  ARRAY(uint8_t) colors;       // by edge
} Coloring;

// Fills in each edge's colour, and adds to `sizes` how many edges have each. The edges' bodies lie in `bodies`.
void color_edges(Coloring *coloring, const ConstraintEdge *edges, int count, IndexRange bodies, int sizes[COLORS + 1]);
// The same for edges that must be solved one at a time.
void color_none(Coloring *coloring, int count, int sizes[COLORS + 1]);
