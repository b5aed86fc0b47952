// A cloth: a grid of particles, numbered in rows from the top left, each chained to the next across and down.
#pragma once

#include "verlet_state.h"

enum { CLOTH_MAX_SIDE = 500 };
enum { PINNED_TOP, PINNED_CORNERS, PINNED_LEFT, PINNED_NONE };

typedef struct Cloth {
  VerletComponent verlet;
  Vec2 size;
  double columns, rows;
  int pinned;
} Cloth;

extern const char *const cloth_pinnings[];

void cloth_build(Scene *scene, VerletComponent *verlet);
// Lists the top left particle of each cell that still has all four of its threads. The list is on the heap.
IntArray cloth_whole_cells(const Scene *scene, const Cloth *cloth);

#define CLOTH_FIELD(name) .field = offsetof(Cloth, name), .apply = verlet_rebuild

// clang-format off
#define CLOTH_PROPERTIES(VECTOR, POINTS)                                                                               \
  ENABLED_PROPERTY,                                                                                                    \
  {"size", PROPERTY_VECTOR, .initial = {.vector = {2, 2}}, VERLET_SIZED, CLOTH_FIELD(size)},                           \
  {"columns", PROPERTY_INTEGER, .initial = {.number = 16}, .min = 2, .max = CLOTH_MAX_SIDE, CLOTH_FIELD(columns)},     \
  {"rows", PROPERTY_INTEGER, .initial = {.number = 16}, .min = 2, .max = CLOTH_MAX_SIDE, CLOTH_FIELD(rows)},           \
  {"pinned", PROPERTY_CHOICE, .initial = {.choice = PINNED_TOP}, .choices = cloth_pinnings, CLOTH_FIELD(pinned)},      \
  VERLET_STIFFNESS(.is_nil = true),                                                                                    \
  VERLET_BUILT_PROPERTIES(POINTS, false, "mass", 0.9F, 0.4F, 0.45F),                                                   \
  VERLET_PROPERTIES(VECTOR, false)
// clang-format on
