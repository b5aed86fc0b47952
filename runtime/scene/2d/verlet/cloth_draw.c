// Draws a Cloth2D.
#include "verlet/cloth.h"
#include "verlet2.h"

#define THREAD_SHADE 0.7F
#define DARKEST_FOLD 0.55 // the light on a cell that is crumpled to nothing

// A cell that has lost area is darker, which reads as a fold.
static void draw_cell(const Cloth *cloth, VerletParts parts, int top_left, DrawList *list) {
  const Particle *top = &parts.particles[top_left], *bottom = top + (int)cloth->columns;
  Vec2 corners[] = {top[0].position, top[1].position, bottom[1].position, bottom[0].position};
  double area = fabs(vec2_cross(vec2_sub(corners[2], corners[0]), vec2_sub(corners[3], corners[1]))) / 2;
  double flat_area = cloth->size.x * cloth->size.y / ((cloth->columns - 1) * (cloth->rows - 1)) *
                     fabs(affine_determinant(transform_of(cloth->verlet.base.object)->relative->scale));
  float light = (float)(DARKEST_FOLD + (1 - DARKEST_FOLD) * MIN(area / flat_area, 1));
  draw_list_polygon(list, corners, COUNT_OF(corners),
                    (DrawStyle){.color = verlet_dimmed(verlet_attributes(&cloth->verlet, top_left)->color, light)});
}

void verlet_draw_cloth(const Scene *scene, const VerletComponent *verlet, DrawList *list) {
  VerletParts parts = verlet_parts(scene, verlet);
  verlet_begin_body_frame(scene, parts, list);
  IntArray cells = cloth_whole_cells(scene, (const Cloth *)verlet);
  array_each (cell, cells) draw_cell((const Cloth *)verlet, parts, *cell, list);
  array_free(HEAP, cells);
  for (int i = 0; i < parts.link_count; i++) {
    Color color = verlet_dimmed(verlet_attributes(verlet, parts.links[i].a)->color, THREAD_SHADE);
    verlet_draw_link(parts, &parts.links[i], list, color, 0);
  }
}
