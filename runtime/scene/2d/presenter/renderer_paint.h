#pragma once

#include "shader_instance.h"

// How a renderer is painted; see PAINT_PROPERTIES.
typedef struct RendererPaint {
  double order;
  ShaderInstance *shader;
  int blend;
} RendererPaint;
