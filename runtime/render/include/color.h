// Colours, and the ways in which one is drawn over another.
#pragma once

// Each from 0 to 1; not premultiplied.
typedef struct Color {
  float r, g, b, a;
} Color;

#define COLOR_WHITE ((Color){1, 1, 1, 1})

static inline Color color_lerp(Color from, Color to, float t) {
  return (Color){from.r + (to.r - from.r) * t, from.g + (to.g - from.g) * t, from.b + (to.b - from.b) * t,
                 from.a + (to.a - from.a) * t};
}

// The colour of a dynamic body in a scene with no renderer. Neighbouring serial numbers get different ones.
static inline Color dynamic_body_color(long long serial) {
  static const Color colors[] = {
      {0.96F, 0.45F, 0.40F, 1}, {0.99F, 0.74F, 0.31F, 1}, {0.47F, 0.81F, 0.50F, 1}, {0.29F, 0.76F, 0.85F, 1},
      {0.45F, 0.58F, 0.98F, 1}, {0.75F, 0.53F, 0.95F, 1}, {0.96F, 0.53F, 0.73F, 1},
  };
  return colors[(unsigned long long)serial % (sizeof colors / sizeof *colors)];
}

typedef enum BlendMode { BLEND_ALPHA, BLEND_ADD, BLEND_MULTIPLY, BLEND_SCREEN, BLEND_MODE_COUNT } BlendMode;

// Ends with NULL.
extern const char *const blend_mode_names[BLEND_MODE_COUNT + 1];
