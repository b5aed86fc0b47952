// What the two ways of drawing a shape share: the width of a stroke, and the default look.
#pragma once

#include "mesh.h"

#define DEFAULT_STROKE_WIDTH 2.0 // drawUI units
#define RIM_WIDTH 1.5            // drawUI units
#define MAX_RIM_SHARE 0.12       // of a shape's thickness, so that small shapes keep their colour
#define MIN_RIM_PIXELS 0.4

// A positive shade is that much of the way to white, a negative one to black.
#define TOP_SHADE 0.16F
#define BOTTOM_SHADE (-0.14F)
#define RIM_SHADE (-0.42F)

static inline Color color_shaded(Color color, float shade) {
  float keep = 1 - fabsf(shade), add = MAX(shade, 0);
  return (Color){color.r * keep + add, color.g * keep + add, color.b * keep + add, color.a};
}

// In pixels, like the thickness. It is 0 if the rim would be too thin to see.
static inline double rim_width(const DrawSpace *space, double thickness) {
  double width = MIN(RIM_WIDTH * space->default_unit, MAX_RIM_SHARE * thickness);
  return width >= MIN_RIM_PIXELS ? width : 0;
}

// The mean number of pixels in one of the command's units.
static inline double space_zoom(const DrawSpace *space) { return sqrt(fabs(affine_determinant(space->to_pixels))); }

// In pixels. A thinner stroke would break up.
static inline double stroke_width(const DrawStyle *style, const DrawSpace *space) {
  return MAX(style->size > 0 ? style->size * space_zoom(space) : DEFAULT_STROKE_WIDTH * space->default_unit, 1);
}
