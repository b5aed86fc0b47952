// The target that `draw` and `drawUI` draw on. It is outside the arenas.
#pragma once

#include "draw_list.h"
#include "vm/registry.h"

enum { MAX_PUSHES = 64 };

// What g:push saves.
typedef struct Pen {
  Affine transform;
  int clip; // as in DrawOptions
} Pen;

typedef struct Canvas {
  DrawList draw_list;
  bool is_open;             // one of those callbacks is running
  RegistryKey graphics;     // their argument, `g`
  Pen pens[MAX_PUSHES + 1]; // the current one is at `pushes`
  int pushes;
  uint64_t pens_target; // the list's `targets_begun` when they were last reset
} Canvas;
