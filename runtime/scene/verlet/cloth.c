#include "cloth.h"

enum { THREAD_ACROSS = 1, THREAD_DOWN = 2 };

const char *const cloth_pinnings[] = {
    [PINNED_TOP] = "top", [PINNED_CORNERS] = "corners", [PINNED_LEFT] = "left", [PINNED_NONE] = "none", NULL};

static bool is_pinned(const Cloth *cloth, int column, int row) {
  switch (cloth->pinned) {
  case PINNED_TOP: return row == 0;
  case PINNED_CORNERS: return row == 0 && (column == 0 || column == (int)cloth->columns - 1);
  case PINNED_LEFT: return column == 0;
  default: return false;
  }
}

void cloth_build(Scene *scene, VerletComponent *verlet) {
  const Cloth *cloth = (const Cloth *)verlet;
  int columns = (int)cloth->columns;
  for (int row = 0, i = 0; row < (int)cloth->rows; row++) {
    for (int column = 0; column < columns; column++, i++) {
      Vec3 point = {cloth->size.x * (column / (cloth->columns - 1) - 0.5),
                    cloth->size.y * (0.5 - row / (cloth->rows - 1)), 0};
      verlet_place(scene, verlet, point);
      if (column > 0) verlet_join(scene, verlet, i - 1, i, PARTICLE_CHAIN);
      if (row > 0) verlet_join(scene, verlet, i - columns, i, PARTICLE_CHAIN);
      if (is_pinned(cloth, column, row)) verlet_pin(scene, verlet, i, verlet->base.object->id, point);
    }
  }
}

IntArray cloth_whole_cells(const Scene *scene, const Cloth *cloth) {
  VerletContents parts = verlet_contents(scene, &cloth->verlet);
  IntArray cells = {0};
  int columns = (int)cloth->columns;
  IntArray threads = {0}; // THREAD_ flags, by the particle that they start from
  for (int i = 0; i < parts.particle_count; i++) array_push(HEAP, threads, 0);
  for (int i = 0; i < parts.link_count; i++) {
    ParticleLink link = parts.links[i];
    if (link.b == link.a + 1) threads.items[link.a] |= THREAD_ACROSS;
    if (link.b == link.a + columns) threads.items[link.a] |= THREAD_DOWN;
  }
  for (int i = 0; i + columns + 1 < parts.particle_count; i++) {
    bool whole = threads.items[i] == (THREAD_ACROSS | THREAD_DOWN) && (threads.items[i + 1] & THREAD_DOWN) &&
                 (threads.items[i + columns] & THREAD_ACROSS);
    if (whole) array_push(HEAP, cells, i);
  }
  array_free(HEAP, threads);
  return cells;
}
