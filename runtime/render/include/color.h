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

typedef enum BlendMode { BLEND_ALPHA, BLEND_ADD, BLEND_MULTIPLY, BLEND_SCREEN, BLEND_MODE_COUNT } BlendMode;

// Ends with NULL.
extern const char *const blend_mode_names[BLEND_MODE_COUNT + 1];
