// The style tables that the methods of `g` take.
#pragma once

#include "model/model.h"

// All that a style table can say. Each method uses the keys that apply to it.
typedef struct Style {
  DrawStyle draw;
  DrawOptions options; // of these, the transform, the clip, the material and the wrap are left to the caller
  const ShaderInstance *shader;
  double rotation, wrap;
  int order;
  int columns, rows, frame, image_flags;
} Style;

// The value at `index` may be nil. The shader lives for as long as the table holds it.
void style_check(lua_State *L, int index, const char *what, Style *style);
