// The frames that sprites are drawn from: those of an image that is cut into a grid, or those that Aseprite lists in
// the JSON file that it exports with a sheet.
#pragma once

#include "draw_list.h"

enum { SHEET_MAX_FRAMES = 65535 }; // Aseprite's own limit
enum { DEFAULT_FRAME_MILLISECONDS = 100 };

// In pixels from the top left.
typedef struct PixelRect {
  int x, y, width, height;
} PixelRect;

typedef struct SheetFrame {
  PixelRect pixels; // in the image; it may be empty
  // The whole frame, before its clear edges were trimmed, and where in that the pixels lie.
  int canvas_width, canvas_height, left, top;
  int64_t start, end; // milliseconds from the start of the first frame
} SheetFrame;

// A run of frames, and how it is played.
typedef struct SheetTag {
  const char *name;
  int first, last; // from 1
  bool is_reversed, is_ping_pong;
  int repeats; // passes through the frames, or 0 for no limit
} SheetTag;

// The `decoded` content of an ASSET_SHEET. What it points to, but for `image`, is in the same block.
typedef struct SpriteSheet {
  const char *image_name; // as the file gives it, or ""
  const Asset *image;     // the store fills it in
  SheetFrame *frames;
  SheetTag *tags;
  int frame_count, tag_count;
  int right, bottom; // of all the frames' pixels
  double widest;     // the greatest ratio of a canvas's width to its height
} SpriteSheet;

AssetDecoder aseprite_json_decode;

// Returns NULL for a plain image, or if `asset` is NULL.
static inline const SpriteSheet *sheet_of(const Asset *asset) {
  return asset && asset->kind == ASSET_SHEET ? asset->content.decoded : NULL;
}

// Returns the first tag with that name, or NULL. `sheet` may be NULL.
static inline const SheetTag *sheet_find_tag(const SpriteSheet *sheet, const char *name) {
  for (int i = 0; sheet && i < sheet->tag_count; i++)
    if (strcmp(sheet->tags[i].name, name) == 0) return &sheet->tags[i];
  return NULL;
}

// An image and its grid, or a sheet, which has no use for one.
typedef struct FrameSource {
  const Asset *asset;
  int columns, rows;
  PixelRect crop; // the part of the image that the grid divides; all of it if this has no width
} FrameSource;

typedef struct SpriteFrame {
  ImagePart part; // it has no width if there is nothing to draw
  Vec2 canvas;    // the size of the whole frame, in pixels
  Vec2 corner;    // of the part, in pixels from the canvas's top left
} SpriteFrame;

static inline int frame_source_count(FrameSource source) {
  return sheet_of(source.asset) ? sheet_of(source.asset)->frame_count : source.columns * source.rows;
}

static inline ImagePart cropped_frame(FrameSource source, int number) {
  int width = MAX(source.crop.width / source.columns, 1), height = MAX(source.crop.height / source.rows, 1);
  int x = source.crop.x + (number - 1) % source.columns * width,
      y = source.crop.y + (number - 1) / source.columns * height;
  const Image *image = &source.asset->content.image;
  x = MIN(x, image->width - 1);
  y = MIN(y, image->height - 1);
  return (ImagePart){source.asset,
                     (uint16_t)x,
                     (uint16_t)y,
                     (uint16_t)MIN(width, image->width - x),
                     (uint16_t)MIN(height, image->height - y),
                     0};
}

// `number` counts from 1. A sheet that has lost that frame since it was chosen gives its last.
static inline SpriteFrame frame_source_get(FrameSource source, int number) {
  const SpriteSheet *sheet = sheet_of(source.asset);
  if (!sheet) {
    ImagePart part = image_frame(source.asset, source.columns, source.rows, number);
    if (source.crop.width > 0) part = cropped_frame(source, number);
    return (SpriteFrame){part, {part.width, part.height}, {0, 0}};
  }
  const SheetFrame *frame = &sheet->frames[MIN(number, sheet->frame_count) - 1];
  PixelRect pixels = frame->pixels;
  return (SpriteFrame){
      {sheet->image, (uint16_t)pixels.x, (uint16_t)pixels.y, (uint16_t)pixels.width, (uint16_t)pixels.height, 0},
      {frame->canvas_width, frame->canvas_height},
      {frame->left, frame->top}};
}

// Narrows the rectangle of a whole frame to that of its part, with the flips in the part's flags. `up` is 1 or -1: the
// direction of y that points up.
static inline void sprite_frame_trim(const SpriteFrame *frame, double up, Vec2 *center, Vec2 *size) {
  ImagePart part = frame->part;
  if (part.width == frame->canvas.x && part.height == frame->canvas.y) return;
  Vec2 pixel = {size->x / frame->canvas.x, size->y / frame->canvas.y};
  double right = (frame->corner.x + (part.width - frame->canvas.x) / 2) * pixel.x;
  double down = (frame->corner.y + (part.height - frame->canvas.y) / 2) * pixel.y;
  center->x += part.flags & IMAGE_FLIP_X ? -right : right;
  center->y += up * (part.flags & IMAGE_FLIP_Y ? down : -down);
  *size = (Vec2){part.width * pixel.x, part.height * pixel.y};
}
