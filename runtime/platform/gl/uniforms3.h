// What the 3D shaders are given. shaders/world3.glsl and shaders/solid.vert say what each number means.
#pragma once

#include "color.h"

enum { CASCADE_COUNT = 3, MAX_LAMPS = 32, SHADOW_MAP_SIDE = 1536 };

typedef struct Float4 {
  float x, y, z, w;
} Float4;

typedef struct LampUniforms {
  Float4 place, color, direction;
} LampUniforms;

typedef struct FrameUniforms {
  Float4 right, up, forward;
  Float4 sun_axes[3], cascades[CASCADE_COUNT];
  Float4 sun_color, ambient, background, grid, air;
  LampUniforms lamps[MAX_LAMPS];
} FrameUniforms;

typedef struct InstanceData {
  Float4 rows[3];
  Color color;
  float elongation, marks;
} InstanceData;
