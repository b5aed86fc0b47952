// The vertex that everything but particles is made of. shaders/quad.vert reads it.
#pragma once

#include <stdint.h>

#include "color.h"

// The numbers are also in shaders/quad.frag.
typedef enum FillMode {
  FILL_FLAT,       // only the vertices' colours
  FILL_IMAGE,      // `shape` bounds the texels that are sampled, and `detail` is the mipmap level
  FILL_HARD_IMAGE, // the same, and a pixel whose centre is outside `frame` is left out
  FILL_BOX,        // `shape` is a rounded box: half its width and height, its corners' radius and its edge's softness
  FILL_RING,       // the outline of that box, `detail` wide
  FILL_RIMMED_BOX, // that box with a rim `detail` wide, whose colour is `frame`
  FILL_WHEEL,      // the same with a spoke along its x axis
} FillMode;

// How a quad is filled. It is the same at each of its corners.
typedef struct Fill {
  float shape[4];
  uint16_t frame[4]; // of an image: its left, top, right and bottom, in texels
  float detail;
  float mode; // a FillMode
} Fill;

typedef struct QuadVertex {
  float x, y;  // in pixels, from the top left
  float u, v;  // texels of an image, a point of a box, or else fractions of the shape's width and height
  Color color; // the shaders clamp it
  Fill fill;
} QuadVertex;

// Of one draw call. They fit in a processor's second-level cache.
enum { MAX_BATCH_QUADS = 2048 };
