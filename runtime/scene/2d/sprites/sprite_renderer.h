// SpriteRenderer shows an image, or one frame of a sprite sheet.
#pragma once

#include "2d/presenter/renderer_paint.h"
#include "core/state.h"
#include "sprite_sheet.h"
#include "sprite_types.h"

typedef struct SpriteRenderer {
  Component base;
  const char *image;
  Vec2 size; // NaN unless set
  Vec2 offset, grid;
  Bounds crop;          // in pixels; NaN unless set
  double frame;         // from 1; during an animation, see sprite_frame
  Vec2 animation;       // its first and last frame, or NaN
  const char *tag_name; // the animation, if that was given by name
  double fps;
  PointList mask;
  RendererPaint paint;
  Color color;
  bool flip_x, flip_y, loop, pixelated;

  bool is_spawned;
  const Asset *asset; // of `image`, or NULL
  // At the time `since`, the animation was `progress` frames past its first, and it has moved on at `rate` since. In a
  // sheet, a frame counts for its duration over DEFAULT_FRAME_MILLISECONDS.
  double progress, since, rate;
} SpriteRenderer;

static inline FrameSource sprite_frames(const SpriteRenderer *sprite) {
  FrameSource source = {sprite->asset, (int)sprite->grid.x, (int)sprite->grid.y, {0}};
  Vec2 corner = sprite->crop.min, size = vec2_sub(sprite->crop.max, corner);
  if (!isnan(corner.x)) source.crop = (PixelRect){(int)corner.x, (int)corner.y, MAX((int)size.x, 1), (int)size.y};
  return source;
}

// In its object's space, while it shows that frame.
Vec2 sprite_size(const SpriteRenderer *sprite, int frame);
