// Cuts shapes and their strokes into triangles, whose edges multisampling smooths.
#pragma once

#include "contour.h"
#include "mesh.h"
#include "triangulate.h"

// Memory that is reused from one shape to the next. A zeroed one is ready.
typedef struct ShapeScratch {
  Contour contour;
  Triangulator triangulator;
  IntArray triangles;
} ShapeScratch;

void shape_scratch_free(ShapeScratch *scratch);
void shape_paint(Mesh *mesh, ShapeScratch *scratch, const DrawList *list, const DrawCommand *shape,
                 const DrawSpace *space);

static inline Vec2 left_of_edge(Vec2 from, Vec2 to) { return vec2_left(vec2_normalized(vec2_sub(to, from))); }
// The step from a corner that moves both its edges one pixel to their left, given the direction of that for each. At
// the end of a line, one of the two is zero.
Vec2 miter(Vec2 before, Vec2 after);
