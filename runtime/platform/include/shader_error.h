// A mistake that the GLSL compiler found in one of a game's shaders.
#pragma once

#include "assets.h"

typedef struct ShaderError {
  const Asset *shader;
  int line; // 0 if unknown
  char message[400];
} ShaderError;
