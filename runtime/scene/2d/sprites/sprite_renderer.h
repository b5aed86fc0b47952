// SpriteRenderer shows an image, or one frame of a sprite sheet. The frame of an animation is computed from the clock
// when it is needed, so animating costs nothing in a tick.
#pragma once

#include "2d/presenter/renderer_paint.h"
#include "core/state.h"
#include "sprite_types.h"

typedef struct SpriteRenderer {
  Component base;
  const char *image;
  Vec2 size; // NaN unless set
  Vec2 offset, grid;
  double frame;   // from 1; during an animation, see sprite_frame
  Vec2 animation; // its first and last frame, or NaN
  double fps;
  RendererPaint paint;
  Color color;
  bool flip_x, flip_y, loop, pixelated;

  const Asset *asset; // of `image`, or NULL
  // At the time `since`, the animation was `progress` frames past its first, and it has moved on at `rate` since.
  double progress, since, rate;
} SpriteRenderer;

// In its object's space.
Vec2 sprite_size(const SpriteRenderer *sprite);
